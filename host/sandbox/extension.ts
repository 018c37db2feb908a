import type { Extension } from '../../bindings/extension.ts';

/** It brings all of fengari. */
export const sandbox: Extension = {
  name: 'sandbox',
  title: 'the sandbox',
  loads: 'unless-lean',
  classes: ['cc.SandboxChunk'],
  modules: ['moonstage.sandbox'],
  async load() {
    const { chunkClass, sandboxModule } = await import('./index.ts');
    return { globals: [chunkClass], modules: { [sandboxModule.name]: sandboxModule } };
  },
};
