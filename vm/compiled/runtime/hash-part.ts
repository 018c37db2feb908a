import type { Value } from './values.ts';

/** Up to this many entries are searched one by one, with no index. */
const MAX_UNINDEXED = 8;
/** This many cleared entries are never worth a rehash. */
const MAX_IGNORED_DEAD = 8;

/** Stands for the value of a key that is a property of the table, where the value itself is. */
export const PROPERTY = Symbol('property') as unknown as Value;

export const isObject = (value: Value): value is Value & object =>
  typeof value === 'object' || typeof value === 'function';

/**
 * The positions of objects that have been cleared as keys, which the table must no longer keep alive. One that is set
 * again stays here, since a `Map` slows down with each time that one key is deleted from it and put back.
 */
class ReleasedKeys {
  /** Each is a position plus the `base` of its time. */
  private readonly serials = new WeakMap<object, number>();
  private base = 0;
  /** The one entry from before the last rehash that still has a position. */
  private keptSerial = -1;
  private keptPosition = -1;

  /** -1 for a key that has none. */
  get(key: object): number {
    const serial = this.serials.get(key);
    if (serial === undefined) return -1;
    return serial >= this.base ? serial - this.base : serial === this.keptSerial ? this.keptPosition : -1;
  }

  set(key: object, position: number): void {
    this.serials.set(key, this.base + position);
  }

  /** @param end Is past every position in use. */
  forgetAllBut(position: number, newPosition: number, end: number): void {
    this.keptSerial = this.base + position;
    this.keptPosition = newPosition;
    this.base += end;
  }
}

/**
 * The keys of a table that are not its items', in the order in which they were first set. As in Lua 5.1, a cleared
 * entry keeps its place until a new key causes a rehash, so a traversal can always go on from it.
 */
export class HashPart {
  /** No entry before this position has a value. */
  private start = 0;
  /** How many entries have no value, and the position of the last to lose it. */
  private dead = 0;
  private lastCleared = -1;
  private index: Map<Value, number> | undefined = undefined;
  private released: ReleasedKeys | undefined = undefined;

  /** @param entries Each key followed by its value. A position is the index of a key. A rehash replaces the array. */
  constructor(public entries: Value[]) {
    for (let i = 1; i < entries.length; i += 2) if (entries[i] === undefined) this.dead++;
  }

  get(key: Value): Value {
    const position = this.find(key);
    return position < 0 ? undefined : this.entries[position + 1];
  }

  /** The position of a key, whether or not it still has a value, or -1. */
  find(key: Value): number {
    const { entries } = this;
    if (entries.length > 2 * MAX_UNINDEXED) {
      const position = (this.index ?? this.buildIndex()).get(key);
      if (position !== undefined) return position;
    } else {
      for (let i = 0; i < entries.length; i += 2) if (entries[i] === key) return i;
    }
    return this.released?.get(key as object) ?? -1;
  }

  /** The position of the first entry that has a value, or else the end. */
  first(): number {
    const { entries } = this;
    let position = 2 * this.dead === entries.length ? entries.length : this.start;
    while (position < entries.length && entries[position + 1] === undefined) position += 2;
    return (this.start = position);
  }

  /** Returns false, and does nothing, for a value whose key has no entry yet. */
  replace(key: Value, value: Value): boolean {
    const position = this.find(key);
    if (position < 0) return value === undefined;
    const { entries } = this;
    if (entries[position + 1] !== undefined) {
      if (value === undefined) this.clear(position);
    } else if (value !== undefined) {
      entries[position] = key;
      this.dead--;
      if (position < this.start) this.start = position;
    }
    entries[position + 1] = value;
    return true;
  }

  add(key: Value, value: Value): void {
    this.index?.set(key, this.entries.length);
    this.entries.push(key, value);
  }

  /** Takes away a key with its place, and returns the value that it had. */
  remove(key: number): Value {
    const position = this.find(key);
    if (position < 0) return undefined;
    const value = this.entries[position + 1];
    if (value !== undefined) this.clear(position);
    this.entries[position] = this.entries[position + 1] = undefined;
    this.index?.delete(key);
    return value;
  }

  get isMostlyDead(): boolean {
    return this.dead > MAX_IGNORED_DEAD && 4 * this.dead > this.entries.length;
  }

  /**
   * Drops the cleared entries, but for the last, which a loop may be standing on.
   * @param dropped Is told each of their keys that is still known.
   */
  rehash(dropped: (key: Value) => void): void {
    const { entries, lastCleared } = this;
    const kept: Value[] = [];
    this.dead = 0;
    this.lastCleared = -1;
    for (let i = 0; i < entries.length; i += 2) {
      if (entries[i + 1] === undefined) {
        if (i !== lastCleared) {
          dropped(entries[i]);
          continue;
        }
        this.dead = 1;
        this.lastCleared = kept.length;
      }
      kept.push(entries[i], entries[i + 1]);
    }
    this.released?.forgetAllBut(lastCleared, this.lastCleared, entries.length);
    this.entries = kept;
    this.start = 0;
    this.index = undefined;
  }

  private clear(position: number): void {
    const key = this.entries[position];
    this.dead++;
    this.lastCleared = position;
    if (!isObject(key)) return;
    (this.released ??= new ReleasedKeys()).set(key, position);
    this.index?.delete(key);
    this.entries[position] = undefined;
  }

  private buildIndex(): Map<Value, number> {
    const { entries } = this;
    const index = new Map<Value, number>();
    for (let i = 0; i < entries.length; i += 2) if (entries[i] !== undefined) index.set(entries[i], i);
    return (this.index = index);
  }
}
