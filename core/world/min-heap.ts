/** A binary heap of whole numbers, the one with the least key first. It keeps its memory when it is cleared. */
export class MinHeap {
  size = 0;
  private items = new Int32Array(256);
  private keys = new Float64Array(256);

  push(item: number, key: number): void {
    if (this.size === this.items.length) this.grow();
    const { items, keys } = this;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (keys[parent] <= key) break;
      items[at] = items[parent];
      keys[at] = keys[parent];
      at = parent;
    }
    items[at] = item;
    keys[at] = key;
  }

  /** The heap must not be empty. */
  pop(): number {
    const { items, keys } = this;
    const least = items[0];
    const size = --this.size;
    const key = keys[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      items[at] = items[child];
      keys[at] = keys[child];
      at = child;
    }
    items[at] = items[size];
    keys[at] = key;
    return least;
  }

  private grow(): void {
    const [items, keys] = [new Int32Array(2 * this.size), new Float64Array(2 * this.size)];
    items.set(this.items);
    keys.set(this.keys);
    [this.items, this.keys] = [items, keys];
  }
}
