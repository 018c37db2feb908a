import type { LuaValue } from '../vm.ts';
import type { Collector } from './collector.ts';

export type WeakMode = 'k' | 'v' | 'kv';

/** What the `__mode` field of a metatable asks for. */
export function weakModeOf(field: unknown): WeakMode | undefined {
  if (typeof field !== 'string') return undefined;
  if (field.includes('k')) return field.includes('v') ? 'kv' : 'k';
  return field.includes('v') ? 'v' : undefined;
}

/** How many entries a store may have before it first drops the empty ones. */
const MIN_COMPACTION = 16;

type Held<V> = V | WeakRef<object> | undefined;

/** Only its key leads to a slot, so a value that refers to its own weak key does not keep the entry. */
interface Slot<V> {
  value: Held<V>;
  /** Its place in the order of insertion. */
  serial: number;
  /** Its index in `keys`, unless a compaction has dropped it. */
  index: number;
}

const isObject = (value: unknown): value is object => typeof value === 'object' || typeof value === 'function';
const strengthen = <V>(held: Held<V>): V | undefined => (held instanceof WeakRef ? (held.deref() as V) : held);

/**
 * All the entries of one weak table, whatever their keys. A runtime moves a table's entries here when `setmetatable`
 * makes it weak, and sends every raw access here from then on. `V` is the runtime's type of value, with nil as
 * `undefined`. A traversal visits 1, 2, 3 and so on, then the other keys in the order they were first set.
 */
export class WeakStore<V = LuaValue> {
  private readonly hasWeakKeys: boolean;
  private readonly hasWeakValues: boolean;
  private readonly primitiveSlots = new Map<V, Slot<V>>();
  private readonly objectSlots = new WeakMap<object, Slot<V>>();
  private keys: Held<V>[] = [];
  private serials: number[] = [];
  private lastSerial = 0;
  /** The keys from 1 to this are array items, and the next has no value. */
  private itemCount = 0;
  // A traversal finds nothing before these.
  private firstItem = 1;
  private firstIndex = 0;
  private compactAt = MIN_COMPACTION;

  constructor(
    readonly mode: WeakMode,
    private readonly collector: Collector,
  ) {
    this.hasWeakKeys = mode !== 'v';
    this.hasWeakValues = mode !== 'k';
  }

  get(key: V | undefined): V | undefined {
    return strengthen(this.slotOf(key)?.value);
  }

  /** The key must not be nil or NaN. */
  set(key: V, value: V | undefined): void {
    let slot = this.slotOf(key);
    if (value === undefined) {
      if (slot) slot.value = undefined;
      if (slot && isObject(key) && this.isListed(slot)) this.keys[slot.index] = undefined;
      return;
    }
    if (!slot || !this.isListed(slot)) slot = this.append(key);
    slot.value = this.hasWeakValues && isObject(value) ? this.collector.weaken(value) : value;
    this.keys[slot.index] ??= this.hasWeakKeys && isObject(key) ? this.collector.weaken(key) : key;
    this.firstIndex = Math.min(this.firstIndex, slot.index);
    if (key === this.itemCount + 1) this.extendItems();
    if (this.isItem(key)) this.firstItem = Math.min(this.firstItem, key);
  }

  /** A border, for `#`. */
  length(): number {
    let [low, high] = [0, this.itemCount];
    if (high === 0 || this.get(high as V) !== undefined) return high;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (this.get(middle as V) === undefined) high = middle;
      else low = middle;
    }
    return low;
  }

  /** Lua's `next`. It gives `undefined` at the end, and `null` for a key that the table does not know. */
  next(after: V | undefined): [key: V, value: V] | undefined | null {
    if (after === undefined) return this.itemFrom(this.firstItem) ?? this.fieldFrom(this.firstIndex);
    if (this.isItem(after)) return this.itemFrom(after + 1) ?? this.fieldFrom(this.firstIndex);
    const slot = this.slotOf(after);
    if (!slot) return null;
    return this.fieldFrom(this.isListed(slot) ? slot.index + 1 : this.indexAfter(slot.serial));
  }

  /** `visit` may change or clear entries, but not add any. */
  forEach(visit: (key: V, value: V) => void): void {
    for (let entry = this.next(undefined); entry; entry = this.next(entry[0])) visit(entry[0], entry[1]);
  }

  private slotOf(key: V | undefined): Slot<V> | undefined {
    return isObject(key) ? this.objectSlots.get(key) : this.primitiveSlots.get(key as V);
  }

  private isListed(slot: Slot<V>): boolean {
    return this.serials[slot.index] === slot.serial;
  }

  private isItem(key: unknown): key is number {
    return typeof key === 'number' && key >= 1 && key <= this.itemCount && Number.isInteger(key);
  }

  private extendItems(): void {
    while (this.get((this.itemCount + 1) as V) !== undefined) this.itemCount++;
  }

  private itemFrom(start: number): [V, V] | undefined {
    for (let key = start; key <= this.itemCount; key++) {
      const value = this.get(key as V);
      if (value !== undefined) return [key as V, value];
      if (key === this.firstItem) this.firstItem++;
    }
    return undefined;
  }

  private fieldFrom(start: number): [V, V] | undefined {
    for (let index = start; index < this.keys.length; index++) {
      const key = strengthen(this.keys[index]);
      const value = this.isItem(key) ? undefined : this.get(key);
      if (value !== undefined) return [key as V, value];
      if (index === this.firstIndex) this.firstIndex++;
    }
    return undefined;
  }

  private indexAfter(serial: number): number {
    const index = this.serials.findIndex((other) => other > serial);
    return index < 0 ? this.serials.length : index;
  }

  private append(key: V): Slot<V> {
    if (this.keys.length >= this.compactAt) this.compact();
    const slot = { value: undefined, serial: ++this.lastSerial, index: this.keys.length };
    this.keys.push(undefined);
    this.serials.push(slot.serial);
    if (isObject(key)) this.objectSlots.set(key, slot);
    else this.primitiveSlots.set(key, slot);
    return slot;
  }

  /** Drops the entries that were cleared or collected. It waits for a new key, which no traversal may add. */
  private compact(): void {
    const { keys } = this;
    [this.keys, this.serials] = [[], []];
    for (const held of keys) {
      const key = strengthen(held);
      const slot = this.slotOf(key);
      if (slot && strengthen(slot.value) !== undefined) {
        slot.index = this.keys.push(held) - 1;
        this.serials.push(slot.serial);
      } else this.primitiveSlots.delete(key as V);
    }
    if (this.itemCount > 4 * this.keys.length) {
      this.itemCount = 0;
      this.extendItems();
    }
    [this.firstItem, this.firstIndex] = [1, 0];
    this.compactAt = Math.max(MIN_COMPACTION, 2 * this.keys.length);
  }
}
