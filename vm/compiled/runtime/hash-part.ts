import { KeyIndex } from './key-index.ts';
import { isObject, type Value } from './values.ts';

/** Up to this many entries are searched one by one, with no index. */
const MAX_UNINDEXED = 8;
/** This many cleared entries are never worth a rehash. */
const MAX_IGNORED_DEAD = 8;

/** Stands for the value of a key that is a property of the table, where the value itself is. */
export const PROPERTY = Symbol('property') as unknown as Value;

/** For each object that has been cleared as a key, the symbol that keeps its places without keeping it alive. */
export type Tombstones = WeakMap<object, Value>;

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
  private index: KeyIndex | undefined = undefined;
  /** Where objects have been cleared as keys, and are still held. */
  private unreleased: number[] | undefined = undefined;
  private tombstones: Tombstones | undefined = undefined;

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
    const position = this.search(key);
    if (position >= 0 || this.tombstones === undefined) return position;
    const tombstone = this.tombstones.get(key as object);
    return tombstone === undefined ? -1 : this.search(tombstone);
  }

  /** The position of the first entry that has a value, or else the end. */
  first(): number {
    const { entries } = this;
    let position = 2 * this.dead === entries.length ? entries.length : this.start;
    while (position < entries.length && entries[position + 1] === undefined) position += 2;
    return (this.start = position);
  }

  /** Returns false, and does nothing, when a new key must wait for a rehash. */
  trySet(key: Value, value: Value): boolean {
    if (value === undefined) {
      this.erase(key);
      return true;
    }
    const { entries } = this;
    const position = this.find(key);
    if (position < 0) {
      if (this.dead > MAX_IGNORED_DEAD && 4 * this.dead > entries.length) return false;
      entries.push(key, value);
      this.index?.add(key, entries.length - 2);
      return true;
    }
    if (entries[position + 1] === undefined) {
      if (typeof entries[position] === 'symbol') this.replaceKey(position, key);
      this.dead--;
      if (position < this.start) this.start = position;
    }
    entries[position + 1] = value;
    return true;
  }

  /** Clears a key's value, and returns whether it had one. */
  erase(key: Value): boolean {
    const position = this.find(key);
    if (position < 0 || this.entries[position + 1] === undefined) return false;
    this.clear(position);
    return true;
  }

  /** Takes away an index with its place, and returns the value that it had. */
  remove(key: number): Value {
    const position = this.find(key);
    if (position < 0) return undefined;
    const value = this.entries[position + 1];
    if (value !== undefined) this.clear(position);
    this.entries[position] = undefined;
    return value;
  }

  /** Whether `releaseKeys` may have work to do. */
  get holdsClearedKeys(): boolean {
    return this.unreleased !== undefined;
  }

  /**
   * Drops the cleared entries, but for the last, which a loop may be standing on.
   * @param dropped Is told each of their keys.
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
    this.entries = kept;
    this.start = 0;
    this.index = undefined;
    this.unreleased &&= this.lastCleared < 0 ? undefined : [this.lastCleared];
  }

  /** Lets go of the objects that have been cleared as keys. Their places stay. */
  releaseKeys(tombstones: Tombstones): void {
    const { entries } = this;
    for (const position of this.unreleased ?? []) {
      const key = entries[position];
      if (!isObject(key) || entries[position + 1] !== undefined) continue;
      let tombstone = tombstones.get(key);
      if (tombstone === undefined) tombstones.set(key, (tombstone = Symbol('cleared') as unknown as Value));
      this.replaceKey(position, tombstone);
      this.tombstones = tombstones;
    }
    this.unreleased = undefined;
  }

  private search(key: Value): number {
    const { entries } = this;
    if (entries.length > 2 * MAX_UNINDEXED) return (this.index ??= new KeyIndex(entries)).find(key);
    for (let i = 0; i < entries.length; i += 2) if (entries[i] === key) return i;
    return -1;
  }

  private replaceKey(position: number, key: Value): void {
    this.index?.delete(this.entries[position]);
    this.entries[position] = key;
    this.index?.add(key, position);
  }

  private clear(position: number): void {
    const { entries } = this;
    const isListed = position === this.lastCleared && this.unreleased !== undefined;
    entries[position + 1] = undefined;
    this.dead++;
    this.lastCleared = position;
    if (isListed || !isObject(entries[position])) return;
    // A key that is set and cleared again and again is listed each time.
    if ((this.unreleased ??= []).push(position) > entries.length) this.unreleased = [...new Set(this.unreleased)];
  }
}
