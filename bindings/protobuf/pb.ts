import type { LuaTable } from '../../vm/vm.ts';
import type { ExtensionContent } from '../extension.ts';
import { register } from '../libraries/register.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import { openBuffer } from './lua-protobuf/buffer.ts';
import { convLibrary } from './lua-protobuf/conv.ts';
import { ioLibrary } from './lua-protobuf/io.ts';
import { luaProtobufLibrary, unsafeLibrary } from './lua-protobuf/library.ts';
import { reflectionLibrary } from './lua-protobuf/reflection.ts';
import { openSlice } from './lua-protobuf/slice.ts';
import { Session } from './lua-protobuf/state.ts';
import { protocGenLuaLibrary } from './protoc-gen-lua.ts';

const library = defineNamespace('pb', 'lua-protobuf, and the C half of protoc-gen-lua.');
library.members.push(...[protocGenLuaLibrary, luaProtobufLibrary, reflectionLibrary].flatMap(({ members }) => members));

/** Only protoc-gen-lua has a global. A game that uses lua-protobuf may keep its own `pb.encode` there. */
function open(lua: Binder): LuaTable {
  register(lua, 'pb', protocGenLuaLibrary);
  return lua.tableOf(library);
}

export const content: ExtensionContent = {
  modules: {
    pb: open,
    'pb.buffer': openBuffer,
    'pb.conv': convLibrary,
    'pb.io': ioLibrary,
    'pb.slice': openSlice,
    'pb.unsafe': unsafeLibrary,
  },
  install({ engine }, host) {
    engine.service(Session).host = host;
  },
};
