/** The shapes that both grid actions and scene transitions give a grid. Each `time` runs from 0 to 1. */

import type { Size } from '../math/geometry.ts';
import type { Random } from '../math/random.ts';
import type { Grid, MoveVertex } from './grid.ts';

export const hideTile: MoveVertex = (vertex) => {
  vertex.x = vertex.y = vertex.z = 0;
};

/** The order in which tiles are counted: up each column, from the left. */
export const tileIndex = ({ rows }: Grid, column: number, row: number): number => column * rows + row;

/** The numbers from 0 up to the number of tiles, in a random order. */
export function shuffledTiles({ columns, rows }: Grid, random: Random): Uint32Array {
  const order = new Uint32Array(columns * rows);
  for (let next = 0; next < order.length; next++) {
    const other = Math.floor(random.next() * (next + 1));
    order[next] = order[other];
    order[other] = next;
  }
  return order;
}

/** @param turns For each tile, how many go off before it. */
export function turnOffTiles(grid: Grid, turns: Uint32Array, time: number): void {
  const count = Math.trunc(time * turns.length);
  grid.deform((vertex, column, row, corner) => {
    if (turns[tileIndex(grid, column, row)] < count) hideTile(vertex, column, row, corner);
  });
}

/** How tiles shrink away, as a wave passes over them. */
export interface TileFade {
  /** Whether they narrow, as well as flatten. */
  readonly narrows: boolean;
  /** The size of a tile, where 1 or more is whole. */
  sizeOf(grid: Size, column: number, row: number, time: number): number;
}

const ratio = (ahead: number, behind: number): number => (behind === 0 ? 1 : (ahead / behind) ** 6);

/** By Cocos's names for where the wave goes. */
export const TILE_FADES = {
  TR: { narrows: true, sizeOf: ({ width, height }, column, row, time) => ratio(column + row, (width + height) * time) },
  BL: {
    narrows: true,
    sizeOf: ({ width, height }, column, row, time) => ratio((width + height) * (1 - time), column + row),
  },
  Up: { narrows: false, sizeOf: ({ height }, _, row, time) => ratio(row, height * time) },
  Down: { narrows: false, sizeOf: ({ height }, _, row, time) => ratio(height * (1 - time), row || 0.1) },
} as const satisfies Record<string, TileFade>;

export function shrinkTile(
  { step }: Grid,
  { narrows }: TileFade,
  sizeOf: (column: number, row: number) => number,
): MoveVertex {
  return (vertex, column, row, corner) => {
    const size = sizeOf(column, row);
    if (size === 0) return hideTile(vertex, column, row, corner);
    const inset = (1 - Math.min(size, 1)) / 2;
    if (narrows) vertex.x += (corner & 1 ? -inset : inset) * step.x;
    vertex.y += (corner & 2 ? -inset : inset) * step.y;
  };
}

export function fadeTiles(grid: Grid, fade: TileFade, time: number): void {
  grid.deform(shrinkTile(grid, fade, (column, row) => fade.sizeOf(grid.size, column, row, time)));
}

/** Rows slide off the screen along x, or columns along y, each the opposite way to its neighbours. */
export function splitTiles(grid: Grid, axis: 'x' | 'y', { width, height }: Size, time: number): void {
  const distance = time * (axis === 'x' ? width : height);
  grid.deform((vertex, column, row) => (vertex[axis] += (column + row) % 2 ? distance : -distance));
}

/** The page is wrapped on a cone whose tip is below its spine, and then turned about the spine. */
export function turnPage(grid: Grid, time: number): void {
  const tip = -100 - 500 * Math.max(0, time - 0.25) ** 2;
  const opening = Math.sqrt(Math.max(0, time));
  const halfAngle = (Math.PI / 2) * Math.max(opening, 1 - opening);
  const [slope, rise] = [Math.sin(halfAngle), Math.cos(halfAngle)];
  const [turnSine, turnCosine] = [-Math.sin(Math.PI * time), Math.cos(Math.PI * time)];
  const spine = grid.rect.x;
  grid.deform((vertex) => {
    const fromTip = Math.hypot(vertex.x - spine, vertex.y - tip);
    const radius = fromTip * slope;
    const around = Math.asin((vertex.x - spine) / fromTip) / slope;
    const lift = radius * (1 - Math.cos(around));
    const x = lift * rise * turnSine + (around <= Math.PI ? radius * Math.sin(around) : 0) * turnCosine;
    vertex.x = spine + x;
    vertex.y = fromTip + tip - lift * slope;
    // Cocos flattens it, so that the perspective stays mild.
    vertex.z = Math.max(0.5, (lift * rise * turnCosine - x * turnSine) / 7);
  });
}
