import type { Size } from '../math/geometry.ts';
import { openImage } from './images/open.ts';

/** An image's size in pixels, by its signature. Throws when it is not a valid image that we can draw. */
export function readImageSize(bytes: Uint8Array): Size {
  const { width, height } = openImage(bytes);
  return { width, height };
}
