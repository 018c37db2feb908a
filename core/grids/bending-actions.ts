/** The grid actions that bend a picture. Lengths are in points of the screen. */

import type { Engine } from '../engine.ts';
import type { Point } from '../math/geometry.ts';
import type { Random } from '../math/random.ts';
import { Grid3DAction } from './grid-action.ts';
import type { Grid, MoveVertex } from './grid.ts';
import { turnPage } from './shapes.ts';

export interface Wave {
  /** How many pass in the whole action. */
  waves: number;
  amplitude: number;
}

export interface Shake {
  range: number;
  shakesZ: boolean;
}

/** How far a wave's phase changes from one point to the next, in radians. */
export const WAVE_NUMBER = 0.01;

/** The height of an action's wave at a time, by the phase of a place. */
export function waveOf(
  { settings, amplitudeRate }: { settings: Wave; amplitudeRate: number },
  time: number,
): (phase: number) => number {
  return (phase) => Math.sin(2 * Math.PI * settings.waves * time + phase) * settings.amplitude * amplitudeRate;
}

export function shake({ range, shakesZ }: Shake, random: Random): MoveVertex {
  const offset = (): number => Math.floor(random.between(-range, range));
  return (vertex) => {
    vertex.x += offset();
    vertex.y += offset();
    if (shakesZ) vertex.z += offset();
  };
}

export class Shaky3D extends Grid3DAction<Shake> {
  protected shape(grid: Grid, _: number, { random }: Engine): void {
    grid.deform(shake(this.settings, random));
  }
}

export class Waves3D extends Grid3DAction<Wave> {
  protected shape(grid: Grid, time: number): void {
    const wave = waveOf(this, time);
    grid.deform((vertex) => (vertex.z += wave((vertex.x + vertex.y) * WAVE_NUMBER)));
  }
}

export class Waves extends Grid3DAction<Wave & { horizontal: boolean; vertical: boolean }> {
  protected shape(grid: Grid, time: number): void {
    const wave = waveOf(this, time);
    grid.deform((vertex) => {
      if (this.settings.vertical) vertex.x += wave(vertex.y * WAVE_NUMBER);
      if (this.settings.horizontal) vertex.y += wave(vertex.x * WAVE_NUMBER);
    });
  }
}

/** The edges stay where they are. */
export class Liquid extends Grid3DAction<Wave> {
  protected shape(grid: Grid, time: number): void {
    const wave = waveOf(this, time);
    grid.deform((vertex, column, row) => {
      if (column % grid.columns === 0 || row % grid.rows === 0) return;
      vertex.x += wave(vertex.x * WAVE_NUMBER);
      vertex.y += wave(vertex.y * WAVE_NUMBER);
    });
  }
}

export class Ripple3D extends Grid3DAction<Wave & { position: Point; radius: number }> {
  protected shape(grid: Grid, time: number): void {
    const [wave, { position, radius }] = [waveOf(this, time), this.settings];
    grid.deform((vertex) => {
      const inside = radius - Math.hypot(vertex.x - position.x, vertex.y - position.y);
      if (inside > 0) vertex.z += wave(inside / 10) * (inside / radius) ** 2;
    });
  }
}

export class Lens3D extends Grid3DAction<{ position: Point; radius: number; strength?: number; concave?: boolean }> {
  get strength(): number {
    return this.settings.strength ?? 0.7;
  }
  set strength(strength: number) {
    this.settings.strength = strength;
  }

  protected shape(grid: Grid): void {
    const { strength } = this;
    const { position, radius, concave } = this.settings;
    grid.deform((vertex) => {
      const distance = Math.hypot(vertex.x - position.x, vertex.y - position.y);
      // As in Cocos, a vertex at the very centre stays flat.
      if (distance === 0 || distance >= radius) return;
      vertex.z += (concave ? -strength : strength) * radius * (1 - distance / radius) ** strength;
    });
  }
}

/** Each vertex turns about a point, the more the further it is from the middle of the grid. */
export class Twirl extends Grid3DAction<Wave & { position: Point }> {
  protected shape(grid: Grid, time: number): void {
    const [twist, { position }] = [-waveOf(this, time)(0) / 10, this.settings];
    grid.deform((vertex, column, row) => {
      const angle = twist * Math.hypot(column - grid.columns / 2, row - grid.rows / 2);
      const [x, y] = [vertex.x - position.x, vertex.y - position.y];
      vertex.x = position.x + x * Math.cos(angle) + y * Math.sin(angle);
      vertex.y = position.y + y * Math.cos(angle) - x * Math.sin(angle);
    });
  }
}

/** Turns a grid of one cell over. */
export class FlipX3D extends Grid3DAction {
  protected shape(grid: Grid, time: number): void {
    this.flip(grid, 'x', time);
  }

  protected flip(grid: Grid, axis: 'x' | 'y', time: number): void {
    const [first, last] = [0, 3].map((corner) => grid.original[grid.offsetOf(0, 0, corner) + Number(axis === 'y')]);
    const length = Math.max(first, last);
    const shift = length * (1 - Math.cos((Math.PI * time) / 2));
    const depth = Math.abs(Math.floor((length * Math.sin(Math.PI * time)) / 4));
    // A grid that is reused may have been turned over already.
    const lowSide = last > first ? 0 : 1;
    grid.deform((vertex, column, row) => {
      const isLow = (axis === 'x' ? column : row) === lowSide;
      vertex[axis] = isLow ? shift : vertex[axis] - shift;
      vertex.z += isLow ? depth : -depth;
    });
  }
}

export class FlipY3D extends FlipX3D {
  protected override shape(grid: Grid, time: number): void {
    this.flip(grid, 'y', time);
  }
}

export class PageTurn3D extends Grid3DAction {
  override newGrid(): Grid {
    return Object.assign(super.newGrid(), { sortsByDepth: true });
  }

  protected shape(grid: Grid, time: number): void {
    turnPage(grid, time);
  }
}
