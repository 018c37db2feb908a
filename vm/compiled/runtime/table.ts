import { bare, NO_ITEMS, type Table, type Value, type Watch } from './values.ts';

/** From this many items on, a table is checked for being mostly holes each time it doubles. */
const SPARSE_FROM = 64;
/** From this many string keys on, a traversal keeps their list. */
const LISTED_FROM = 32;

export const NewTable = bare(function (this: Table, items: Value[]) {
  this.Δmeta = undefined;
  this.Δitems = items;
  this.Δother = undefined;
});

export function newTable(): Table {
  return new NewTable(NO_ITEMS);
}

// V8 sizes a constructor's objects by the first few. These leave room for a small object's fields in every table.
for (let i = 0; i < 8; i++) Object.assign(newTable(), { Δ1: 0, Δ2: 0, Δ3: 0, Δ4: 0 });

export function isItem(items: readonly Value[], key: number): boolean {
  return key >>> 0 === key && key < items.length;
}

export function rawGet(table: Table, key: Value): Value {
  if (typeof key === 'string') return table[key] as Value;
  const items = table.Δitems;
  return typeof key === 'number' && isItem(items, key) ? items[key] : table.Δother?.get(key);
}

/** The key must not be nil or NaN. */
export function rawSet(table: Table, key: Value, value: Value): void {
  if (typeof key === 'string') {
    table.Δwatch?.writing(table, key, value);
    // A table that is used as a set would otherwise keep every key that it ever had.
    if (value === undefined) delete table[key];
    else table[key] = value;
    return;
  }
  if (typeof key === 'number') {
    const items = table.Δitems;
    if (isItem(items, key)) {
      if (items !== NO_ITEMS) items[key] = value;
      else if (value !== undefined) table.Δitems = withFirst(value);
      return;
    }
    if (key === items.length && value !== undefined && append(table, items, value)) return;
  }
  if (value === undefined) table.Δother?.delete(key);
  else (table.Δother ??= new Map()).set(key, value);
}

/** Stores at the end of the items of a table that has no other keys, or in a hole. Returns whether that was all it took. */
export function addItem(items: Value[], key: number, value: Value): boolean {
  if (items === NO_ITEMS || value === undefined) return false;
  if (key === items.length && (key < SPARSE_FROM || (key & (key - 1)) !== 0)) items.push(value);
  else if (isItem(items, key)) items[key] = value;
  else return false;
  return true;
}

/** As `rawSet`, for a member of a class or a library. V8 makes a hash table of an object after a few stores by a computed key. */
export function define(table: Table, key: string, value: Value): void {
  table.Δwatch?.writing(table, key, value);
  Object.defineProperty(table, key, { value, writable: true, enumerable: true, configurable: true });
}

/** Starts from a copy, so that every table's items are one kind of array to the JavaScript engine. */
function withFirst(value: Value): Value[] {
  const items = NO_ITEMS.slice();
  items[0] = value;
  return items;
}

function append(table: Table, items: Value[], value: Value): boolean {
  const { length } = items;
  if (items === NO_ITEMS) table.Δitems = [undefined, value];
  else if (length >= SPARSE_FROM && (length & (length - 1)) === 0 && compact(table, items)) return false;
  else items.push(value);
  if (table.Δother !== undefined) takeFollowers(table, table.Δother);
  return true;
}

/** Moves into the items the keys that follow them without a gap. */
function takeFollowers({ Δitems: items }: Table, other: Map<Value, Value>): void {
  for (let value; (value = other.get(items.length)) !== undefined; items.push(value)) other.delete(items.length);
}

/** Moves all after the first gap out of items that are mostly holes, or a queue would keep a slot for all it held. */
function compact(table: Table, items: Value[]): boolean {
  const gap = items.indexOf(undefined, 1);
  if (gap < 0 || items.filter((item) => item !== undefined).length >= items.length / 4) return false;
  const other = (table.Δother ??= new Map());
  for (let i = gap; i < items.length; i++) if (items[i] !== undefined) other.set(i, items[i]);
  items.length = gap;
  return true;
}

/** Gives a table that a constructor has given its keyed fields the items of its list, from index 1. */
export function setList(table: Table, list: Value[]): void {
  const before = table.Δitems;
  list[0] = before[0];
  for (let i = list.length; i < before.length; i++) list.push(before[i]);
  table.Δitems = list;
  if (table.Δother === undefined) return;
  for (let i = 1; i < list.length; i++) table.Δother.delete(i);
  takeFollowers(table, table.Δother);
}

/** Adds the results of a constructor's last call or `...`. LuaJIT leaves a spare slot after them, which decides `#`. */
export function extendList(list: Value[], values: readonly Value[]): Value[] {
  for (let i = 0; i < values.length; i++) list.push(values[i]);
  if (list.length > 3 && list.includes(undefined, 1)) list.push(undefined);
  return list;
}

/** A border, looked for as Lua 5.1 does. */
export function lengthOf(items: readonly Value[]): number {
  let high = items.length - 1;
  if (high === 0 || items[high] !== undefined) return high;
  let low = 0;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (items[middle] === undefined) high = middle;
    else low = middle;
  }
  return low;
}

/** Follows a large table's string keys, since JavaScript sorts them each time that it lists them. */
export class KeyList implements Watch {
  /** Made at the first change. */
  private present: Set<string> | undefined = undefined;
  /** Since the keys were last listed. */
  private changes = 0;

  constructor(private listed: readonly string[]) {}

  get keys(): readonly string[] {
    if (this.changes > 0) [this.listed, this.changes] = [[...(this.present as Set<string>)], 0];
    return this.listed;
  }

  writing(table: Table, key: string, value: Value): void {
    if (value !== undefined && table[key] !== undefined) return;
    this.present ??= new Set(this.listed);
    if (value === undefined) this.present.delete(key);
    else this.present.add(key);
    // A table that changes this much between traversals is cheaper to list afresh.
    if (++this.changes > this.listed.length) table.Δwatch = null;
  }

  settingMetatable(): void {}
}

/** The names of a table's properties. Some may have the value nil, and `isKey` tells the runtime's own apart. */
export function namesOf(table: Table): readonly string[] {
  const watch = table.Δwatch;
  if (watch instanceof KeyList) return watch.keys;
  const names = Object.keys(table);
  if (watch === null && names.length >= LISTED_FROM) table.Δwatch = new KeyList(names);
  return names;
}

export const isKey = (name: string): boolean => name === '' || name.charCodeAt(0) < 256;

/** Every key that is not an item's. Some may have the value nil. */
export function hashKeys(table: Table): Value[] {
  const keys: Value[] = Object.keys(table).filter(isKey);
  if (table.Δother !== undefined) for (const key of table.Δother.keys()) keys.push(key);
  return keys;
}
