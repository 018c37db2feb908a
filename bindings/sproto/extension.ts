import type { Extension } from '../extension.ts';
import { scriptThatNames } from '../libraries/lua-half.ts';

export const sproto: Extension = {
  name: 'sproto',
  title: 'sproto',
  // The second is its name in players that open it with Lua 5.1's `luaL_register`.
  modules: ['sproto.core', 'sprotocore'],
  files: [scriptThatNames('/sproto.lua', 'newproto')],
  load: async () => (await import('./index.ts')).content,
};
