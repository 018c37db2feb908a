import type { SpriteFrame } from './sprite-frame.ts';
import type { Rect } from '../math/geometry.ts';

/** One quad of a sliced image. */
export interface Slice {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
  readonly uv: Float32Array;
}

/** A range of one axis: where it is drawn, and the fractions of the stored image that it shows. */
interface Band {
  readonly low: number;
  readonly high: number;
  readonly from: number;
  readonly to: number;
}

/** One axis of an image, measured on the untrimmed original. */
interface Axis {
  readonly length: number;
  readonly capLow: number;
  readonly capHigh: number;
  readonly storedLow: number;
  readonly storedHigh: number;
}

function bands({ length, capLow, capHigh, storedLow, storedHigh }: Axis, drawn: number, flipped: boolean): Band[] {
  const source = [0, capLow, length - capHigh, length];
  // Caps that do not fit get half of the length each, as in Cocos.
  const target = drawn < capLow + capHigh ? [0, drawn / 2, drawn / 2, drawn] : [0, capLow, drawn - capHigh, drawn];
  const stored = storedHigh - storedLow;
  const found: Band[] = [];
  for (let i = 0; i < 3; i++) {
    const from = Math.max(source[i], storedLow);
    const to = Math.min(source[i + 1], storedHigh);
    const span = source[i + 1] - source[i];
    const stretch = span > 0 ? (target[i + 1] - target[i]) / span : 0;
    const low = target[i] + (from - source[i]) * stretch;
    const high = target[i + 1] - (source[i + 1] - to) * stretch;
    if (!(high > low && to >= from)) continue;
    found.push({
      low: flipped ? drawn - low : low,
      high: flipped ? drawn - high : high,
      from: (from - storedLow) / stored,
      to: (to - storedLow) / stored,
    });
  }
  return found;
}

/** Interpolating between the frame's own corners makes a rotated frame no special case. */
function partOf(uv: Float32Array, column: Band, row: Band): Float32Array {
  const part = new Float32Array(8);
  for (let at = 0; at < 8; at++) {
    const axis = at & 1;
    const x = at < 2 || at >= 6 ? column.from : column.to;
    const y = at < 4 ? row.from : row.to;
    part[at] = uv[axis] + x * (uv[2 + axis] - uv[axis]) + y * (uv[6 + axis] - uv[axis]);
  }
  return part;
}

/**
 * Cuts a frame into at most nine quads that fill a box. Trimmed edges give none.
 * @param centre The part that stretches, from the upper left of the untrimmed image.
 */
export function nineSlice(
  frame: SpriteFrame,
  centre: Rect,
  box: { width: number; height: number; flippedX: boolean; flippedY: boolean },
): Slice[] {
  const { width, height, left, right, bottom, top, uv } = frame;
  const [capRight, capBottom] = [width - centre.x - centre.width, height - centre.y - centre.height];
  const across = { length: width, capLow: centre.x, capHigh: capRight, storedLow: left, storedHigh: right };
  const up = { length: height, capLow: capBottom, capHigh: centre.y, storedLow: bottom, storedHigh: top };
  const columns = bands(across, box.width, box.flippedX);
  const slices: Slice[] = [];
  for (const row of bands(up, box.height, box.flippedY)) {
    for (const column of columns) {
      slices.push({
        left: column.low,
        right: column.high,
        bottom: row.low,
        top: row.high,
        uv: partOf(uv, column, row),
      });
    }
  }
  return slices;
}
