/**
 * Lua's values as JavaScript's. A table's names (see `isName`) are its own properties, so that the JavaScript engine
 * caches them at each site. The runtime's own fields start with Δ, which no Lua string can hold, and no prototype has
 * others.
 */

import type { WeakStore } from '../../lib/weak-store.ts';
import type { ByteString, LuaType } from '../../vm.ts';
import type { Proto } from '../proto.ts';
import type { Coroutine } from './coroutine.ts';
import type { HashPart } from './hash-part.ts';

export type Value = undefined | boolean | number | ByteString | Table | Userdata | Fn;
/** One value as itself, and any other number of them as an array, which must not be changed. */
export type Results = Value | readonly Value[];

export interface Table {
  [key: ByteString]: unknown;
  Δmeta: Table | undefined;
  /** The values of keys 0 to its length less 1. Neither they nor the key after them have an entry in `Δhash`. */
  Δitems: Value[];
  /**
   * The values of the keys that are neither items nor names, and the order of all that are not items. It must hear of
   * each name that gains or loses its value. Without it, the order is that of the properties. A weak table has
   * all of its entries here.
   */
  Δhash: HashPart | WeakStore<Value> | undefined;
  /** `null`, which is inherited, lets generated code store a string key directly. */
  Δwatch: Watch | null;
  /** The inline cache of the tables whose `__index` it is. */
  Δinherited?: Cache;
}

/** By a key's slot, the method to call, and after that the inherited value, with `null` for nil. */
export type Cache = (Value | null)[];

/** Hears of a table's changes before they are made, since something is remembered of it. */
export interface Watch {
  writing(table: Table, name: ByteString, value: Value): unknown;
  /** For a key that is not a name. */
  writingEntry?(table: Table): void;
  settingMetatable(): void;
}

/** A thread is one too, with its coroutine in place of a payload. */
export interface Userdata {
  /** Generated code looks for a table's class here, and must pass a userdata by. */
  readonly Δmeta: undefined;
  /** Its metatable. */
  Δtype: Table | undefined;
  readonly Δpayload: object | undefined;
  readonly Δcoroutine?: Coroutine;
  /** The object that it stands for, to generated glue. */
  Δsubject: object | undefined;
  /** Its shape's inline cache: what it inherits, by each key's slot. */
  Δcache: Cache;
  /** The table that is known to hold its own fields. */
  Δpeer: Table | undefined;
}

/** What a call or an operation that can yield gives in place of its results, when it has to wait. See `Threads`. */
export const PENDING = Symbol('pending') as unknown as Value;

/** A form of a Lua function that may give `PENDING`. */
export type Resumable = (callee: Fn, ...args: Value[]) => Results;
/** A call as a generator. It yields `PENDING` when a callee gives that, and is sent the callee's results. */
export type Steps = Generator<Results, Results, Results>;

export interface Fn {
  (...args: Value[]): Results;
  /** Of a Lua function. */
  Δlua?: Closure;
  /**
   * What generated code calls: the function itself, or the compiled code of a Lua function that was made before it had
   * any. It is set only once. A function without it is called the general way.
   */
  Δcode?: Fn;
  /** Of a native function: what errors call it. */
  Δname?: string;
  /** Of a native function that a yield can pass through: its form that may give `PENDING`. */
  Δresumable?: Fn;
  /** Of an `__index` that searches two tables, so that a lookup can go to them without calling it. */
  Δfirst?: Table;
  Δsecond?: Table;
  /** Of an `__index`: as for a table. */
  Δinherited?: Cache;
  /** Of what `coroutine.wrap` gives, for a walk of the heap. */
  Δthread?: Userdata;
  /** Of a native method: its copy for subjects of one class. */
  Δfor?: (type: unknown) => Fn;
}

export interface Cell {
  v: Value;
}

export interface Closure {
  [upvalue: `u${number}`]: Cell;
  readonly proto: Proto;
  env: Table;
  /** The function as scripts know it. */
  fn: Fn;
  /** The function that a reload has put in its place. */
  next: Fn | undefined;
}

export const NONE: readonly Value[] = [];
/** Shared by the tables that have no items. Never write to it. */
export const NO_ITEMS: Value[] = [undefined];
/** Shared by the weak tables, and the only items with no slot for key 0. Never write to it. */
export const WEAK_ITEMS: Value[] = NO_ITEMS.slice(1);

/** Shared by the userdata of which nothing is known. Never write to it. */
export const EMPTY_CACHE: Cache = [undefined, undefined];

export const isArray = Array.isArray as (results: Results) => results is readonly Value[];

export const first = (results: Results): Value => (isArray(results) ? results[0] : results);
export const all = (results: Results): readonly Value[] => (isArray(results) ? results : [results]);
/** Two results. Made in one place, they are all one kind of array, and no reader has to convert them. */
export const pair = (a: Value, b: Value): Results => [a, b];
export const resultsOf = (values: readonly Value[]): Results => (values.length === 1 ? values[0] : values);

/** The results, after a `true`. */
export function succeeded(results: Results): Results {
  if (!isArray(results)) return [true, results];
  if (results.length <= 2)
    return results.length === 0 ? true : results.length === 1 ? [true, results[0]] : [true, results[0], results[1]];
  return [true, ...results];
}

export function isTable(value: Value): value is Table {
  return typeof value === 'object' && (value as Table).Δitems !== undefined;
}

export const isObject = (value: Value): value is Table | Userdata | Fn =>
  typeof value === 'object' || typeof value === 'function';

function hasDigitAt(text: ByteString, index: number): boolean {
  const code = text.charCodeAt(index);
  return code <= 57 && code >= 48;
}

/**
 * Whether a string key is a property. One that starts with a digit is not: JavaScript would take "1001" for an index,
 * make room for a thousand elements, and list it out of order. Nor is one that ends in three, as "item_1001" does:
 * there is no end of those, and each new property name costs the JavaScript engine a shape.
 */
export function isName(key: ByteString): boolean {
  const { length } = key;
  if (length === 0) return true;
  if (hasDigitAt(key, 0)) return false;
  return !(length > 3 && hasDigitAt(key, length - 1) && hasDigitAt(key, length - 2) && hasDigitAt(key, length - 3));
}

export function typeOf(value: Value): LuaType {
  if (typeof value === 'object') return isTable(value) ? 'table' : value.Δcoroutine ? 'thread' : 'userdata';
  return value === undefined ? 'nil' : (typeof value as LuaType);
}

export const TABLE_PROTOTYPE = Object.assign(Object.create(null) as object, { Δwatch: null });
const USERDATA = Object.assign(Object.create(null) as object, { Δmeta: undefined });

/** Makes a function the constructor of objects that inherit none of JavaScript's names. */
export function bare<T, A extends unknown[]>(
  initialise: (this: T, ...args: A) => void,
  prototype: object = TABLE_PROTOTYPE,
): new (...args: A) => T {
  initialise.prototype = prototype;
  return initialise as never;
}

/** The cell of a variable that no script assigns. It has a shape of its own, whose field V8 takes for a constant. */
export class ConstantCell implements Cell {
  declare v: Value;

  constructor(value: Value) {
    this.v = value;
  }
}

export const NewUserdata = bare(function (
  this: Record<keyof Userdata, unknown>,
  metatable: Table | undefined,
  payload?: object,
) {
  this.Δtype = metatable;
  this.Δpayload = payload;
  this.Δsubject = undefined;
  this.Δcache = EMPTY_CACHE;
  this.Δpeer = undefined;
}, USERDATA) as new (metatable: Table | undefined, payload?: object) => Userdata;
