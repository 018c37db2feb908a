/** How many items a list may have before it first drops those that have gone. */
const MIN_COMPACTION = 256;

/** Lists objects without keeping them alive. */
export class WeakList<T extends object> {
  private references: WeakRef<T>[] = [];
  private compactAt = MIN_COMPACTION;

  /** @param isAlive An item that fails it is dropped for good. */
  constructor(private readonly isAlive: (item: T) => boolean) {}

  add(item: T): void {
    if (this.references.push(new WeakRef(item)) >= this.compactAt) this.items();
  }

  items(): T[] {
    const items: T[] = [];
    this.references = this.references.filter((reference) => {
      const item = reference.deref();
      return item && this.isAlive(item) && items.push(item);
    });
    this.compactAt = MIN_COMPACTION + 2 * items.length;
    return items;
  }
}
