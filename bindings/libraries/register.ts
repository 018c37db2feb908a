import type { LuaTable } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Declaration } from '../tolua/declare.ts';

/** Opens a library as `luaL_register` does: into the global table of that name, which is made if there is none. */
export function register(lua: Binder, global: string, library: Declaration): LuaTable {
  const { vm } = lua;
  const [opened, existing] = [lua.tableOf(library), vm.rawGet(vm.globals, global)];
  if (existing === undefined) vm.rawSet(vm.globals, global, opened);
  if (!vm.isTable(existing)) return opened;
  vm.forEach(opened, (key, value) => vm.rawSet(existing, key, value));
  return existing;
}
