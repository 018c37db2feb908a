import type { LuaTable } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Declaration } from '../tolua/declare.ts';

/** Opens a library as `luaL_register` does: into the table at a global, dotted name, which is made if there is none. */
export function register(lua: Binder, global: string, library: Declaration): LuaTable {
  const { vm } = lua;
  const opened = lua.tableOf(library);
  const root = vm.rawGet(vm.globals, global.split('.')[0]);
  if (root !== undefined && !vm.isTable(root)) return opened;
  const table = lua.tableAt(global);
  vm.forEach(opened, (key, value) => vm.rawSet(table, key, value));
  return table;
}
