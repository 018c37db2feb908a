/** The points and the registers that TrueType's instructions work on. Lengths are in 64ths of a pixel. */

import type { Point } from '../../math/geometry.ts';

export interface Vector {
  x: number;
  y: number;
}

/** A point of an outline. `x` and `y` are where the instructions have moved it. */
export interface HintedPoint extends Vector {
  readonly original: Vector;
  /** In the font's units. */
  readonly unscaled: Vector;
  readonly touched: { x: boolean; y: boolean };
}

export const X_AXIS: Point = { x: 1, y: 0 };
export const Y_AXIS: Point = { x: 0, y: 1 };

/** Rounds halves away from zero, as fixed-point arithmetic does. */
export const roundHalfOut = (value: number): number => (value < 0 ? -Math.round(-value) : Math.round(value)) + 0;

export function hintedPoint(x: number, y: number, scale: number): HintedPoint {
  const original = { x: roundHalfOut(x * scale), y: roundHalfOut(y * scale) };
  return { x: original.x, y: original.y, original, unscaled: { x, y }, touched: { x: false, y: false } };
}

/** A distance goes to the multiple of `period`, plus `phase`, that lies at most `threshold` above it. */
export interface Rounding {
  readonly period: number;
  readonly phase: number;
  readonly threshold: number;
}

export const TO_GRID: Rounding = { period: 64, phase: 0, threshold: 32 };

/** Decodes the argument of `SROUND` or `S45ROUND`. */
export function superRounding(code: number, grid: number): Rounding {
  const period = grid * [0.5, 1, 2, 1][(code >> 6) & 3];
  const threshold = code & 15 ? (((code & 15) - 4) * period) / 8 : period - 1;
  const phase = (period * ((code >> 4) & 3)) / 4;
  return { period: Math.floor(period), phase: Math.floor(phase), threshold: Math.floor(threshold) };
}

/** The registers that a font's `prep` program leaves for its glyphs. */
export interface Settings {
  minimumDistance: number;
  cutIn: number;
  singleWidth: number;
  singleWidthCutIn: number;
  deltaBase: number;
  deltaShift: number;
  autoFlip: boolean;
  /** Bit 0 turns the glyphs' instructions off, and bit 1 has them ignore these settings. */
  control: number;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  minimumDistance: 64,
  cutIn: 68,
  singleWidth: 0,
  singleWidthCutIn: 0,
  deltaBase: 9,
  deltaShift: 3,
  autoFlip: true,
  control: 0,
};

const dot = (a: Point, b: Point, axis: Point): number => roundHalfOut((a.x - b.x) * axis.x + (a.y - b.y) * axis.y);
const ORIGIN: Point = { x: 0, y: 0 };

/** The state of one run of a program. */
export class GraphicsState {
  projection = X_AXIS;
  dualProjection = X_AXIS;
  freedom = X_AXIS;
  rounding = TO_GRID;
  loop = 1;
  /** The three reference points. */
  readonly references = [0, 0, 0];
  /** The three zone pointers. */
  readonly zones: (readonly HintedPoint[])[];

  /**
   * @param contourEnds The index of each contour's last point.
   * @param scale From the font's units.
   */
  constructor(
    readonly settings: Settings,
    readonly glyph: readonly HintedPoint[],
    readonly contourEnds: readonly number[],
    readonly twilight: readonly HintedPoint[],
    readonly scale: number,
  ) {
    this.zones = [glyph, glyph, glyph];
  }

  /** Many fonts name points that they lack. Moving such a point does nothing. */
  point(zone: number, index: number): HintedPoint {
    return this.zones[zone][index] ?? hintedPoint(0, 0, 0);
  }

  reference(zone: number, which: number): HintedPoint {
    return this.point(zone, this.references[which]);
  }

  inTwilight(...zones: number[]): boolean {
    return zones.some((zone) => this.zones[zone] === this.twilight);
  }

  project(a: Point, b = ORIGIN): number {
    return dot(a, b, this.projection);
  }

  dualProject(a: Point, b = ORIGIN): number {
    return dot(a, b, this.dualProjection);
  }

  /** Between two points of the first two zones, before hinting. */
  originalDistance(a: HintedPoint, b: HintedPoint): number {
    if (this.inTwilight(0, 1)) return this.dualProject(a.original, b.original);
    return roundHalfOut(this.dualProject(a.unscaled, b.unscaled) * this.scale);
  }

  round(distance: number): number {
    const { period, phase, threshold } = this.rounding;
    const length = Math.floor((Math.abs(distance) - phase + threshold) / period) * period + phase;
    return (length < 0 ? phase : length) * (distance < 0 ? -1 : 1);
  }

  /** The step along the freedom vector that changes a projection by `distance`. */
  displacement(distance: number): Vector {
    const { freedom, projection } = this;
    const cosine = freedom.x * projection.x + freedom.y * projection.y;
    const length = Math.abs(cosine) < 1 / 16 ? distance : distance / cosine;
    return { x: roundHalfOut(length * freedom.x), y: roundHalfOut(length * freedom.y) };
  }

  shift(point: HintedPoint, by: Vector, touches = true): void {
    if (this.freedom.x !== 0) {
      point.x += by.x;
      point.touched.x ||= touches;
    }
    if (this.freedom.y !== 0) {
      point.y += by.y;
      point.touched.y ||= touches;
    }
  }

  move(point: HintedPoint, distance: number): void {
    this.shift(point, this.displacement(distance));
  }

  /** Puts a twilight point at a distance from `from`, both before and after hinting. */
  place(point: HintedPoint, from: Point, distance: number): void {
    point.x = point.original.x = from.x + roundHalfOut(distance * this.freedom.x);
    point.y = point.original.y = from.y + roundHalfOut(distance * this.freedom.y);
  }
}
