/**
 * The numbers that place a box, which lie together in an array from an index `base`. As fields, each fraction would be an
 * object of its own, and the boxes of a crowd could not lie side by side.
 */

import type { Affine } from '../math/affine.ts';
import { RADIANS_PER_DEGREE } from '../math/geometry.ts';

export const X = 0;
export const Y = 1;
/** For whoever keeps the position. A move sets it to 0. */
export const VERSION = 2;
/** These three may lie apart from the rest. */
export const POSITION_LENGTH = 3;
export const WIDTH = 3;
export const HEIGHT = 4;
export const ANCHOR_X = 5;
export const ANCHOR_Y = 6;
/** 1 or 0. */
export const IGNORES_ANCHOR = 7;
/** Scale, rotation and skew as a matrix. `A` is NaN until it is next needed. */
export const A = 8;
export const B = 9;
export const C = 10;
export const D = 11;
export const SCALE_X = 12;
export const SCALE_Y = 13;
export const ROTATION_X = 14;
export const ROTATION_Y = 15;
export const SKEW_X = 16;
export const SKEW_Y = 17;
export const TRANSFORM_LENGTH = 18;

export function newTransformData(): number[] {
  return [0, 0, 0, 0, 0, 0, 0, 0, NaN, 0, 0, 1, 1, 1, 0, 0, 0, 0];
}

export function updateMatrix(numbers: number[], base: number): void {
  const turnX = numbers[base + ROTATION_X];
  const turnY = numbers[base + ROTATION_Y];
  const radiansY = -turnY * RADIANS_PER_DEGREE;
  const cos = radiansY === 0 ? 1 : Math.cos(radiansY);
  const sin = radiansY === 0 ? radiansY : Math.sin(radiansY);
  const a = cos * numbers[base + SCALE_X];
  const b = sin * numbers[base + SCALE_X];
  const c = (turnX === turnY ? -sin : Math.sin(turnX * RADIANS_PER_DEGREE)) * numbers[base + SCALE_Y];
  const d = (turnX === turnY ? cos : Math.cos(turnX * RADIANS_PER_DEGREE)) * numbers[base + SCALE_Y];
  const tanX = numbers[base + SKEW_X] && Math.tan(numbers[base + SKEW_X] * RADIANS_PER_DEGREE);
  const tanY = numbers[base + SKEW_Y] && Math.tan(numbers[base + SKEW_Y] * RADIANS_PER_DEGREE);
  numbers[base + A] = a + c * tanY;
  numbers[base + B] = b + d * tanY;
  numbers[base + C] = a * tanX + c;
  numbers[base + D] = b * tanX + d;
}

/** Sets `out` to the box's transform followed by `parent`'s. Its position is in `positions`, from `at`. */
export function computeWorld(
  numbers: number[],
  base: number,
  positions: number[],
  at: number,
  parent: Affine,
  out: Affine,
): Affine {
  if (Number.isNaN(numbers[base + A])) updateMatrix(numbers, base);
  const a = numbers[base + A];
  const b = numbers[base + B];
  const c = numbers[base + C];
  const d = numbers[base + D];
  const anchorX = numbers[base + ANCHOR_X] * numbers[base + WIDTH];
  const anchorY = numbers[base + ANCHOR_Y] * numbers[base + HEIGHT];
  let x = positions[at + X] - a * anchorX - c * anchorY;
  let y = positions[at + Y] - b * anchorX - d * anchorY;
  if (numbers[base + IGNORES_ANCHOR] === 1) {
    x += anchorX;
    y += anchorY;
  }
  const { a: pa, b: pb, c: pc, d: pd } = parent;
  out.tx = pa * x + pc * y + parent.tx;
  out.ty = pb * x + pd * y + parent.ty;
  out.a = pa * a + pc * b;
  out.b = pb * a + pd * b;
  out.c = pa * c + pc * d;
  out.d = pb * c + pd * d;
  return out;
}
