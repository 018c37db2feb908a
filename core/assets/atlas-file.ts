import { messageOf } from '../errors.ts';
import type { Point, Rect, Size } from '../math/geometry.ts';
import { folderOf } from './paths.ts';
import { asArray, asBoolean, asDict, asNumber, asPoint, asRect, asSize, asString, isDict } from './plist-values.ts';
import { parsePlistDict, type PlistDict, type PlistValue } from './plist.ts';
import type { FrameLayout } from './sprite-frame.ts';

export interface AtlasFrame {
  readonly name: string;
  readonly aliases: readonly string[];
  /** In pixels. */
  readonly layout: Required<FrameLayout>;
  readonly anchor: Point | undefined;
  /** As `SpriteFrame.triangles`. */
  readonly triangles: readonly Point[] | undefined;
  /** The SHA-256 of the loose image that `moonstage atlas` made it from; empty for any other. */
  readonly sourceHash: string;
}

export interface AtlasFile {
  /** From the plist's folder; empty when it names none. */
  readonly textureName: string;
  readonly frames: readonly AtlasFrame[];
}

/** Exporters mislabel their files and mix the formats, so the declared one only chooses between two names for a field. */
function layoutOf(entry: PlistDict, format: number): Required<FrameLayout> {
  const either = (inFormat2: string, inFormat3: string): PlistValue | undefined =>
    format === 3 ? (entry[inFormat3] ?? entry[inFormat2]) : (entry[inFormat2] ?? entry[inFormat3]);
  const rect = either('frame', 'textureRect');
  if (entry.width !== undefined && (format === 0 || rect === undefined)) {
    const field = (name: string): number => asNumber(entry[name]);
    return {
      rect: { x: field('x'), y: field('y'), width: field('width'), height: field('height') },
      rotated: false,
      offset: { x: field('offsetX'), y: field('offsetY') },
      originalSize: { width: Math.abs(field('originalWidth')), height: Math.abs(field('originalHeight')) },
    };
  }
  if (rect === undefined) throw new Error('it has no "frame", "textureRect" or "width"');
  const hasOwnSize = rect === entry.textureRect && entry.spriteSize !== undefined;
  return {
    rect: { ...asRect(rect), ...(hasOwnSize && asSize(entry.spriteSize)) },
    rotated: asBoolean(either('rotated', 'textureRotated')),
    offset: asPoint(either('offset', 'spriteOffset')),
    originalSize: asSize(either('sourceSize', 'spriteSourceSize')),
  };
}

/** The plist has `vertices` in pixels from the upper left of the untrimmed picture, and three indices for each triangle. */
function trianglesOf(entry: PlistDict, { rect, offset, originalSize }: Required<FrameLayout>): Point[] {
  const [vertices, indices] = [entry.vertices, entry.triangles].map(
    (list) => asString(list).match(/\S+/g)?.map(Number) ?? [],
  );
  if (indices.length % 3 !== 0)
    throw new Error(`its "triangles" has ${indices.length} corners, which make no whole number`);
  return indices.map((index) => {
    const [x, y] = [vertices[2 * index], vertices[2 * index + 1]];
    if (!Number.isFinite(x + y)) throw new Error(`its "triangles" names vertex ${index}, which it lacks`);
    return {
      x: 0.5 + (x - originalSize.width / 2 - offset.x) / rect.width,
      y: 0.5 + (originalSize.height / 2 - y - offset.y) / rect.height,
    };
  });
}

function readFrame(format: number, name: string, entry: PlistDict): AtlasFrame {
  try {
    const layout = layoutOf(entry, format);
    const { rect, originalSize } = layout;
    if (Math.min(rect.width, rect.height, originalSize.width, originalSize.height) < 0) {
      throw new Error('its size is negative');
    }
    const whole = originalSize.width && originalSize.height ? layout : { ...layout, originalSize: rect };
    return {
      name,
      aliases: asArray(entry.aliases).map(asString),
      layout: whole,
      anchor: entry.anchor === undefined ? undefined : asPoint(entry.anchor),
      triangles: entry.vertices === undefined ? undefined : trianglesOf(entry, whole),
      sourceHash: asString(entry.sourceHash),
    };
  } catch (cause) {
    throw new Error(`frame "${name}": ${messageOf(cause)}`, { cause });
  }
}

/** Reads an atlas plist of format 0 to 3. Throws when it cannot. */
export function parseAtlas(bytes: Uint8Array): AtlasFile {
  const plist = parsePlistDict(bytes);
  if (!isDict(plist.frames)) throw new Error('it is not an atlas: it has no "frames" dictionary');
  const metadata = asDict(plist.metadata);
  const format = asNumber(metadata.format);
  return {
    textureName: asString(metadata.textureFileName).trim() || asString(metadata.realTextureFileName).trim(),
    frames: Object.entries(plist.frames).map(([name, entry]) => readFrame(format, name, asDict(entry))),
  };
}

/** The image of an atlas whose plist is at `path`. */
export function imageOf({ textureName }: AtlasFile, path: string): string {
  return textureName ? folderOf(path) + textureName : path.replace(/(\.[^./\\]*)?$/, '.png');
}

/** Why a frame cannot be cut from an image of `size` pixels, if it cannot. */
export function boundsError(
  { name, layout: { rect, rotated } }: AtlasFrame,
  image: string,
  size: Size,
): string | undefined {
  const [across, down] = rotated ? [rect.height, rect.width] : [rect.width, rect.height];
  const fits = rect.x >= 0 && rect.y >= 0 && rect.x + across <= size.width && rect.y + down <= size.height;
  return fits ? undefined : `frame "${name}" lies outside ${image} (${size.width}x${size.height})`;
}

export function scaleRect({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x * by, y: y * by, width: width * by, height: height * by };
}

/** Converts between pixels and points. */
export function scaleLayout(layout: Required<FrameLayout>, by: number): Required<FrameLayout> {
  const { rect, rotated, offset, originalSize } = layout;
  return {
    rect: scaleRect(rect, by),
    rotated,
    offset: { x: offset.x * by, y: offset.y * by },
    originalSize: { width: originalSize.width * by, height: originalSize.height * by },
  };
}
