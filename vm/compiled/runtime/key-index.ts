import type { Value } from './values.ts';

/** 2^32 divided by the golden ratio, which spreads keys of any stride over the high bits. */
const MULTIPLIER = 0x9e3779b1;
/** Shared by the indexes that have no integers. Never write to it. */
const NO_SLOTS = new Int32Array(2);

const isInteger = (key: Value): key is number => typeof key === 'number' && (key | 0) === key;

/**
 * Finds keys in the entries of a large hash part. Integers, which are most such keys, have an open-addressing table of
 * their own: it is several times quicker than a `Map` to search and to fill.
 */
export class KeyIndex {
  /** Each is 0, or an integer key's position plus 1. Their number is a power of two, and at most half are in use. */
  private slots = NO_SLOTS;
  private shift = 31;
  private integers = 0;
  private others: Map<Value, number> | undefined = undefined;

  /** @param entries Keys and values in turn, where a key may at any time become `undefined`. */
  constructor(private readonly entries: readonly Value[]) {
    for (let i = 0; i < entries.length; i += 2) {
      if (isInteger(entries[i])) this.integers++;
      else if (entries[i] !== undefined) (this.others ??= new Map()).set(entries[i], i);
    }
    if (this.integers > 0) this.resize();
  }

  /** The position of a key, or -1. */
  find(key: Value): number {
    if (!isInteger(key)) return this.others?.get(key) ?? -1;
    const { slots, entries } = this;
    for (let i = Math.imul(key, MULTIPLIER) >>> this.shift; ; i = (i + 1) & (slots.length - 1)) {
      const position = slots[i] - 1;
      if (position < 0 || entries[position] === key) return position;
    }
  }

  /** For a key that has just been put in the entries. */
  add(key: Value, position: number): void {
    if (!isInteger(key)) (this.others ??= new Map()).set(key, position);
    else if (2 * ++this.integers >= this.slots.length) this.resize();
    else this.insert(key, position);
  }

  /** For a key that is being taken out of the entries. An integer needs none: its slot stays, and matches nothing. */
  delete(key: Value): void {
    this.others?.delete(key);
  }

  private insert(key: number, position: number): void {
    const { slots } = this;
    let i = Math.imul(key, MULTIPLIER) >>> this.shift;
    while (slots[i] !== 0) i = (i + 1) & (slots.length - 1);
    slots[i] = position + 1;
  }

  private resize(): void {
    const { entries } = this;
    // Each resize reads every entry, so it leaves room in proportion to those too.
    this.shift = Math.clz32(Math.max(4 * this.integers, entries.length >> 3));
    this.slots = new Int32Array(2 ** (32 - this.shift));
    for (let i = 0; i < entries.length; i += 2) {
      const key = entries[i];
      if (isInteger(key)) this.insert(key, i);
    }
  }
}
