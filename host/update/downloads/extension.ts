import type { Extension } from '../../../bindings/extension.ts';

export const downloads: Extension = {
  name: 'downloads',
  title: 'the downloads module',
  loads: 'unless-lean',
  modules: ['moonstage.downloads'],
  load: async () => ({ modules: { 'moonstage.downloads': (await import('./binding.ts')).downloadsModule } }),
};
