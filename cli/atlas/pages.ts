import { MaxRectsPacker, Rectangle } from 'maxrects-packer/dist/maxrects-packer.mjs';
import { formatPlist, type PlistDict } from '../../core/assets/plist.ts';
import type { Rect, Size } from '../../core/math/geometry.ts';
import { hashBytes } from '../../host/project/describe.ts';
import { type Bitmap, blankBitmap, drawExtruded } from './bitmap.ts';

/** Pixels of each image's edge repeated around it, so that filtering never reaches a neighbour. */
export const BORDER = 1;
const GROWTH = 1.06;

/** A loose image, trimmed. */
export interface TrimmedImage {
  readonly name: string;
  readonly hash: string;
  readonly size: Size;
  /** Where `bitmap` lies in the untrimmed image. */
  readonly kept: Rect;
  readonly bitmap: Bitmap;
}

export interface Page {
  readonly bitmap: Bitmap;
  readonly frames: readonly (readonly [string, PlistDict])[];
}

/** Fills pages of `maxSize`, or one smaller square if that holds all. A cell's data is the images that share it. */
function arrange(groups: readonly TrimmedImage[][], maxSize: number): Rectangle[][] {
  const sizes = groups.map(([{ bitmap }]) => [bitmap.width + 2 * BORDER, bitmap.height + 2 * BORDER]);
  const area = sizes.reduce((sum, [width, height]) => sum + width * height, 0);
  const longest = sizes.reduce((most, size) => Math.max(most, ...size), 0);
  for (let side = Math.max(longest, Math.ceil(Math.sqrt(area))); ; side = Math.ceil(side * GROWTH)) {
    side = Math.min(side, maxSize);
    const packer = new MaxRectsPacker(side, side, 0, { smart: false, pot: false, allowRotation: true });
    packer.addArray(
      sizes.map(([width, height], i) => Object.assign(new Rectangle(width, height), { data: groups[i] })),
    );
    if (packer.bins.length === 1 || side === maxSize) return packer.bins.map((bin) => bin.rects);
  }
}

/** An entry of format 2. */
function describe({ hash, size, kept }: TrimmedImage, cell: Rectangle): PlistDict {
  const offset = [kept.x + (kept.width - size.width) / 2, (size.height - kept.height) / 2 - kept.y];
  return {
    frame: `{{${cell.x + BORDER},${cell.y + BORDER}},{${kept.width},${kept.height}}}`,
    offset: `{${offset.join(',')}}`,
    rotated: cell.rot,
    sourceColorRect: `{{${kept.x},${kept.y}},{${kept.width},${kept.height}}}`,
    sourceSize: `{${size.width},${size.height}}`,
    sourceHash: hash,
  };
}

/** Packs images that each fit a page. Those with the same pixels are stored once. */
export function packPages(sources: readonly TrimmedImage[], maxSize: number): Page[] {
  if (sources.length === 0) return [];
  const groups = new Map<string, TrimmedImage[]>();
  for (const source of sources) {
    const key = `${source.bitmap.width} ${hashBytes(source.bitmap.data)}`;
    groups.set(key, [...(groups.get(key) ?? []), source]);
  }
  return arrange([...groups.values()], maxSize).map((cells) => {
    const bitmap = blankBitmap(
      cells.reduce((most, cell) => Math.max(most, cell.x + cell.width), 0),
      cells.reduce((most, cell) => Math.max(most, cell.y + cell.height), 0),
    );
    const frames = cells.flatMap((cell) => {
      const group = cell.data as TrimmedImage[];
      drawExtruded(bitmap, cell, group[0].bitmap, cell.rot);
      return group.map((source) => [source.name, describe(source, cell)] as const);
    });
    return { bitmap, frames: frames.sort(([a], [b]) => (a < b ? -1 : 1)) };
  });
}

export function pagePlist({ bitmap, frames }: Page, textureFileName: string): Uint8Array {
  return formatPlist({
    frames: Object.fromEntries(frames),
    metadata: { format: 2, size: `{${bitmap.width},${bitmap.height}}`, textureFileName },
  });
}
