import type { Extension } from '../../bindings/extension.ts';

/** The Lua face of updates. The client itself is loaded by the `update` option, before there is a project to look at. */
export const updates: Extension = {
  name: 'updates',
  title: 'the update module',
  loads: 'unless-lean',
  modules: ['moonstage.update'],
  load: async () => ({
    framework: { 'moonstage/update.lua': (await import('../../scripts/framework/update.lua?raw')).default },
  }),
};
