/** Where the cells of a layer lie, by Cocos's formulas. Columns count from the left, and rows from the top. */

import { Affine } from '../math/affine.ts';
import type { Point, Rect, Size } from '../math/geometry.ts';

/** In the order of Cocos's numbers. */
export const ORIENTATIONS = ['orthogonal', 'hexagonal', 'isometric', 'staggered'] as const;

/** Its lengths are in pixels; those that the functions here take and give are in points. */
export interface TileGrid {
  readonly orientation: (typeof ORIENTATIONS)[number];
  readonly columns: number;
  readonly rows: number;
  readonly tileSize: Size;
  readonly staggerAxis: 'x' | 'y';
  readonly staggerIndex: 'odd' | 'even';
  readonly hexSide: number;
  /** Pixels to a point. */
  readonly scale: number;
}

/** The first and last columns and rows of a block of cells. */
export interface CellRange {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

function cellSize({ tileSize, hexSide, scale }: TileGrid): [width: number, height: number, side: number] {
  return [tileSize.width / scale, tileSize.height / scale, hexSide / scale];
}

function hasHexColumns({ orientation, staggerAxis }: TileGrid): boolean {
  return orientation === 'hexagonal' && staggerAxis === 'x';
}

/** 1 or 0. As in Cocos, no negative number is odd. */
const isOdd = (index: number): number => (index > 0 ? index & 1 : 0);

/** Places cells by their lower left corners. */
export class CellLayout {
  /** From a column and a row to a point, but for the shift of every other column or row. */
  private readonly steps = new Affine();
  private readonly inverse: Affine;
  private readonly oddRowShift: number = 0;
  private readonly oddColumnShift: number = 0;
  /** Hexagons in columns are drawn in two rounds, the higher half of a row first. This is its first column. */
  readonly higherColumn: number | undefined;

  /** @param tileOffset In pixels, with y down. As in Cocos, it moves only hexagons. */
  constructor(
    readonly grid: TileGrid,
    tileOffset: Point,
  ) {
    const { orientation, columns, rows, scale } = grid;
    const [width, height, side] = cellSize(grid);
    const sign = grid.staggerIndex === 'odd' ? 1 : -1;
    const setSteps = (across: number, down: number): Affine =>
      this.steps.set(across, 0, 0, -down, 0, (rows - 1) * down);
    if (orientation === 'orthogonal') {
      setSteps(width, height);
    } else if (orientation === 'isometric') {
      this.steps.set(width / 2, -height / 2, -width / 2, -height / 2, (width / 2) * (columns - 1), height * (rows - 1));
    } else if (orientation === 'staggered') {
      setSteps(width, height / 2);
      this.oddRowShift = width / 2;
    } else if (hasHexColumns(grid)) {
      setSteps((width + side) / 2, height);
      this.oddColumnShift = (-sign * height) / 2;
    } else {
      setSteps(width, (height + side) / 2);
      this.oddRowShift = (sign * width) / 2;
    }
    if (orientation === 'hexagonal') {
      this.steps.tx += tileOffset.x / scale;
      this.steps.ty -= tileOffset.y / scale;
    }
    this.inverse = this.steps.inverse();
    this.higherColumn = hasHexColumns(grid) ? Number(sign < 0) : undefined;
  }

  x(column: number, row: number): number {
    const { a, c, tx } = this.steps;
    return a * column + c * row + tx + isOdd(row) * this.oddRowShift;
  }

  y(column: number, row: number): number {
    const { b, d, ty } = this.steps;
    return b * column + d * row + ty + isOdd(column) * this.oddColumnShift;
  }

  /** A cell's place in the order of drawing. */
  order(column: number, row: number): number {
    const { columns } = this.grid;
    const higher = this.higherColumn;
    if (higher === undefined) return row * columns + column;
    return row * columns + (column >> 1) + ((column & 1) === higher ? 0 : (columns + 1 - higher) >> 1);
  }

  /** A range that includes every cell whose corner is in the rectangle. It is empty, or NaN, when there is none. */
  cellsIn(rect: Rect): CellRange {
    const { x, y, width, height } = this.inverse.bounds(rect);
    // Rounding outwards covers the half cell by which a column or a row may be shifted.
    return {
      left: Math.max(0, Math.floor(x)),
      right: Math.min(this.grid.columns - 1, Math.ceil(x + width)),
      top: Math.max(0, Math.floor(y)),
      bottom: Math.min(this.grid.rows - 1, Math.ceil(y + height)),
    };
  }
}

/** How far a column and a row move an object, in Tiled's pixels. */
export function objectUnits(grid: TileGrid): Size {
  const { orientation, staggerAxis, hexSide, tileSize } = grid;
  const { width, height } = tileSize;
  if (orientation === 'orthogonal') return tileSize;
  if (orientation === 'isometric') return { width: height, height };
  return staggerAxis === 'x' ? { width: (width + hexSide) / 2, height } : { width, height: (height + hexSide) / 2 };
}

export function layerSize(grid: TileGrid): Size {
  const { columns, rows } = grid;
  const [width, height, side] = cellSize(grid);
  const packed = (count: number, length: number): number => (length + side) * (count >> 1) + length * (count % 2);
  if (grid.orientation !== 'hexagonal') return { width: columns * width, height: rows * height };
  if (hasHexColumns(grid)) return { width: packed(columns, width), height: height * (rows + 0.5) };
  return { width: width * (columns + 0.5), height: packed(rows, height) };
}

/** Where a layer goes in its map, from its offset in cells. */
export function layerPosition(grid: TileGrid, { x, y }: Point): Point {
  const [width, height, side] = cellSize(grid);
  const down = 0 - y;
  switch (grid.orientation) {
    case 'orthogonal':
      return { x: x * width, y: down * height };
    case 'isometric':
      return { x: (width / 2) * (x - y), y: (height / 2) * (down - x) };
    case 'staggered':
      return { x: (x + (y & 1) / 2) * width, y: (down * height) / 2 };
    default:
      return hasHexColumns(grid)
        ? { x: (x * (width + side)) / 2, y: (down + Number(grid.staggerIndex === 'odd') / 2) * height }
        : { x: (x + Number(grid.staggerIndex === 'even') / 2) * width, y: down * (height - (width - side) / 2) };
  }
}
