import type { Extension } from '../extension.ts';

export const zlib: Extension = {
  name: 'zlib',
  title: 'lua-zlib',
  modules: ['zlib'],
  load: async () => (await import('./index.ts')).content,
};
