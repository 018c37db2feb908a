import { ArgumentError } from '../../vm/errors.ts';
import type { LuaValue } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import { type BoundClass, isKindOf } from './classes.ts';
import { defineNamespace } from './declare.ts';
import { C_INSTANCE } from './handles.ts';
import * as t from './strict-types.ts';

function typeName(lua: Binder, value: LuaValue): string {
  return lua.handles.of(value)?.bound?.name ?? lua.vm.typeOf(value);
}

function setPeer(lua: Binder, value: LuaValue, peer: LuaValue): void {
  const handle = lua.handles.of(value);
  if (!handle) throw new ArgumentError(1, `userdata expected, got ${lua.describe(value)}`);
  if (peer !== undefined && !lua.vm.isTable(peer))
    throw new ArgumentError(2, `table expected, got ${lua.describe(peer)}`);
  lua.handles.setPeer(handle, peer);
}

/** A handle always has its object's whole class, so a cast has nothing to change. */
function cast(lua: Binder, value: LuaValue): LuaValue {
  return lua.handles.of(value)?.object ? value : undefined;
}

/** That of the nearest class in which a script has replaced it, so that the replacement can call it. Else the nearest. */
function boundFunction(lua: Binder, value: LuaValue, name: string): LuaValue {
  const own = lua.handles.of(value)?.bound ?? lua.classes.forTable(value);
  if (!own) throw new ArgumentError(1, `class or object expected, got ${lua.describe(value)}`);
  let nearest: LuaValue;
  for (let bound: BoundClass | undefined = own; bound; bound = bound.base) {
    const original = bound.functions.get(name);
    if (original && original !== lua.vm.rawGet(bound.table, name)) return original;
    nearest ??= original;
  }
  return nearest;
}

function inherit(lua: Binder, table: LuaValue, object: LuaValue): void {
  if (!lua.vm.isTable(table)) throw new ArgumentError(1, `table expected, got ${lua.describe(table)}`);
  if (!lua.handles.of(object)) throw new ArgumentError(2, `userdata expected, got ${lua.describe(object)}`);
  lua.vm.rawSet(table, C_INSTANCE, object);
}

const isBound = (lua: Binder, value: LuaValue): boolean => lua.handles.of(value) !== undefined;

const any = t.optional(t.raw);

export const toluaLibrary = defineNamespace('tolua', 'Questions about bound objects.')
  .func('type', 'The class name of a bound object, or else the Lua type.', [any], t.string, typeName)
  .pure()
  .func('isnull', 'Whether the value is not a live bound object.', [any], t.boolean, (lua, value) => !cast(lua, value))
  .pure()
  .func('cast', 'The object itself, or nil when it is not a live one.', [any, t.string], t.raw, cast)
  .pure()
  .func(
    'iskindof',
    'Whether the object is of the named class or a subclass.',
    [any, t.string],
    t.boolean,
    (lua, value, name) => isKindOf(lua.handles.of(value)?.bound ?? lua.classes.forTable(value), name),
  )
  .pure()
  .func(
    'getpeer',
    "The table of the object's Lua fields, if it has one.",
    [any],
    t.raw,
    (lua, value) => lua.handles.of(value)?.peer,
  )
  .pure()
  .func(
    'takeownership',
    'Whether the value is a bound object. Its owners alone decide its life.',
    [any],
    t.boolean,
    isBound,
  )
  .pure()
  .func('releaseownership', 'The same.', [any], t.boolean, isBound)
  .pure()
  .func(
    'getcfunction',
    "The engine's own method of a name, which a script may have replaced.",
    [any, t.string],
    t.raw,
    boundFunction,
  )
  .pure()
  .func('inherit', 'Lets a table stand for a bound object in calls.', [t.raw, t.raw], t.none, inherit)
  .mutates()
  .func('setpeer', "Sets the table of the object's Lua fields.", [t.raw, any], t.none, setPeer)
  .mutates();
