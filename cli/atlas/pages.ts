import ShelfPack from '@mapbox/shelf-pack';
import { formatPlist, type PlistDict } from '../../core/assets/plist.ts';
import type { Rect, Size } from '../../core/math/geometry.ts';
import { hashBytes } from '../../host/project/hash.ts';
import { type Bitmap, blankBitmap, drawExtruded } from './bitmap.ts';

/** Pixels of each image's edge repeated around it, so that filtering never reaches a neighbour. */
export const BORDER = 1;
/** How much the side of a page grows each time that the images do not fit. */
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

/** The place of one bitmap on a page, with its border. */
interface Cell extends Rect {
  readonly rotated: boolean;
  /** The images that have these same pixels. */
  readonly images: readonly TrimmedImage[];
}

/** Shelves waste least when the cells lie on their long side, and the tallest come first. */
function cellsFor(groups: readonly TrimmedImage[][]): Omit<Cell, 'x' | 'y'>[] {
  const cells = groups.map((images) => {
    const { width, height } = images[0].bitmap;
    const [long, short] = [Math.max(width, height), Math.min(width, height)];
    return { width: long + 2 * BORDER, height: short + 2 * BORDER, rotated: height > width, images };
  });
  return cells.sort((a, b) => b.height - a.height || b.width - a.width);
}

/** Puts each cell on the first square page that has room for it. */
function fillPages(cells: readonly Omit<Cell, 'x' | 'y'>[], side: number): Cell[][] {
  const pages: { packer: ShelfPack; cells: Cell[] }[] = [];
  for (const cell of cells) {
    for (let index = 0; ; index++) {
      const page = (pages[index] ??= { packer: new ShelfPack(side, side), cells: [] });
      const bin = page.packer.packOne(cell.width, cell.height);
      if (!bin) continue;
      page.cells.push({ ...cell, x: bin.x, y: bin.y });
      break;
    }
  }
  return pages.map((page) => page.cells);
}

/** Fills pages of `maxSize`, or one smaller square if that holds everything. */
function arrange(groups: readonly TrimmedImage[][], maxSize: number): Cell[][] {
  const cells = cellsFor(groups);
  const area = cells.reduce((sum, { width, height }) => sum + width * height, 0);
  const widest = cells.reduce((max, { width }) => Math.max(max, width), 0);
  for (let side = Math.max(widest, Math.ceil(Math.sqrt(area))); ; side = Math.ceil(side * GROWTH)) {
    const pages = fillPages(cells, Math.min(side, maxSize));
    if (pages.length === 1 || side >= maxSize) return pages;
  }
}

/** A frame's entry in a plist of format 2. */
function describe({ hash, size, kept }: TrimmedImage, cell: Cell): PlistDict {
  const offset = [kept.x + (kept.width - size.width) / 2, (size.height - kept.height) / 2 - kept.y];
  return {
    frame: `{{${cell.x + BORDER},${cell.y + BORDER}},{${kept.width},${kept.height}}}`,
    offset: `{${offset.join(',')}}`,
    rotated: cell.rotated,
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
      cells.reduce((max, cell) => Math.max(max, cell.x + cell.width), 0),
      cells.reduce((max, cell) => Math.max(max, cell.y + cell.height), 0),
    );
    const frames = cells.flatMap((cell) => {
      drawExtruded(bitmap, cell, cell.images[0].bitmap, cell.rotated);
      return cell.images.map((source) => [source.name, describe(source, cell)] as const);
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
