/** Reads Spine's `.atlas` files: pages, each followed by its regions, and each of those by lines of `key: values`. */

import { checkDocumentSize } from '../../assets/limits.ts';
import { decodeTextFile } from '../../assets/text-file.ts';
import type { Sampling } from '../../render/texture.ts';
import { checkDistinct } from './names.ts';

export interface AtlasPage {
  /** The image, from the atlas's folder. */
  readonly name: string;
  readonly sampling: Sampling;
}

/** In pixels. */
export interface AtlasRegion {
  readonly page: number;
  /** Its upper left corner on the page. */
  readonly x: number;
  readonly y: number;
  /** Before it was turned. */
  readonly width: number;
  readonly height: number;
  /** How many quarter turns counterclockwise it lies on the page. */
  readonly turns: number;
  /** The size of the image before its empty edges were cut off, and how much was cut at the left and the bottom. */
  readonly originalWidth: number;
  readonly originalHeight: number;
  readonly offsetX: number;
  readonly offsetY: number;
}

export interface Atlas {
  readonly pages: readonly AtlasPage[];
  readonly regions: ReadonlyMap<string, AtlasRegion>;
}

interface Entry {
  readonly name: string;
  readonly line: number;
  readonly followsBlank: boolean;
  readonly fields: Map<string, string>;
}

/** A name may have a colon in it, so a line that is not indented is a field only by its key. */
const FIELD =
  /^(?:\s+(\w+)|(size|format|filter|repeat|pma|scale|rotate|xy|bounds|split|pad|orig|offsets?|index))\s*:(.*)$/;
const TURNS = new Map(Object.entries({ false: 0, 0: 0, true: 1, 90: 1, 180: 2, 270: 3 }));

export function readAtlas(bytes: Uint8Array): Atlas {
  checkDocumentSize(bytes);
  const pages: AtlasPage[] = [];
  const regions = new Map<string, AtlasRegion>();
  for (const entry of entriesOf(decodeTextFile(bytes))) {
    const { name, line, fields } = entry;
    if (entry.followsBlank && fields.size > 0 && !['xy', 'bounds', 'rotate'].some((key) => fields.has(key))) {
      pages.push({ name, sampling: samplingOf(fields) });
    } else if (pages.length === 0) {
      throw new Error(`it is not a Spine atlas: line ${line} does not start a page`);
    } else if (!regions.has(name)) {
      regions.set(name, regionOf(entry, pages.length - 1));
    } else {
      checkDistinct(name);
    }
  }
  return { pages, regions };
}

function entriesOf(text: string): Entry[] {
  const entries: Entry[] = [];
  let followsBlank = true;
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const field = FIELD.exec(line);
    const name = line.trim();
    if (field) entries.at(-1)?.fields.set(field[1] ?? field[2], field[3].trim());
    else if (name) entries.push({ name, line: index + 1, followsBlank, fields: new Map() });
    followsBlank = !name;
  });
  return entries;
}

function samplingOf(fields: ReadonlyMap<string, string>): Sampling {
  const [filter, repeat] = [fields.get('filter') ?? '', fields.get('repeat') ?? ''];
  return {
    smooth: !/(?:^|[\s,])Nearest$/.test(filter),
    mipmaps: filter.startsWith('MipMap'),
    wrapX: repeat.includes('x') ? 'repeat' : 'clamp',
    wrapY: repeat.includes('y') ? 'repeat' : 'clamp',
  };
}

function regionOf({ name, line, fields }: Entry, page: number): AtlasRegion {
  const damaged = (key: string): Error =>
    new Error(
      `line ${line}: the region "${name}" has ${fields.has(key) ? `"${key}: ${fields.get(key)}"` : `no "${key}"`}`,
    );
  const numbers = (key: string, count: number, fallback?: number[]): number[] => {
    const parts = fields.get(key)?.split(',');
    if (!parts && fallback) return fallback;
    if (parts?.length !== count || !parts.every((part) => /^-?\d{1,6}(?:\.\d+)?$/.test(part.trim())))
      throw damaged(key);
    return parts.map(Number);
  };
  const [x, y, width, height] = fields.has('bounds')
    ? numbers('bounds', 4)
    : [...numbers('xy', 2), ...numbers('size', 2)];
  const [offsetX, offsetY, wholeWidth, wholeHeight] = fields.has('offsets')
    ? numbers('offsets', 4)
    : [...numbers('offset', 2, [0, 0]), ...numbers('orig', 2, [0, 0])];
  const turns = TURNS.get(fields.get('rotate')?.toLowerCase() ?? 'false');
  if (turns === undefined) throw damaged('rotate');
  const [originalWidth, originalHeight] = [wholeWidth || width || 1, wholeHeight || height || 1];
  return { page, x, y, width, height, turns, originalWidth, originalHeight, offsetX, offsetY };
}
