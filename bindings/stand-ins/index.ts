/** What `port/natives.lua` is written with. A stand-in never replaces something that is there already. */

import { Ref } from '../../core/ref.ts';
import type { LuaFunction, LuaTable, LuaValue } from '../../vm/vm.ts';
import { BridgeHandlers } from '../bridge/handlers.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { textFromLua } from '../tolua/text.ts';
import { STAND_IN_MODULE } from './extension.ts';
import { newInstance, newObject } from './instances.ts';
import { splitName } from './names.ts';
import { StandInRegistry } from './registry.ts';

const registryOf = ({ engine }: Binder): StandInRegistry => engine.service(StandInRegistry);

/** Looks in a table and its base classes. It calls no `__index`, which for a placeholder would answer any key. */
function lookUp({ vm }: Binder, table: LuaTable, key: string): LuaValue {
  for (let next: LuaValue = table; vm.isTable(next);) {
    const [value, metatable]: [LuaValue, LuaTable | undefined] = [vm.rawGet(next, key), vm.getMetatable(next)];
    if (value !== undefined) return value;
    next = metatable && vm.rawGet(metatable, '__index');
  }
  return undefined;
}

function newStandIn(lua: Binder, name: string, result: LuaValue): LuaFunction {
  const { vm } = lua;
  return vm.newFunction(name, (...args) => {
    registryOf(lua).noteUse(name);
    if (args.some((arg) => vm.isFunction(arg))) registryOf(lua).givenCallbacks.add(name);
    if (vm.isFunction(result)) return vm.call(result, ...args);
    return vm.isTable(result) ? newObject(lua, `${name}()`, result) : result;
  });
}

function addFunction(lua: Binder, name: string, result: LuaValue): void {
  const { owner, key } = splitName(name);
  const [table, standIn] = [registryOf(lua).tableOf(lua, owner), newStandIn(lua, name, result)];
  // A class that is itself a stand-in has its own `create`, whatever its base has.
  const found = registryOf(lua).classes.has(owner) ? lua.vm.rawGet(table, key) : lookUp(lua, table, key);
  if (found === undefined) lua.vm.rawSet(table, key, standIn);
  registryOf(lua).isInPlace.set(name, () => lookUp(lua, registryOf(lua).tableOf(lua, owner), key) === standIn);
}

function addValue(lua: Binder, name: string, value: LuaValue): void {
  const registry = registryOf(lua);
  const { owner, key } = splitName(name);
  const table = registry.tableOf(lua, owner);
  const read = (): LuaValue => {
    registry.noteUse(name);
    return value;
  };
  const isNeeded = lookUp(lua, table, key) === undefined;
  if (isNeeded && !registry.addLazyValue(table, key, read)) lua.vm.rawSet(table, key, read());
  registry.isInPlace.set(name, () => isNeeded && (lookUp(lua, registry.tableOf(lua, owner), key) ?? value) === value);
}

function addClass(lua: Binder, name: string, baseName: string): void {
  const registry = registryOf(lua);
  const base = lua.classes.named(baseName);
  if (!base) throw new Error(`${name} cannot extend ${baseName}, which is not one of the engine's classes`);
  const table = registry.tableOf(lua, name);
  const isNeeded = !lua.classes.forTable(table) && lookUp(lua, table, 'new') === undefined;
  if (isNeeded) {
    registry.classes.add(name);
    lua.bind([defineClass(name, base.type, baseName, 'A stand-in.')]);
  }
  registry.isInPlace.set(name, () => isNeeded && registry.tableOf(lua, name) === table);
}

/** Whether `require` would find a module. */
function hasModule(lua: Binder, name: string): boolean {
  const { vm } = lua;
  const loaders = lua.tableAt('package.loaders');
  const finds = (_: unknown, i: number): boolean => vm.isFunction(vm.call(vm.rawGet(loaders, i + 1), name)[0]);
  return (
    vm.rawGet(lua.tableAt('package.loaded'), name) !== undefined ||
    Array.from({ length: vm.length(loaders) }).some(finds)
  );
}

function addModule(lua: Binder, name: string, value: LuaValue): void {
  const { vm } = lua;
  const [registry, preload, loaded] = [registryOf(lua), lua.tableAt('package.preload'), lua.tableAt('package.loaded')];
  const module = value ?? registry.tableOf(lua, `require('${name}')`);
  const loader = vm.newFunction(name, () => {
    registry.noteUse(`require('${name}')`);
    return module;
  });
  if (!hasModule(lua, name)) vm.rawSet(preload, name, loader);
  const isInPlace = (): boolean =>
    vm.rawGet(preload, name) === loader && (vm.rawGet(loaded, name) ?? module) === module;
  registry.isInPlace.set(`require('${name}')`, isInPlace);
}

function addBridgeHandler(lua: Binder, name: string, result: LuaValue): void {
  const { vm } = lua;
  const { owner, key } = splitName(name);
  const [handlers, methods] = [lua.engine.service(BridgeHandlers), vm.newTable()];
  const standIn = newStandIn(lua, name, result);
  vm.rawSet(methods, key, standIn);
  if (!handlers.find(vm, owner, key)) handlers.register(owner, methods);
  registryOf(lua).isInPlace.set(name, () => handlers.find(vm, owner, key) === standIn);
}

function sharedInstance(lua: Binder, className: string): LuaFunction {
  let instance: LuaValue;
  return lua.vm.newFunction(className, () => {
    if (instance !== undefined) return instance;
    const object = lua.handles.of((instance = newInstance(lua, className, [])))?.object;
    if (object instanceof Ref) object.retain();
    return instance;
  });
}

function callingBack(lua: Binder, values: readonly LuaValue[]): LuaFunction {
  const { vm, engine } = lua;
  return vm.newFunction('callBack', (...args) => {
    const callback = args.find((arg) => vm.isFunction(arg));
    if (callback) engine.background.post(() => vm.callWithHandler(callback, [...values], lua.handles.errorHandler));
    return true;
  });
}

function fileData({ engine: { files } }: Binder, args: readonly LuaValue[]): Uint8Array {
  const [path] = args.flatMap((arg) => (typeof arg === 'string' && files.find(textFromLua(arg))) || []);
  return path ? files.read(path) : new Uint8Array(0);
}

const name = t.byteString;
const result = t.optional(t.raw);

export const standInModule = defineNamespace(STAND_IN_MODULE, 'Stand-ins for native code that is not ported yet.')
  .func(
    'func',
    'A function that gives a result, a copy of a table, or what another function gives for its arguments.',
    [name, result],
    t.none,
    addFunction,
  )
  .func('value', 'A constant.', [name, t.raw], t.none, addValue)
  .func('class', "A subclass of one of the engine's nodes or actions.", [name, name], t.none, addClass)
  .func(
    'module',
    'What `require` gives: a value, or else a table for more stand-ins.',
    [name, result],
    t.none,
    addModule,
  )
  .func(
    'bridge',
    'A handler for `luaj` and `luaoc`, named as `Class:method`.',
    [name, result],
    t.none,
    addBridgeHandler,
  )
  .func('instance', 'A function that gives a new instance of a class.', [name], t.raw, (lua, className) =>
    lua.vm.newFunction(className, (...args) => newInstance(lua, className, args)),
  )
  .creates()
  .func('shared', 'A function that always gives the same instance of a class.', [name], t.raw, sharedInstance)
  .creates()
  .func(
    'callBack',
    'A function that gives true, and calls its callback with some values in the next frame.',
    [t.rest(t.raw)],
    t.raw,
    callingBack,
  )
  .creates()
  .func(
    'fileData',
    'As a result, gives the bytes of the first file that an argument names.',
    [t.rest(t.raw)],
    t.bytes,
    fileData,
  )
  .pure()
  .func('receiver', 'As a result, gives the object, so that calls chain.', [result], t.raw, (_, object) => object)
  .pure()
  .func(
    'firstString',
    'As a result, gives the first argument that is a string.',
    [t.rest(t.raw)],
    t.raw,
    (_, args) => args.find((arg) => typeof arg === 'string') ?? '',
  )
  .pure();
