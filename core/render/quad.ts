/** A sprite's quad is a corner, and the two sides that run across and up from it. */

import { POSITION_WORDS } from './quad-store.ts';

/** Whether, along one axis, it has any length and reaches between `low` and `high`. With NaN, it does not. */
export function overlaps(corner: number, across: number, up: number, low: number, high: number): boolean {
  const centre = corner + (across + up) / 2;
  const reach = (Math.abs(across) + Math.abs(up)) / 2;
  return centre + reach > low && centre - reach < high && reach > 0;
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
