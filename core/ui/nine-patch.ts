/** Android's `.9.png`: an image in a border of one pixel, whose top and left sides are opaque along what stretches. */

import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Rect } from '../math/geometry.ts';
import type { Pixels } from '../render/texture.ts';

export function isNinePatch({ origin, texture, width, height }: SpriteFrame): boolean {
  const name = !origin ? texture.path : origin.kind === 'atlas' ? origin.name : origin.path;
  if (!name.endsWith('.9.png') || Math.min(width, height) * texture.scale < 3) return false;
  return origin !== undefined || (width === texture.size.width && height === texture.size.height);
}

export function withoutBorder(frame: SpriteFrame): SpriteFrame {
  const pixel = 1 / frame.texture.scale;
  return frame.cropped({ x: pixel, y: pixel, width: frame.width - 2 * pixel, height: frame.height - 2 * pixel });
}

/** The RGBA of part of an image that is `width` wide. */
function cutOut(pixels: Pixels, width: number, part: Rect): ArrayLike<number> {
  if ('decode' in pixels) return cutOut(pixels.decode(), width, part);
  if (pixels instanceof Uint8Array) {
    const rows = Array.from({ length: part.height }, (_, row) => 4 * ((part.y + row) * width + part.x));
    return rows.flatMap((start) => [...pixels.subarray(start, start + 4 * part.width)]);
  }
  const context = new OffscreenCanvas(part.width, part.height).getContext('2d');
  context?.drawImage(pixels, -part.x, -part.y);
  return context?.getImageData(0, 0, part.width, part.height).data ?? [];
}

/** The first run of opaque pixels in a line that is one pixel thick, as its start and its length. */
function firstRun(line: ArrayLike<number>, reversed: boolean): [number, number] {
  const marks = Array.from({ length: line.length / 4 }, (_, i) => line[4 * i + 3] > 0);
  if (reversed) marks.reverse();
  const start = Math.max(0, marks.indexOf(true));
  return [start, [...marks, false].indexOf(false, start) - start];
}

/** The part that stretches, within the border; `undefined` until the pixels have come, or if it marks none. */
export function markedCentre({ texture, layout: { rect, rotated } }: SpriteFrame): Rect | undefined {
  const { pixels, pixelWidth, scale } = texture;
  if (!pixels) return undefined;
  const [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map((length) => Math.round(length * scale));
  const [across, down] = rotated ? [height, width] : [width, height];
  if (Math.min(across, down) < 1) return undefined;
  // Turned clockwise, the top side lies on the right, and the left side lies on top, backwards.
  const row = firstRun(cutOut(pixels, pixelWidth, { x, y, width: across, height: 1 }), rotated);
  const side = { x: rotated ? x + across - 1 : x, y, width: 1, height: down };
  const column = firstRun(cutOut(pixels, pixelWidth, side), false);
  const [[left, wide], [top, tall]] = rotated ? [column, row] : [row, column];
  if (wide === 0 || tall === 0) return undefined;
  return { x: (left - 1) / scale, y: (top - 1) / scale, width: wide / scale, height: tall / scale };
}
