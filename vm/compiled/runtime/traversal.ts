/** `pairs` and `next`: a table's items in order, and then its other keys in the order in which they were first set. */

import { WeakStore } from '../../lib/weak-store.ts';
import { type HashPart, PROPERTY } from './hash-part.ts';
import { addHashPart, isKey, OWN_PROPERTIES, rawGet, weakStoreOf } from './table.ts';
import type { Results, Table, Value } from './values.ts';

/** With more, JavaScript sorts a table's properties each time that it lists them, so a hash part keeps their order. */
const MAX_LISTED = OWN_PROPERTIES + 16;

const isIndex = (key: Value): key is number => typeof key === 'number' && key >>> 0 === key;

function invalidKey(): never {
  throw new Error("invalid key to 'next'");
}

function weakEntryAfter(store: WeakStore<Value>, key: Value): [Value, Value] | undefined {
  const entry = store.next(key);
  return entry === null ? invalidKey() : entry;
}

/** For a table with no hash part: its properties, if they are few. If not, it has a hash part afterwards. */
function fewProperties(table: Table): string[] | undefined {
  const properties = Object.keys(table);
  if (properties.length <= MAX_LISTED) return properties;
  addHashPart(table, properties);
  return undefined;
}

/** One pass over a table, as `for ... in pairs(t)` makes it. It leaves out keys that are added after the items. */
export class TableIterator {
  key: Value = undefined;
  value: Value = undefined;
  // After the items, it goes through one of these three.
  private properties: readonly string[] | undefined = undefined;
  private entries: readonly Value[] | undefined = undefined;
  private store: WeakStore<Value> | undefined = undefined;
  private position = 0;
  private end = 0;

  constructor(private readonly table: Table) {}

  /** Moves to the next entry, and returns whether there is one. */
  step(): boolean {
    if (this.properties !== undefined) return this.stepProperties(this.properties);
    if (this.entries !== undefined) return this.stepEntries(this.entries);
    if (this.store !== undefined) return this.stepStore(this.store);
    for (const items = this.table.Δitems; this.position < items.length;) {
      this.key = this.position;
      if ((this.value = items[this.position++]) !== undefined) return true;
    }
    return this.leaveItems();
  }

  private leaveItems(): boolean {
    const present = this.table.Δhash;
    if (present instanceof WeakStore) {
      this.key = undefined;
      return this.stepStore((this.store = present));
    }
    const properties = present ? undefined : fewProperties(this.table);
    if (properties !== undefined) {
      this.position = OWN_PROPERTIES;
      return this.stepProperties((this.properties = properties));
    }
    const hash = present ?? (this.table.Δhash as HashPart);
    this.position = hash.first();
    this.end = hash.entries.length;
    return this.stepEntries((this.entries = hash.entries));
  }

  private stepProperties(properties: readonly string[]): boolean {
    while (this.position < properties.length) {
      const name = (this.key = properties[this.position++]);
      if (isKey(name) && (this.value = this.table[name] as Value) !== undefined) return true;
    }
    return false;
  }

  private stepEntries(entries: readonly Value[]): boolean {
    const { table } = this;
    // A rehash leaves the old entries as they were, which is still good for their order.
    const isCurrent = (table.Δhash as HashPart | undefined)?.entries === entries;
    while (this.position < this.end) {
      const key = entries[this.position];
      const value = isCurrent ? entries[this.position + 1] : rawGet(table, key);
      this.position += 2;
      if (value === undefined) continue;
      this.key = key;
      this.value = value === PROPERTY ? (table[key as string] as Value) : value;
      return true;
    }
    return false;
  }

  /** The loop's body may have made the table weak after `position` items, or have changed its mode since. */
  private stepStore(store: WeakStore<Value>): boolean {
    for (let entry; (entry = weakEntryAfter(store, this.key));) {
      const key = (this.key = entry[0]);
      this.value = this.table.Δhash === store ? entry[1] : rawGet(this.table, key);
      if (this.value !== undefined && !(isIndex(key) && key < this.position)) return true;
    }
    return false;
  }
}

/** Lua's `next`. It keeps no state, so any number of traversals can be in progress. */
export function entryAfter(table: Table, key: Value): Results {
  const store = weakStoreOf(table);
  if (store !== undefined) return weakEntryAfter(store, key);
  const items = table.Δitems;
  const hash = table.Δhash as HashPart | undefined;
  const position =
    hash === undefined || key === undefined || (isIndex(key) && key < items.length) ? -1 : hash.find(key);
  if (position >= 0) return entryFrom(table, position + 2);
  // An index past the items, with no entry, was the last item until `table.remove` took it.
  if (key === undefined || isIndex(key)) {
    for (let i = key === undefined ? 0 : key + 1; i < items.length; i++) {
      if (items[i] !== undefined) return [i, items[i]];
    }
    const properties = hash ? undefined : fewProperties(table);
    if (properties !== undefined) return propertyFrom(table, properties, OWN_PROPERTIES);
    return entryFrom(table, (table.Δhash as HashPart).first());
  }
  if (hash === undefined) {
    const properties = fewProperties(table);
    if (properties === undefined) return entryAfter(table, key);
    const index = properties.indexOf(key as string, OWN_PROPERTIES);
    if (index >= 0) return propertyFrom(table, properties, index + 1);
  }
  return invalidKey();
}

function propertyFrom(table: Table, properties: readonly string[], start: number): Results {
  for (let i = start; i < properties.length; i++) {
    const value = table[properties[i]] as Value;
    if (value !== undefined && isKey(properties[i])) return [properties[i], value];
  }
  return undefined;
}

function entryFrom(table: Table, start: number): Results {
  const { entries } = table.Δhash as HashPart;
  for (let i = start; i < entries.length; i += 2) {
    const value = entries[i + 1];
    if (value !== undefined) return [entries[i], value === PROPERTY ? (table[entries[i] as string] as Value) : value];
  }
  return undefined;
}
