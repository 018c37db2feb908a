import type { Extension } from '../extension.ts';

export const libraries: Extension = {
  name: 'libraries',
  title: 'LuaFileSystem and LuaSocket',
  loads: 'when-reachable',
  modules: ['lfs', 'ltn12', 'mime', 'socket', 'socket.core', 'socket.http', 'socket.url'],
  load: async () => (await import('./index.ts')).content,
};
