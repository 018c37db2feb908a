import type { LuaTable, LuaValue, Vm } from '../../vm/vm.ts';

export function newList(vm: Vm, items: readonly LuaValue[]): LuaTable {
  const list = vm.newTable();
  for (let i = 0; i < items.length; i++) vm.rawSet(list, i + 1, items[i]);
  return list;
}
