import { decode as decodeJpeg } from 'jpeg-js';
import { joinBytes } from '../../core/assets/bytes.ts';
import { isSvg, openImage } from '../../core/assets/images/open.ts';
import { messageOf } from '../../core/errors.ts';
import { type Bitmap, UnsupportedImage } from './bitmap.ts';
import { decodePng } from './png.ts';

/**
 * Decodes by signature, in JavaScript and WebAssembly alone, so that every machine gets the same pixels. Throws an
 * `UnsupportedImage` for a valid image that cannot be packed, and any other error for a bad one.
 */
export async function decodeBitmap(bytes: Uint8Array): Promise<Bitmap> {
  const image = openImage(isSvg(bytes) ? (await import('./svg.ts')).renderSvg(bytes) : bytes);
  if ('pixels' in image || image.format === 'webp') throw new UnsupportedImage('it is not really a PNG or a JPEG');
  if (image.format === 'png') return decodePng(image);
  try {
    return decodeJpeg(joinBytes(image.parts), { useTArray: true, formatAsRGBA: true, maxMemoryUsageInMB: 2048 });
  } catch (cause) {
    throw new Error(`it is damaged (${messageOf(cause)})`, { cause });
  }
}
