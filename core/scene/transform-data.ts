/** The layout of a transform's numbers in an array. As fields, each fraction would be a heap object. */

import type { Affine } from '../math/affine.ts';
import { RADIANS_PER_DEGREE } from '../math/geometry.ts';

export const X = 0;
export const Y = 1;
export const WIDTH = 2;
export const HEIGHT = 3;
export const ANCHOR_X = 4;
export const ANCHOR_Y = 5;
/** 1 or 0. */
export const IGNORES_ANCHOR = 6;
/** Scale, rotation and skew as a matrix. `A` is NaN until it is next needed. */
export const A = 7;
export const B = 8;
export const C = 9;
export const D = 10;
export const SCALE_X = 11;
export const SCALE_Y = 12;
export const ROTATION_X = 13;
export const ROTATION_Y = 14;
export const SKEW_X = 15;
export const SKEW_Y = 16;

export function newTransformData(): number[] {
  return [0, 0, 0, 0, 0, 0, 0, NaN, 0, 0, 1, 1, 1, 0, 0, 0, 0];
}

export function updateMatrix(data: number[]): void {
  const rotationX = data[ROTATION_X];
  const rotationY = data[ROTATION_Y];
  const radiansY = -rotationY * RADIANS_PER_DEGREE;
  const cos = radiansY === 0 ? 1 : Math.cos(radiansY);
  const sin = radiansY === 0 ? radiansY : Math.sin(radiansY);
  const a = cos * data[SCALE_X];
  const b = sin * data[SCALE_X];
  const c = (rotationX === rotationY ? -sin : Math.sin(rotationX * RADIANS_PER_DEGREE)) * data[SCALE_Y];
  const d = (rotationX === rotationY ? cos : Math.cos(rotationX * RADIANS_PER_DEGREE)) * data[SCALE_Y];
  const tanX = data[SKEW_X] && Math.tan(data[SKEW_X] * RADIANS_PER_DEGREE);
  const tanY = data[SKEW_Y] && Math.tan(data[SKEW_Y] * RADIANS_PER_DEGREE);
  data[A] = a + c * tanY;
  data[B] = b + d * tanY;
  data[C] = a * tanX + c;
  data[D] = b * tanX + d;
}

/** Sets `out` to this transform followed by `parent`'s. */
export function computeWorld(data: number[], parent: Affine, out: Affine): Affine {
  if (Number.isNaN(data[A])) updateMatrix(data);
  const a = data[A];
  const b = data[B];
  const c = data[C];
  const d = data[D];
  const anchorX = data[ANCHOR_X] * data[WIDTH];
  const anchorY = data[ANCHOR_Y] * data[HEIGHT];
  let x = data[X] - a * anchorX - c * anchorY;
  let y = data[Y] - b * anchorX - d * anchorY;
  if (data[IGNORES_ANCHOR] === 1) {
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
