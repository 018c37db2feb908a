import { hashKeys, isItem, isKey, namesOf, rawGet } from './table.ts';
import type { Results, Table, Value } from './values.ts';

/** One pass over a table, as `for ... in pairs(t)` makes it: the items in order, and then the other keys. */
export class Walk {
  key: Value = undefined;
  value: Value = undefined;
  private item = 0;
  private names: readonly string[] | undefined = undefined;
  private position = 0;
  private others: MapIterator<[Value, Value]> | undefined = undefined;
  /** How many of the other keys are left, so that a loop which adds some still ends. */
  private left = 0;

  constructor(private readonly table: Table) {}

  /** Moves to the next entry, and returns whether there is one. */
  step(): boolean {
    const { table } = this;
    if (this.names === undefined) {
      for (const items = table.Δitems; this.item < items.length;) {
        this.key = this.item;
        if ((this.value = items[this.item++]) !== undefined) return true;
      }
      this.listKeys();
    }
    for (const names = this.names as readonly string[]; this.position < names.length;) {
      const name = (this.key = names[this.position++]);
      if (isKey(name) && (this.value = table[name] as Value) !== undefined) return true;
    }
    return this.left > 0 && this.stepOthers();
  }

  private listKeys(): void {
    const { table } = this;
    const other = table.Δother;
    this.names = namesOf(table);
    // The runtime's three fields come first, except after keys such as "12".
    if (this.names[0] === 'Δmeta') this.position = 3;
    if (other !== undefined) [this.others, this.left] = [other.entries(), other.size];
  }

  private stepOthers(): boolean {
    const entry = this.others?.next().value;
    this.left--;
    if (entry === undefined) return false;
    this.key = entry[0];
    this.value = entry[1];
    return true;
  }
}

/** The order in which `next` gives one table's other keys. */
interface Order {
  readonly keys: Value[];
  /** The keys before it were nil when last looked at, and no longer count. */
  start: number;
  /** Where the key last given is. */
  last: number;
  positions: Map<Value, number> | undefined;
}

/**
 * Lua's `next`, which is given only the last key. JavaScript cannot go on from a key, so each table's order is kept,
 * and is brought up to date when a traversal reaches its end.
 */
export class Successors {
  private readonly orders = new WeakMap<Table, Order>();

  after(table: Table, key: Value): Results {
    const items = table.Δitems;
    if (key === undefined || (typeof key === 'number' && isItem(items, key))) {
      for (let i = key === undefined ? 0 : key + 1; i < items.length; i++) {
        if (items[i] !== undefined) return [i, items[i]];
      }
      return this.firstOther(table);
    }
    const order = this.orders.get(table) ?? this.begin(table);
    let position = order.keys[order.last] === key ? order.last : positionsOf(order).get(key);
    if (position === undefined && addNewKeys(table, order)) position = positionsOf(order).get(key);
    if (position === undefined) throw new Error("invalid key to 'next'");
    const known = order.keys.length;
    const entry =
      seek(table, order, position + 1) ?? (addNewKeys(table, order) ? seek(table, order, known) : undefined);
    // After a whole traversal, an order that is mostly cleared keys is not worth its memory.
    if (!entry && known > 32 && known > 4 * hashKeys(table).length) this.orders.delete(table);
    return entry;
  }

  private begin(table: Table): Order {
    const order = { keys: hashKeys(table), start: 0, last: 0, positions: undefined };
    if (order.keys.length > 0) this.orders.set(table, order);
    return order;
  }

  private firstOther(table: Table): Results {
    const order = this.orders.get(table);
    const entry = order && seek(table, order, order.start);
    if (!entry) return seek(table, this.begin(table), 0);
    order.start = order.last;
    return entry;
  }
}

function seek(table: Table, order: Order, from: number): Value[] | undefined {
  for (let i = from; i < order.keys.length; i++) {
    const value = rawGet(table, order.keys[i]);
    if (value !== undefined) return [order.keys[(order.last = i)], value];
  }
  return undefined;
}

function positionsOf(order: Order): Map<Value, number> {
  return (order.positions ??= new Map(order.keys.map((key, i) => [key, i])));
}

/** Returns whether there were any. */
function addNewKeys(table: Table, order: Order): boolean {
  const { keys, start } = order;
  const positions = positionsOf(order);
  const added = hashKeys(table).filter((key) => (positions.get(key) ?? -1) < start && rawGet(table, key) !== undefined);
  for (const key of added) positions.set(key, keys.push(key) - 1);
  return added.length > 0;
}
