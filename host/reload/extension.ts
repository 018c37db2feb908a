import type { Extension } from '../../bindings/extension.ts';
import type { reloadModule } from './reload.ts';

/** The engine service through which a `Runtime` reloads, so that a site which never does need not download the code. */
export class Reloader {
  reloadModule: typeof reloadModule | undefined = undefined;
}

export const reload: Extension = {
  name: 'reload',
  title: 'live reload',
  loads: 'unless-lean',
  modules: ['moonstage.host.reload'],
  async load() {
    const [{ reloadBinding }, { reloadModule }] = await Promise.all([import('./binding.ts'), import('./reload.ts')]);
    return {
      modules: { [reloadBinding.name]: reloadBinding },
      install: ({ engine }) => void (engine.service(Reloader).reloadModule = reloadModule),
    };
  },
};
