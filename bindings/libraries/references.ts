/** Arguments that a C library works on in place, or calls before it returns. */

import type { LuaFunction, LuaTable } from '../../vm/vm.ts';
import { codec, MISMATCH } from '../tolua/codec.ts';

export const luaTable = codec<LuaTable>(
  'table',
  (value, { vm }) => (vm.isTable(value) ? value : MISMATCH),
  (value) => value,
);

export const luaFunction = codec<LuaFunction>(
  'function',
  (value, { vm }) => (vm.isFunction(value) ? value : MISMATCH),
  (value) => value,
);
