import type { Extension } from '../extension.ts';
import { scriptThatNames } from '../libraries/lua-half.ts';

export const lpeg: Extension = {
  name: 'lpeg',
  title: 'LPeg',
  modules: ['lpeg'],
  files: [scriptThatNames('/sprotoparser.lua', 'lpeg')],
  load: async () => (await import('./index.ts')).content,
};
