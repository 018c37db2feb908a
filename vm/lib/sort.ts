/**
 * Quicksort on the median of three, comparing and swapping in the order Lua 5.1 does. The sort is not stable, and games
 * show its order for equal elements in every ranking and bag.
 */
export function sortAsLua<T>(items: T[], less: (a: T, b: T) => boolean): void {
  function swap(i: number, j: number): void {
    const item = items[i];
    items[i] = items[j];
    items[j] = item;
  }

  /** Splits the range around the pivot at `high - 1`, and returns where the pivot ends up. */
  function partition(low: number, high: number): number {
    const pivot = items[high - 1];
    let i = low;
    let j = high - 1;
    for (;;) {
      while (less(items[++i], pivot)) if (i >= high) throw new Error('invalid order function for sorting');
      while (less(pivot, items[--j])) if (j <= low) throw new Error('invalid order function for sorting');
      if (j < i) break;
      swap(i, j);
    }
    swap(high - 1, i);
    return i;
  }

  function sort(low: number, high: number): void {
    while (low < high) {
      if (less(items[high], items[low])) swap(low, high);
      if (high - low === 1) return;
      const middle = (low + high) >> 1;
      if (less(items[middle], items[low])) swap(middle, low);
      else if (less(items[high], items[middle])) swap(middle, high);
      if (high - low === 2) return;
      swap(middle, high - 1);
      const split = partition(low, high);
      // Recursing into the smaller side bounds the depth.
      if (split - low < high - split) {
        sort(low, split - 1);
        low = split + 1;
      } else {
        sort(split + 1, high);
        high = split - 1;
      }
    }
  }

  sort(0, items.length - 1);
}
