import { ENVIRONMENT, type Reflection } from '../../vm/reflection.ts';
import type { LuaTable, Vm } from '../../vm/vm.ts';

/** The tables that an object or a class inherits from directly, by the ways of the usual class libraries. It runs no Lua. */
export function basesOf(vm: Vm, reflection: Reflection, table: LuaTable): LuaTable[] {
  const metatable = vm.getMetatable(table);
  const index = metatable && vm.rawGet(metatable, '__index');
  const found = [metatable, index, vm.rawGet(table, 'class'), vm.rawGet(table, 'super')];
  const supers = vm.rawGet(table, '__supers');
  if (vm.isTable(supers)) vm.forEach(supers, (_, base) => found.push(base));
  for (const capture of vm.isFunction(index) ? reflection.capturesOf(index) : []) {
    if (capture.name !== ENVIRONMENT) found.push(reflection.read(capture));
  }
  return found.filter((each) => vm.isTable(each)).filter((each) => each !== table);
}
