/** Finds where a skeleton's attachments lie in its atlas. */

import { RADIANS_PER_DEGREE, type Size } from '../math/geometry.ts';
import { QUAD_INDICES } from '../render/index-list.ts';
import { type RegionShape, Vertices } from './attachments.ts';
import type { Atlas, AtlasRegion } from './read/atlas.ts';
import { isMisread } from './read/names.ts';
import type { SkeletonData } from './skeleton-data.ts';

/** A region or a mesh, as it is drawn. */
export interface AttachmentImage {
  readonly page: number;
  readonly vertices: Vertices;
  readonly uvs: Float32Array;
  readonly triangles: Uint16Array;
}

/** Names the regions that the skeleton asks for and the atlas lacks. */
export function regionsError({ attachments }: SkeletonData, { regions }: Atlas, atlasName: string): string | undefined {
  const paths = new Set(attachments.flatMap(({ shape }) => ('path' in shape ? shape.path : [])));
  const missing = [...paths].filter((path) => !regions.has(path));
  if (missing.length === 0) return undefined;
  const more = missing.length > 1 ? `, and ${missing.length - 1} more are missing` : '';
  const cause = [missing[0], ...regions.keys()].some(isMisread) ? '; save both files as UTF-8' : '';
  return `${atlasName} has no region "${missing[0]}"${more}${cause}`;
}

export function liesWithin({ x, y, width, height, turns }: AtlasRegion, page: Size): boolean {
  const [across, down] = turns % 2 === 0 ? [width, height] : [height, width];
  return x >= 0 && y >= 0 && x + across <= page.width && y + down <= page.height;
}

/**
 * By attachment. No region may be missing.
 * @param pages In pixels. Cocos goes by the images, and not by what the atlas says of them.
 */
export function imagesOf(data: SkeletonData, atlas: Atlas, pages: readonly Size[]): (AttachmentImage | undefined)[] {
  const quad = Uint16Array.from(QUAD_INDICES);
  return data.attachments.map(({ shape }) => {
    if (shape.kind !== 'region' && shape.kind !== 'mesh') return undefined;
    const region = atlas.regions.get(shape.path) as AtlasRegion;
    const fractions = shape.kind === 'mesh' ? shape.uvs : packedCorners(region);
    // Before 3.7, a mesh is stretched over what is left of its image. It would otherwise show the image's neighbours.
    const ignoresCuts = shape.kind === 'mesh' && data.version < 37;
    const uncut = { ...region, offsetX: 0, offsetY: 0, originalWidth: region.width, originalHeight: region.height };
    return {
      page: region.page,
      vertices: shape.kind === 'mesh' ? shape.vertices : placeCorners(shape, fractions),
      uvs: uvsOf(fractions, ignoresCuts ? uncut : region, pages[region.page]),
      triangles: shape.kind === 'mesh' ? shape.triangles : quad,
    };
  });
}

/** The corners of what is left of an image after its empty edges were cut off, as fractions of it from its upper left. */
function packedCorners({ offsetX, offsetY, width, height, originalWidth, originalHeight }: AtlasRegion): number[] {
  const [left, right] = [offsetX / originalWidth, (offsetX + width) / originalWidth];
  const [bottom, top] = [1 - offsetY / originalHeight, 1 - (offsetY + height) / originalHeight];
  return [left, bottom, right, bottom, right, top, left, top];
}

function placeCorners(shape: RegionShape, fractions: ArrayLike<number>): Vertices {
  const [cos, sin] = [Math.cos(shape.rotation * RADIANS_PER_DEGREE), Math.sin(shape.rotation * RADIANS_PER_DEGREE)];
  const points = new Float32Array(fractions.length);
  for (let at = 0; at < points.length; at += 2) {
    const x = (fractions[at] - 0.5) * shape.width * shape.scaleX;
    const y = (0.5 - fractions[at + 1]) * shape.height * shape.scaleY;
    points[at] = shape.x + x * cos - y * sin;
    points[at + 1] = shape.y + x * sin + y * cos;
  }
  return new Vertices(points);
}

function uvsOf(fractions: ArrayLike<number>, region: AtlasRegion, page: Size): Float32Array {
  const { width, height, originalWidth, originalHeight, offsetX, offsetY, turns } = region;
  const uvs = new Float32Array(fractions.length);
  for (let at = 0; at < uvs.length; at += 2) {
    // In pixels from the upper left of the packed part, before it was turned.
    const x = fractions[at] * originalWidth - offsetX;
    const y = (fractions[at + 1] - 1) * originalHeight + offsetY + height;
    uvs[at] = (region.x + [x, y, width - x, height - y][turns]) / page.width;
    uvs[at + 1] = (region.y + [y, width - x, height - y, x][turns]) / page.height;
  }
  return uvs;
}
