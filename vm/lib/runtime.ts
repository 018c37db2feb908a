import type { ByteString, LuaFunction, LuaTable, LuaValue, NativeFunction, Vm } from '../vm.ts';

/** Takes payment for work that one library call hides. Each method throws when the budget is spent. */
export interface Meter {
  /** A step is about the time of one simple instruction. */
  work(steps: number): void;
  /** Called before the bytes are allocated, wherever their number is not already bounded. */
  allocate(bytes: number): void;
  /** Called with a native function that keeps values in its closure. */
  capture(closure: LuaFunction, values: readonly LuaValue[]): void;
  /** Called before a string of this length is looked up in a table. */
  key(length: number): void;
}

/** What the standard library needs of a runtime, beyond `Vm`. */
export interface LuaRuntime extends Vm {
  /** Absent for trusted code. */
  readonly meter: Meter | undefined;

  /**
   * Calls from inside a native function, and gives the first result. Unlike `call` it sets no protection: an error
   * reaches the script's own handler with its stack whole, so what it throws must be left to pass.
   */
  invoke(callee: LuaValue, ...args: LuaValue[]): LuaValue;
  /** `a < b`, with metamethods. Throws as `invoke` does. */
  lessThan(a: LuaValue, b: LuaValue): boolean;
  /** A number that tells one table, function, userdata or thread from all others. */
  addressOf(value: LuaValue): number;
  /** For a value that is neither a table nor a userdata, this sets the metatable of its whole type. */
  setMetatable(value: LuaValue, metatable: LuaTable | undefined): void;
  /** Visits the values that a function or a thread holds or, given nil, the calls in progress, as far as they show. */
  forEachReference(holder: LuaValue, visit: (value: LuaValue) => void): void;
  /** The function at a level of the call stack, where 0 is the running native function. */
  functionAt(level: number): LuaFunction | undefined;
  /** The environment of a Lua function; `undefined` for a native one. */
  environmentOf(callee: LuaFunction): LuaTable | undefined;
  /** False for a native function, which has none. */
  setEnvironment(callee: LuaFunction, environment: LuaTable): boolean;
  /** The environment that `load` gives to a chunk: level 0 to `getfenv` and `setfenv`. */
  chunkEnvironment: LuaTable;
}

export type Library = Readonly<Record<string, NativeFunction>>;

export function addFunctions(vm: Vm, table: LuaTable, library: Library): LuaTable {
  for (const name in library) vm.rawSet(table, name, vm.newFunction(name, library[name]));
  return table;
}

export function newRecord(vm: Vm, fields: Readonly<Record<ByteString, LuaValue>>): LuaTable {
  const table = vm.newTable();
  for (const name in fields) vm.rawSet(table, name, fields[name]);
  return table;
}

/** A field of the value's metatable. */
export function metafield(vm: Vm, value: LuaValue, name: ByteString): LuaValue {
  const metatable = vm.getMetatable(value);
  return metatable && vm.rawGet(metatable, name);
}

export function isTruthy(value: LuaValue): boolean {
  return value !== undefined && value !== false;
}
