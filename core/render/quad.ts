/** A sprite's quad is a corner, and the two sides that run across and up from it. */

import { POSITION_WORDS } from './quad-store.ts';

/** Whether, along one axis, any of it lies between `low` and `high`. With NaN, none does. */
export function reaches(corner: number, across: number, up: number, low: number, high: number): boolean {
  const centre = corner + (across + up) / 2;
  const reach = (Math.abs(across) + Math.abs(up)) / 2;
  return centre + reach > low && centre - reach < high;
}

/** As `reaches`, but not when it has no length along the axis. */
export function overlaps(corner: number, across: number, up: number, low: number, high: number): boolean {
  return reaches(corner, across, up, low, high) && (across !== 0 || up !== 0);
}

export function setCorners(
  positions: Float32Array,
  quad: number,
  x: number,
  y: number,
  acrossX: number,
  acrossY: number,
  upX: number,
  upY: number,
): void {
  const at = quad * POSITION_WORDS;
  positions[at] = x;
  positions[at + 1] = y;
  positions[at + 2] = x + acrossX;
  positions[at + 3] = y + acrossY;
  positions[at + 4] = x + acrossX + upX;
  positions[at + 5] = y + acrossY + upY;
  positions[at + 6] = x + upX;
  positions[at + 7] = y + upY;
}
