import { WeakStore } from '../../lib/weak-store.ts';
import { HashPart, PROPERTY } from './hash-part.ts';
import { bare, isName, isObject, NO_ITEMS, type Table, type Value, WEAK_ITEMS } from './values.ts';

/** From this many items on, a table is checked for being mostly holes each time it doubles. */
const SPARSE_FROM = 64;
/** How many properties every table starts with, which are the runtime's. */
export const OWN_PROPERTIES = 3;

export const NewTable = bare(function (this: Table, items: Value[]) {
  this.Δmeta = undefined;
  this.Δitems = items;
  this.Δhash = undefined;
});

export function newTable(): Table {
  return new NewTable(NO_ITEMS);
}

// V8 sizes a constructor's objects by the first few. These leave room for a small object's fields in every table.
for (let i = 0; i < 8; i++) Object.assign(newTable(), { Δ1: 0, Δ2: 0, Δ3: 0, Δ4: 0 });

export function isItem(items: readonly Value[], key: number): boolean {
  return key >>> 0 === key && key < items.length;
}

export function weakStoreOf({ Δhash: hash }: Table): WeakStore<Value> | undefined {
  return hash instanceof WeakStore ? hash : undefined;
}

export function rawGet(table: Table, key: Value): Value {
  if (typeof key === 'string' && isName(key)) return table[key] as Value;
  const items = table.Δitems;
  return typeof key === 'number' && isItem(items, key) ? items[key] : table.Δhash?.get(key);
}

/** The key must not be nil or NaN. */
export function rawSet(table: Table, key: Value, value: Value): void {
  if (typeof key === 'string' && isName(key)) {
    if (prepareProperty(table, key, value)) table[key] = value;
    return;
  }
  table.Δwatch?.writingEntry?.(table);
  if (typeof key === 'number') {
    const items = table.Δitems;
    if (isItem(items, key)) {
      if (items !== NO_ITEMS) items[key] = value;
      else if (value !== undefined) table.Δitems = withFirst(value);
      return;
    }
    if (key === items.length && value !== undefined && items !== WEAK_ITEMS && append(table, items, value)) return;
  }
  setEntry(table, key, value);
}

/** Does all that goes before a store to a name, and returns whether the store is needed. */
function prepareProperty(table: Table, name: string, value: Value): boolean {
  table.Δwatch?.writing(table, name, value);
  const hash = table.Δhash;
  if (hash instanceof WeakStore) {
    hash.set(name, value);
    return false;
  }
  if (value !== undefined) {
    if (hash !== undefined && table[name] === undefined) setEntry(table, name, PROPERTY);
    return true;
  }
  if (table[name] === undefined) return false;
  // Without a hash part to count them, a table that is used as a set would keep every name that it ever had.
  (hash ?? addHashPart(table, Object.keys(table))).erase(name);
  return true;
}

function setEntry(table: Table, key: Value, value: Value): void {
  const hash = table.Δhash;
  if (hash === undefined) {
    if (value !== undefined) table.Δhash = newHashPart(table, Object.keys(table), [key, value]);
  } else if (hash instanceof WeakStore) {
    hash.set(key, value);
  } else if (!hash.trySet(key, value)) {
    rehash(table, hash);
    hash.trySet(key, value);
  }
}

function rehash(table: Table, hash: HashPart): void {
  hash.rehash((key) => typeof key === 'string' && isName(key) && delete table[key]);
}

/** For a table that has none. */
export function addHashPart(table: Table, properties: readonly string[]): HashPart {
  return (table.Δhash = newHashPart(table, properties, []));
}

function newHashPart(table: Table, properties: readonly string[], added: Value[]): HashPart {
  if (properties.length === OWN_PROPERTIES) return new HashPart(added);
  const entries: Value[] = [];
  for (let i = OWN_PROPERTIES; i < properties.length; i++) {
    const name = properties[i];
    if (isKey(name)) entries.push(name, table[name] === undefined ? undefined : PROPERTY);
  }
  return new HashPart(entries.concat(added));
}

/** Of a property after the first `OWN_PROPERTIES`. */
export const isKey = (property: string): boolean => property !== 'Δwatch' && property !== 'Δinherited';

/** Some may have the value nil. */
export function namesOf(table: Table): string[] {
  return Object.keys(table).slice(OWN_PROPERTIES).filter(isKey);
}

/** Stores at the end of the items of a table that has no other keys, or in a hole. Returns whether that was all it took. */
export function addItem(items: Value[], key: number, value: Value): boolean {
  if (items === NO_ITEMS || value === undefined) return false;
  if (key === items.length && (key < SPARSE_FROM || (key & (key - 1)) !== 0)) items.push(value);
  else if (isItem(items, key)) items[key] = value;
  else return false;
  return true;
}

/** Stores in the hash part of a table that has no metatable. Returns whether that was all it took. */
export function storeEntry(table: Table, hash: HashPart, key: Value, value: Value): boolean {
  if (typeof key === 'string' && isName(key)) {
    if (table.Δwatch !== null || key === '__mode' || !noteName(hash, key, value)) return false;
    table[key] = value;
    return true;
  }
  if (table.Δwatch?.writingEntry) return false;
  // Items, and the keys that are errors, are not its to store.
  if (typeof key === 'number' ? !(key < 0 || key > table.Δitems.length) : key === undefined) return false;
  // `WeakTables` must hear of the first object that is cleared.
  if (value === undefined && isObject(key) && !hash.holdsClearedKeys) return false;
  return hash.trySet(key, value);
}

/** Tells a hash part of a store to a name. Returns false where `rawSet` must make the store instead. */
export function noteName(hash: Table['Δhash'], name: string, value: Value): boolean {
  if (!(hash instanceof HashPart)) return false;
  return value === undefined ? hash.erase(name) : hash.trySet(name, PROPERTY);
}

/** As `rawSet`, for a member of a class or a library. V8 makes a hash table of an object after a few stores by a computed key. */
export function define(table: Table, key: string, value: Value): void {
  if (!isName(key)) return rawSet(table, key, value);
  if (!prepareProperty(table, key, value)) return;
  // A table with methods is likely to be watched. If its shape changed then, each busy site would have seen two.
  if (typeof value === 'function') makeWatchable(table);
  Object.defineProperty(table, key, { value, writable: true, enumerable: true, configurable: true });
}

/** Gives a table the properties that caching needs, with one change of its shape. */
export function makeWatchable(table: Table): void {
  if (!('Δinherited' in table)) Object.assign(table, { Δwatch: table.Δwatch, Δinherited: undefined });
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
  takeFollowers(table);
  return true;
}

/** Moves into the items the keys that follow them without a gap. */
export function takeFollowers({ Δitems: items, Δhash: hash }: Table): void {
  if (hash instanceof HashPart) for (let value; (value = hash.remove(items.length)) !== undefined;) items.push(value);
}

/** Judges by a sample, since a stack may pass the same length again and again. */
function isMostlyHoles(items: readonly Value[]): boolean {
  const stride = items.length / SPARSE_FROM;
  for (let i = 0, found = 0; i < SPARSE_FROM; i++) {
    if (items[i * stride + (i % stride)] !== undefined && ++found === SPARSE_FROM / 4) return false;
  }
  return true;
}

/** Moves all after the first gap out of items that are mostly holes, or a queue would keep a slot for all it held. */
function compact(table: Table, items: Value[]): boolean {
  if (!isMostlyHoles(items)) return false;
  const gap = items.indexOf(undefined, 1);
  for (let i = gap; i < items.length; i++) if (items[i] !== undefined) setEntry(table, i, items[i]);
  items.length = gap;
  return true;
}

/** Gives a table that a constructor has given its keyed fields the items of its list, from index 1. */
export function setList(table: Table, list: Value[]): void {
  const before = table.Δitems;
  list[0] = before[0];
  for (let i = list.length; i < before.length; i++) list.push(before[i]);
  table.Δitems = list;
  if (!(table.Δhash instanceof HashPart)) return;
  for (let i = 1; i < list.length; i++) table.Δhash.remove(i);
  takeFollowers(table);
}

/** Adds the results of a constructor's last call or `...`. LuaJIT leaves a spare slot after them, which decides `#`. */
export function extendList(list: Value[], values: readonly Value[]): Value[] {
  for (let i = 0; i < values.length; i++) list.push(values[i]);
  if (list.length > 3 && list.includes(undefined, 1)) list.push(undefined);
  return list;
}

/**
 * A border, looked for as Lua 5.1 does.
 * @param items The table's. The caller reads them, since a site of its own sees fewer shapes.
 */
export function lengthOf(items: readonly Value[], table: Table): number {
  let high = items.length - 1;
  if (high < 0) return (table.Δhash as WeakStore<Value>).length();
  if (high === 0 || items[high] !== undefined) return high;
  let low = 0;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (items[middle] === undefined) high = middle;
    else low = middle;
  }
  return low;
}
