import type { LuaFunction, LuaTable, LuaThread, LuaUserdata, LuaValue } from './vm.ts';

/** Whether a value has an identity. A runtime may make its functions JavaScript objects or JavaScript functions. */
export function isReference(value: LuaValue): value is LuaTable | LuaFunction | LuaUserdata | LuaThread {
  return typeof value === 'object' || typeof value === 'function';
}
