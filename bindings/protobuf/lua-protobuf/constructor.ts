import { newRecord } from '../../../vm/lib/runtime.ts';
import type { LuaTable } from '../../../vm/vm.ts';
import { metatableOf } from '../../libraries/userdata.ts';
import type { Binder } from '../../tolua/binder.ts';
import type { Declaration } from '../../tolua/declare.ts';

/** A module that is the metatable of its objects. To call it is to call its `new`. */
export function openClass(lua: Binder, methods: Declaration): LuaTable {
  const { vm } = lua;
  const table = metatableOf(lua, methods);
  const create = vm.rawGet(table, 'new');
  const call = vm.newFunction('new', (_, ...args) => vm.call(create, ...args));
  vm.setMetatable(table, newRecord(vm, { __call: call }));
  return table;
}
