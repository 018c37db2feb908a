import type { Extension } from '../extension.ts';

export const crypt: Extension = {
  name: 'crypt',
  title: "skynet's crypt library",
  modules: ['crypt', 'client.crypt', 'skynet.crypt'],
  load: async () => (await import('./crypt.ts')).content,
};

export const md5: Extension = {
  name: 'md5',
  title: 'the md5 library',
  modules: ['md5', 'md5.core'],
  load: async () => (await import('./md5.ts')).content,
};
