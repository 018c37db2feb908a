/** The items that share each key. Those without a key are left out. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K | undefined): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Pairs the items of two versions in steps, each of which takes from what the earlier ones left. */
export class Matching<T> {
  /** From old to new. */
  readonly pairs = new Map<T, T>();
  readonly oldsLeft: Set<T>;
  readonly newsLeft: Set<T>;

  constructor(
    readonly olds: readonly T[],
    readonly news: readonly T[],
  ) {
    [this.oldsLeft, this.newsLeft] = [new Set(olds), new Set(news)];
  }

  get isDone(): boolean {
    return this.oldsLeft.size === 0 || this.newsLeft.size === 0;
  }

  /** It does nothing if either is taken. */
  pair(old: T, next: T): void {
    if (!this.oldsLeft.has(old) || !this.newsLeft.has(next)) return;
    this.pairs.set(old, next);
    this.oldsLeft.delete(old);
    this.newsLeft.delete(next);
  }

  /** Pairs those that are left and have equal keys, in their order. */
  byEqual(keyOf: (item: T) => unknown): void {
    if (this.isDone) return;
    const waiting = groupBy([...this.newsLeft].reverse(), keyOf);
    for (const old of this.oldsLeft) {
      const next = waiting.get(keyOf(old))?.pop();
      if (next !== undefined) this.pair(old, next);
    }
  }

  /** Pairs two whose key no other item has, taken or not. */
  byUnique(keyOf: (item: T) => unknown, accepts: (old: T, next: T) => boolean = () => true): void {
    if (this.isDone) return;
    const news = groupBy(this.news, keyOf);
    for (const [key, [old, ...others]] of groupBy(this.olds, keyOf)) {
      const found = news.get(key);
      if (others.length > 0 || found?.length !== 1 || !this.oldsLeft.has(old)) continue;
      if (accepts(old, found[0])) this.pair(old, found[0]);
    }
  }
}
