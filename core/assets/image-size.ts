import { imageMeta } from 'image-meta';
import type { Size } from '../math/geometry.ts';

/** Reads an image's size from its header, going by signature. Throws the cause when it is no image that we can draw. */
export function readImageSize(bytes: Uint8Array): Size {
  const { type, width, height } = imageMeta(bytes);
  if (!width || !height || !['png', 'jpg', 'webp'].includes(type ?? ''))
    throw new Error('not a PNG, JPEG or WebP image');
  return { width, height };
}
