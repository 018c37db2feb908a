/**
 * Weak tables. Such a table has no items and no properties for its names, and its hash part is a `WeakStore` that
 * holds every entry. Code that finds nothing among the items asks the hash part anyway, and a proxy in the table's
 * prototype answers for the names, so generated code needs no test for weakness.
 */

import type { Collector } from '../../lib/collector.ts';
import { type WeakMode, weakModeOf, WeakStore } from '../../lib/weak-store.ts';
import { HashPart, type Tombstones } from './hash-part.ts';
import { namesOf, rawSet, weakStoreOf } from './table.ts';
import { TableIterator } from './traversal.ts';
import { isTable, NO_ITEMS, type Table, TABLE_PROTOTYPE, type Value, WEAK_ITEMS } from './values.ts';

/** How many tables are remembered in case their metatables are about to be given a `__mode`. */
const MAX_CANDIDATES = 16;
/** Keys that have been cleared are let go of after this many frames, or once this many tables hold some. */
const [MAX_HELD_FRAMES, MAX_HOLDERS] = [60, 1024];
/** How many weak tables a metatable has before its list first drops those that have gone. */
const MIN_PRUNED = 16;

const storeOf = (table: Table): WeakStore<Value> => table.Δhash as WeakStore<Value>;

const WEAK_PROTOTYPE = new Proxy(TABLE_PROTOTYPE, {
  get: (_, name, table: Table) => storeOf(table).get(name as string),
  set(_, name, value: Value, table: Table) {
    storeOf(table).set(name as string, value);
    return true;
  },
});

/** The weak tables that have had one metatable. */
interface Users {
  readonly tables: Set<WeakRef<Table>>;
  pruneAt: number;
}

/**
 * Keeps each table as weak as its metatable says. To list the users of every metatable would slow `setmetatable`, so a
 * `__mode` that is set afterwards reaches the likely ones at once, and any other table when it is next given an object.
 */
export class WeakTables {
  /** The last value whose metatable was asked for, as in `getmetatable(t).__mode = "k"`. */
  inspected: Value = undefined;
  private readonly users = new WeakMap<Table, Users>();
  private readonly candidates = Array<Table | undefined>(MAX_CANDIDATES).fill(undefined);
  private lastCandidate = 0;
  private readonly holders = new Set<HashPart>();
  private readonly tombstones: Tombstones = new WeakMap();
  private frames = 0;

  constructor(private readonly collector: Collector) {
    collector.events.on('prepare', () => this.release());
    collector.events.on('frame', () => ++this.frames % MAX_HELD_FRAMES === 0 && this.release());
  }

  /** After an object has been cleared as a key. To let go of it is slow, and a rehash often does so first. */
  keyCleared({ Δhash: hash }: Table): void {
    if (hash instanceof HashPart && this.holders.add(hash).size >= MAX_HOLDERS) this.release();
  }

  /** For a table whose metatable may soon be given a `__mode`. */
  addCandidate(table: Table): void {
    this.candidates[(this.lastCandidate = (this.lastCandidate + 1) % MAX_CANDIDATES)] = table;
  }

  /** After a table has been given a metatable, or lost it. */
  metatableChanged(table: Table): void {
    if (this.update(table)) return;
    if (weakStoreOf(table)) this.addUser(table);
    else if (table.Δmeta) this.addCandidate(table);
  }

  /** After a store to a table's `__mode`. */
  modeChanged(metatable: Table): void {
    const known = Array.from(this.users.get(metatable)?.tables ?? [], (reference) => reference.deref());
    for (const value of [metatable, this.inspected, ...this.candidates, ...known]) {
      if (isTable(value) && value.Δmeta === metatable) this.update(value);
    }
  }

  /** Returns whether the table had to change. */
  update(table: Table): boolean {
    const mode = weakModeOf(table.Δmeta?.__mode);
    if (mode === weakStoreOf(table)?.mode) return false;
    this.rebuild(table, mode);
    if (mode) this.addUser(table);
    return true;
  }

  private release(): void {
    for (const hash of this.holders) hash.releaseKeys(this.tombstones);
    this.holders.clear();
    this.inspected = undefined;
    this.candidates.fill(undefined);
  }

  private rebuild(table: Table, mode: WeakMode | undefined): void {
    const entries: [Value, Value][] = [];
    for (const iterator = new TableIterator(table); iterator.step();) entries.push([iterator.key, iterator.value]);
    // No inline cache may go on holding its values.
    table.Δwatch?.settingMetatable();
    // The proxy answers only for Lua's keys.
    table.Δwatch ??= null;
    for (const name of namesOf(table).reverse()) delete table[name];
    Object.setPrototypeOf(table, mode ? WEAK_PROTOTYPE : TABLE_PROTOTYPE);
    table.Δitems = mode ? WEAK_ITEMS : NO_ITEMS;
    table.Δhash = mode && new WeakStore<Value>(mode, this.collector);
    for (const [key, value] of entries) rawSet(table, key, value);
  }

  private addUser(table: Table): void {
    const metatable = table.Δmeta as Table;
    let users = this.users.get(metatable);
    if (!users) this.users.set(metatable, (users = { tables: new Set(), pruneAt: MIN_PRUNED }));
    const { tables } = users;
    if (tables.add(this.collector.weaken(table)).size < users.pruneAt) return;
    for (const reference of tables) if (reference.deref()?.Δmeta !== metatable) tables.delete(reference);
    users.pruneAt = Math.max(MIN_PRUNED, 2 * tables.size);
  }
}
