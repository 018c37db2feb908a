import type { Engine } from '../engine.ts';
import type { Point, Rect, Size } from '../math/geometry.ts';
import { CollectedRef } from '../ref.ts';

const MAX_CELLS = 65_536;

/** A point of the world, and how far it stands out of the screen. */
export interface Vertex {
  x: number;
  y: number;
  z: number;
}

/**
 * Changes a vertex, which it is given as it was before any effect.
 * @param corner Of a tile: 1 is set on the right, and 2 at the top.
 */
export type MoveVertex = (vertex: Vertex, column: number, row: number, corner: number) => void;

/** The whole numbers of columns and rows. */
export function checkGridSize({ width, height }: Size): Size {
  const size = { width: Math.trunc(width), height: Math.trunc(height) };
  if (size.width >= 1 && size.height >= 1 && size.width * size.height <= MAX_CELLS) return size;
  throw new RangeError(`a grid has from 1 to ${MAX_CELLS} cells, not ${width}x${height}`);
}

/**
 * What a grid covers. Without a rectangle, or for one that is all zero, it is the screen with each side rounded up to a
 * power of two, as in Cocos: games chose their numbers of cells by how that looks.
 */
export function areaOf({ view }: Engine, rect?: Rect): Rect {
  if (rect && (rect.x || rect.y || rect.width || rect.height)) return rect;
  const { designSize, contentScale } = view;
  const roundUp = (points: number): number => 2 ** Math.ceil(Math.log2(points * contentScale)) / contentScale;
  return { x: 0, y: 0, width: roundUp(designSize.width), height: roundUp(designSize.height) };
}

/** Cuts a part of the screen into cells that share their corners, so that moving those bends the picture. */
export class Grid extends CollectedRef {
  active = false;
  /** How many more grid actions go on from its present shape, in place of a new grid. */
  reuseCount = 0;
  /** Whether nearer cells hide those behind them. Otherwise later ones do. */
  sortsByDepth = false;
  // These four take effect at the next `build`.
  size: Size;
  rect: Rect;
  step: Point;
  flipped = false;

  columns = 0;
  rows = 0;
  /** An x, a y and a z for each vertex: where it is drawn, where effects start from, and what it shows. */
  vertices = new Float32Array(0);
  original = this.vertices;
  sources = this.vertices;
  private readonly vertex: Vertex = { x: 0, y: 0, z: 0 };

  constructor(size: Size, rect: Rect) {
    super();
    this.size = checkGridSize(size);
    this.rect = rect;
    this.step = { x: rect.width / this.size.width, y: rect.height / this.size.height };
    this.build();
  }

  /** Puts every vertex where its part of the picture is. */
  build(): void {
    const { rect, step } = this;
    ({ width: this.columns, height: this.rows } = this.size);
    this.sources = new Float32Array(this.offsetOf(this.columns - 1, this.rows - 1, 3) + 3);
    for (let column = 0; column < this.columns; column++) {
      for (let row = 0; row < this.rows; row++) {
        for (let corner = 0; corner < 4; corner++) {
          const at = this.offsetOf(column, row, corner);
          this.sources[at] = rect.x + (column + (corner & 1)) * step.x;
          this.sources[at + 1] = rect.y + (row + (corner >> 1)) * step.y;
        }
      }
    }
    [this.vertices, this.original] = [this.sources.slice(), this.sources.slice()];
  }

  /** Makes its present shape the one that effects start from. */
  reuse(): void {
    if (this.reuseCount <= 0) return;
    this.original.set(this.vertices);
    this.reuseCount--;
  }

  /** Where a cell's corner is in the arrays. */
  offsetOf(column: number, row: number, corner: number): number {
    return 3 * ((column + (corner & 1)) * (this.rows + 1) + row + (corner >> 1));
  }

  deform(move: MoveVertex): void {
    for (let column = 0; column <= this.columns; column++) {
      for (let row = 0; row <= this.rows; row++) this.moveCorner(column, row, 0, move);
    }
  }

  protected moveCorner(column: number, row: number, corner: number, move: MoveVertex): void {
    const { original, vertices, vertex } = this;
    const at = this.offsetOf(column, row, corner);
    vertex.x = original[at];
    vertex.y = original[at + 1];
    vertex.z = original[at + 2];
    move(vertex, column, row, corner);
    vertices[at] = vertex.x;
    vertices[at + 1] = vertex.y;
    vertices[at + 2] = vertex.z;
  }
}

/** Cocos's name for a grid whose cells stay joined. */
export class Grid3D extends Grid {}

/** A grid whose cells are tiles, each with corners of its own. */
export class TiledGrid extends Grid {
  override offsetOf(column: number, row: number, corner: number): number {
    return 3 * (4 * (column * this.rows + row) + corner);
  }

  override deform(move: MoveVertex): void {
    for (let column = 0; column < this.columns; column++) {
      for (let row = 0; row < this.rows; row++) this.moveTile(column, row, move);
    }
  }

  moveTile(column: number, row: number, move: MoveVertex): void {
    if (!(column >= 0 && column < this.columns && row >= 0 && row < this.rows)) {
      throw new RangeError(`a grid of ${this.columns}x${this.rows} has no tile at ${column}, ${row}`);
    }
    for (let corner = 0; corner < 4; corner++) this.moveCorner(column, row, corner, move);
  }
}
