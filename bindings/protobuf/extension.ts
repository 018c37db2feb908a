import type { Extension } from '../extension.ts';
import { scriptThatNames } from '../libraries/lua-half.ts';

export const pbc: Extension = {
  name: 'pbc',
  title: 'pbc',
  modules: ['protobuf.c'],
  files: [scriptThatNames('/protobuf.lua', 'protobuf.c')],
  load: async () => (await import('./pbc/index.ts')).content,
};
