/** Brings the keys of older formats to the form of the newest. */

import { FrameData } from './data.ts';

/** Gives frames to keys that have only durations, and repeats the last key at the end. */
export function layOutKeys(keys: FrameData[], durations: readonly number[]): void {
  if (keys.length === 0) return;
  keys.push(new FrameData().copy(keys[keys.length - 1]));
  for (let i = 1; i < keys.length; i++) keys[i].frame = keys[i - 1].frame + Math.max(0, durations[i - 1]);
}

/** The angle that is `from` or one turn away from it, and so within half a turn of `to`. */
export function nearestTurn(from: number, to: number): number {
  return Math.abs(to - from) > Math.PI ? from + Math.sign(to - from) * 2 * Math.PI : from;
}

/** Makes each step take the short way, in a format whose angles stay within one turn. */
export function unwrapAngles(keys: readonly FrameData[]): void {
  for (let i = keys.length - 1; i > 0; i--) {
    keys[i - 1].skewX = nearestTurn(keys[i - 1].skewX, keys[i].skewX);
    keys[i - 1].skewY = nearestTurn(keys[i - 1].skewY, keys[i].skewY);
  }
}
