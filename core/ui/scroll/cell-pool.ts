import { Node } from '../../scene/node.ts';

/** A row of a table, which is used again for other rows. */
export class TableViewCell extends Node {
  /** The row that it shows; -1 while it waits to be used again. */
  index = -1;
}

/** The cells that a table has taken out of view. */
export class CellPool {
  private readonly cells: TableViewCell[] = [];
  private capacity = 0;

  put(cell: TableViewCell): void {
    cell.index = -1;
    if (!this.cells.includes(cell)) this.cells.push(cell.retain());
  }

  /** A cell that lives to the end of the frame, unless it gets an owner. */
  take(): TableViewCell | undefined {
    const cell = this.cells.at(0);
    if (cell) this.remove(cell.engine.pool.hold(cell));
    return cell;
  }

  remove(cell: TableViewCell): void {
    if (this.cells.includes(cell)) this.cells.splice(this.cells.indexOf(cell), 1)[0].release();
  }

  /** Keeps no more cells than were ever in view at once, so that a source that never takes any back leaks none. */
  trim(inView: number): void {
    this.capacity = Math.max(this.capacity, inView);
    this.dropAllBut(this.capacity);
  }

  dropAllBut(count: number): void {
    for (const cell of this.cells.splice(0, this.cells.length - count))
      cell.release('its table had no more use for it');
  }
}
