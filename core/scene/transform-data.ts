/**
 * The layout of a transform's numbers, which lie together in an array from an index `base`. As fields, each fraction
 * would be a heap object, and a render cache could not keep many transforms side by side.
 */

import type { Affine } from '../math/affine.ts';
import { RADIANS_PER_DEGREE } from '../math/geometry.ts';

export const X = 0;
export const Y = 1;
/** Belongs to the render cache that holds the position. A move sets it to 0. */
export const VERSION = 2;
/** These first three may be stored apart from the rest. */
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

export function updateMatrix(data: number[], base: number): void {
  const rotationX = data[base + ROTATION_X];
  const rotationY = data[base + ROTATION_Y];
  const radiansY = -rotationY * RADIANS_PER_DEGREE;
  const cos = radiansY === 0 ? 1 : Math.cos(radiansY);
  const sin = radiansY === 0 ? radiansY : Math.sin(radiansY);
  const a = cos * data[base + SCALE_X];
  const b = sin * data[base + SCALE_X];
  const c = (rotationX === rotationY ? -sin : Math.sin(rotationX * RADIANS_PER_DEGREE)) * data[base + SCALE_Y];
  const d = (rotationX === rotationY ? cos : Math.cos(rotationX * RADIANS_PER_DEGREE)) * data[base + SCALE_Y];
  const tanX = data[base + SKEW_X] && Math.tan(data[base + SKEW_X] * RADIANS_PER_DEGREE);
  const tanY = data[base + SKEW_Y] && Math.tan(data[base + SKEW_Y] * RADIANS_PER_DEGREE);
  data[base + A] = a + c * tanY;
  data[base + B] = b + d * tanY;
  data[base + C] = a * tanX + c;
  data[base + D] = b * tanX + d;
}

/** Sets `out` to this transform followed by `parent`'s. Its position is in `positions`, from `at`. */
export function computeWorld(
  data: number[],
  base: number,
  positions: number[],
  at: number,
  parent: Affine,
  out: Affine,
): Affine {
  if (Number.isNaN(data[base + A])) updateMatrix(data, base);
  const a = data[base + A];
  const b = data[base + B];
  const c = data[base + C];
  const d = data[base + D];
  const anchorX = data[base + ANCHOR_X] * data[base + WIDTH];
  const anchorY = data[base + ANCHOR_Y] * data[base + HEIGHT];
  let x = positions[at + X] - a * anchorX - c * anchorY;
  let y = positions[at + Y] - b * anchorX - d * anchorY;
  if (data[base + IGNORES_ANCHOR] === 1) {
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
