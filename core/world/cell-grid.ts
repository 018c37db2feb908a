import type { Point } from '../math/geometry.ts';

const MAX_CELLS = 2048 * 2048;
/** In cells. A line that passes this near a corner touches both cells beside it. */
const CORNER_TOLERANCE = 1e-9;

type GridType<G> = new (columns: number, rows: number, cellSize: number) => G;

/** Square cells that are open or blocked. Columns and rows count from 0 at the lower left; all outside is blocked. */
export class CellGrid {
  /** The distance in `open` from one row to the next. */
  readonly stride: number;
  /** 1 for an open cell. A blocked border runs around them, so that a neighbour's index is always valid. */
  readonly open: Uint8Array;

  /** Every cell starts open. @param cellSize In points. */
  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly cellSize = 1,
  ) {
    if (![columns, rows].every((count) => Number.isInteger(count) && count > 0) || columns * rows > MAX_CELLS) {
      throw new RangeError(`a grid has from 1 to ${MAX_CELLS} cells, not ${columns} by ${rows}`);
    }
    if (!(cellSize > 0 && cellSize < Infinity)) throw new RangeError(`a cell's size must be above 0, not ${cellSize}`);
    this.stride = columns + 2;
    this.open = new Uint8Array(this.stride * (rows + 2));
    for (let row = 0; row < rows; row++) this.open.fill(1, this.indexOf(0, row), this.indexOf(columns, row));
  }

  /** @param lines One character a cell, the top row first. @param blocked The characters that block. */
  static fromLines<G extends CellGrid>(this: GridType<G>, lines: readonly string[], blocked: string, cellSize = 1): G {
    const rows = lines.map((line) => Array.from(line));
    const blocks = new Set(blocked);
    const grid = new this(rows[0]?.length ?? 0, rows.length, cellSize);
    rows.forEach((marks, line) => {
      if (marks.length !== grid.columns) {
        throw new RangeError(`line ${line + 1} of the grid has ${marks.length} cells, and line 1 has ${grid.columns}`);
      }
      marks.forEach((mark, column) => grid.setOpen(column, grid.rows - 1 - line, !blocks.has(mark)));
    });
    return grid;
  }

  indexOf(column: number, row: number): number {
    return (row + 1) * this.stride + column + 1;
  }

  contains(column: number, row: number): boolean {
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows;
  }

  isOpen(column: number, row: number): boolean {
    return this.contains(column, row) && this.open[this.indexOf(column, row)] === 1;
  }

  setOpen(column: number, row: number, open: boolean): void {
    if (!this.contains(column, row)) {
      throw new RangeError(`cell ${column}, ${row} lies outside the grid (${this.columns} by ${this.rows})`);
    }
    this.open[this.indexOf(column, row)] = Number(open);
  }

  cellAt({ x, y }: Point): [column: number, row: number] {
    return [Math.floor(x / this.cellSize), Math.floor(y / this.cellSize)];
  }

  centerOf(column: number, row: number): Point {
    return { x: (column + 0.5) * this.cellSize, y: (row + 0.5) * this.cellSize };
  }

  isOpenAt(point: Point): boolean {
    return this.isOpen(...this.cellAt(point));
  }

  /** Whether a straight line touches open cells only. It may not slip between two cells that meet at a corner. */
  isClear(from: Point, to: Point): boolean {
    if (!this.isOpenAt(from) || !this.isOpenAt(to)) return false;
    let [column, row] = this.cellAt(from);
    const [lastColumn, lastRow] = this.cellAt(to);
    const [x, y] = [from.x / this.cellSize, from.y / this.cellSize];
    const [across, up] = [Math.sign(lastColumn - column), Math.sign(lastRow - row)];
    const [width, height] = [Math.abs(to.x / this.cellSize - x), Math.abs(to.y / this.cellSize - y)];
    while (column !== lastColumn || row !== lastRow) {
      // How far along the line, from 0 to 1, it crosses into the next column and the next row.
      const toColumn = column === lastColumn ? Infinity : Math.abs(column + Number(across > 0) - x) / width;
      const toRow = row === lastRow ? Infinity : Math.abs(row + Number(up > 0) - y) / height;
      const atCorner = Math.abs(toColumn - toRow) < CORNER_TOLERANCE;
      if (atCorner && !(this.isOpen(column + across, row) && this.isOpen(column, row + up))) return false;
      if (atCorner || toColumn < toRow) column += across;
      if (atCorner || toRow < toColumn) row += up;
      if (!this.isOpen(column, row)) return false;
    }
    return true;
  }

  /** The point itself if it is open, or else the centre of the nearest open cell that is within `reach` of it. */
  nearestOpen(point: Point, reach: number): Point | undefined {
    if (this.isOpenAt(point)) return point;
    const [left, bottom] = this.cellAt({ x: point.x - reach, y: point.y - reach });
    const [right, top] = this.cellAt({ x: point.x + reach, y: point.y + reach });
    let nearest: Point | undefined;
    for (let row = Math.max(bottom, 0); row <= Math.min(top, this.rows - 1); row++) {
      for (let column = Math.max(left, 0); column <= Math.min(right, this.columns - 1); column++) {
        const center = this.centerOf(column, row);
        const distance = Math.hypot(center.x - point.x, center.y - point.y);
        if (distance <= reach && this.isOpen(column, row)) [nearest, reach] = [center, distance];
      }
    }
    return nearest;
  }
}
