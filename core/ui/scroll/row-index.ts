/** Past this, a count is taken to be a mistake: every row has to be measured. */
export const MAX_ROWS = 10_000_000;

/** Where each row of a table starts, counted from the first row's start. */
export class RowIndex {
  /** One more than there are rows: the last is the total. */
  private starts = new Float64Array(1);

  get count(): number {
    return this.starts.length - 1;
  }

  get total(): number {
    return this.starts[this.count];
  }

  startOf(row: number): number {
    return this.starts[row];
  }

  lengthOf(row: number): number {
    return this.starts[row + 1] - this.starts[row];
  }

  /** Once `measure` gives `undefined`, it is not called again, and there are no more rows. */
  rebuild(count: number, measure: (row: number) => number | undefined): void {
    const starts = new Float64Array(count + 1);
    let row = 0;
    for (; row < count; row++) {
      const length = measure(row);
      if (length === undefined) break;
      starts[row + 1] = starts[row] + length;
    }
    this.starts = starts.subarray(0, row + 1);
  }

  insert(at: number, length: number): void {
    this.rebuild(this.count + 1, (row) => (row === at ? length : this.lengthOf(row < at ? row : row - 1)));
  }

  remove(at: number): void {
    this.rebuild(this.count - 1, (row) => this.lengthOf(row < at ? row : row + 1));
  }

  /**
   * The row at a distance: the first before the start, and `count` past the end. On the line between two rows, it is the
   * one that a binary search meets first, as in Cocos.
   */
  rowAt(distance: number): number {
    let [low, high] = [0, this.count - 1];
    while (low <= high) {
      const middle = (low + high) >>> 1;
      if (distance < this.starts[middle]) high = middle - 1;
      else if (distance > this.starts[middle + 1]) low = middle + 1;
      else return middle;
    }
    return low;
  }

  /** The rows from one distance to another, in order. Those of no length are left out. */
  rowsBetween(from: number, to: number): Set<number> {
    const [first, last] = [from, to].map((distance) => Math.min(this.rowAt(distance), this.count - 1));
    const rows = new Set<number>();
    for (let row = Math.max(0, first); row <= last; row++) if (this.lengthOf(row) > 0) rows.add(row);
    return rows;
  }
}
