import { clamp, type Rect, type Size } from '../../core/math/geometry.ts';

/** RGBA whose colours are not multiplied by alpha, top row first. */
export interface Bitmap extends Size {
  readonly data: Uint8Array;
}

/** An image that is not damaged but cannot be packed, and so stays loose. The message says why. */
export class UnsupportedImage extends Error {}

export function blankBitmap(width: number, height: number): Bitmap {
  return { width, height, data: new Uint8Array(4 * width * height) };
}

/** The bounds of the visible pixels. A transparent pixel stays on each side, which a scaled edge fades into. */
export function trimmedRect({ width, height, data }: Bitmap): Rect {
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x) + 3] === 0) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  if (bottom < 0) return { x: 0, y: 0, width: 1, height: 1 };
  const [x, y] = [Math.max(0, left - 1), Math.max(0, top - 1)];
  return { x, y, width: Math.min(width, right + 2) - x, height: Math.min(height, bottom + 2) - y };
}

/** Fills `area` of `target` from `source`; `from` gives the index of each source pixel. Transparent pixels stay zero. */
function copyPixels(target: Bitmap, area: Rect, source: Bitmap, from: (x: number, y: number) => number): void {
  for (let y = 0; y < area.height; y++) {
    for (let x = 0; x < area.width; x++) {
      const at = 4 * from(x, y);
      if (source.data[at + 3] === 0) continue;
      const to = 4 * ((area.y + y) * target.width + area.x + x);
      for (let channel = 0; channel < 4; channel++) target.data[to + channel] = source.data[at + channel];
    }
  }
}

export function crop(source: Bitmap, rect: Rect): Bitmap {
  const part = blankBitmap(rect.width, rect.height);
  copyPixels(part, { ...rect, x: 0, y: 0 }, source, (x, y) => (rect.y + y) * source.width + rect.x + x);
  return part;
}

/** Draws `source` in the middle of `cell`, turned a quarter clockwise if `rotated`, and repeats its edges to fill it. */
export function drawExtruded(page: Bitmap, cell: Rect, source: Bitmap, rotated: boolean): void {
  const { width, height } = source;
  const [drawnWidth, drawnHeight] = rotated ? [height, width] : [width, height];
  const [left, top] = [(cell.width - drawnWidth) / 2, (cell.height - drawnHeight) / 2];
  copyPixels(page, cell, source, (cellX, cellY) => {
    const x = clamp(cellX - left, 0, drawnWidth - 1);
    const y = clamp(cellY - top, 0, drawnHeight - 1);
    return rotated ? (height - 1 - x) * width + y : y * width + x;
  });
}
