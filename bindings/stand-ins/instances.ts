/** The objects that stand-ins give. */

import { LuaError } from '../../vm/errors.ts';
import type { LuaTable, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { type BoundClass, isKindOf } from '../tolua/classes.ts';
import { StandInRegistry } from './registry.ts';

/** A table whose methods are those of a name. It starts with a copy of `fields`. */
export function newObject(lua: Binder, name: string, fields?: LuaTable): LuaTable {
  const { vm } = lua;
  const [object, metatable] = [vm.newTable(), vm.newTable()];
  if (fields) vm.forEach(fields, (key, value) => vm.rawSet(object, key, value));
  vm.rawSet(metatable, '__index', lua.engine.service(StandInRegistry).tableOf(lua, name));
  vm.setMetatable(object, metatable);
  return object;
}

/** `undefined` when the class has no `create` that takes these arguments. */
function tryCreate({ vm, handles }: Binder, { table }: BoundClass, args: readonly LuaValue[]): LuaValue {
  try {
    const [made] = vm.call(vm.get(table, 'create'), table, ...args);
    return handles.of(made) && made;
  } catch (error) {
    if (error instanceof LuaError) return undefined;
    throw error;
  }
}

/** The nearest thing that the engine has: a node of the base class, or an action that only takes its time. */
function newEngineObject(lua: Binder, base: BoundClass, args: readonly LuaValue[]): LuaValue {
  const named = (name: string): BoundClass => lua.classes.named(name) as BoundClass;
  if (isKindOf(base, 'cc.Action')) {
    return tryCreate(lua, named('cc.DelayTime'), [typeof args[0] === 'number' ? args[0] : 0]);
  }
  return tryCreate(lua, base, args) ?? tryCreate(lua, base, []) ?? tryCreate(lua, named('cc.Node'), []);
}

/** @param args Those of the call that asked for it, which may start with the class. */
export function newInstance(lua: Binder, name: string, args: readonly LuaValue[]): LuaValue {
  const registry = lua.engine.service(StandInRegistry);
  const own = lua.classes.forTable(registry.tableOf(lua, name));
  if (!own) return newObject(lua, name);
  let base = own;
  while (base.base && registry.classes.has(base.name)) base = base.base;
  const object = newEngineObject(lua, base, lua.vm.isTable(args[0]) ? args.slice(1) : args);
  const handle = lua.handles.of(object);
  if (handle && own !== base) {
    handle.bound = own;
    lua.handles.setPeer(handle, handle.peer);
  }
  return object;
}
