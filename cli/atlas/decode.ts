import { decode as decodeJpeg } from 'jpeg-js';
import { PNG } from 'pngjs';
import { isSvg, openImage } from '../../core/assets/images/open.ts';
import { messageOf } from '../../core/errors.ts';
import type { Bitmap } from './bitmap.ts';

/**
 * Decodes by signature, in JavaScript and WebAssembly alone, so that every machine gets the same pixels. Gives
 * `undefined` for a sound image of a format that is not packed, and throws for a bad one.
 */
export async function decodeBitmap(bytes: Uint8Array): Promise<Bitmap | undefined> {
  const image = openImage(isSvg(bytes) ? (await import('./svg.ts')).renderSvg(bytes) : bytes);
  if (image.format !== 'png' && image.format !== 'jpeg') return undefined;
  const file = Buffer.concat(image.parts);
  try {
    if (image.format === 'png') return PNG.sync.read(file);
    return decodeJpeg(file, { useTArray: true, formatAsRGBA: true, maxMemoryUsageInMB: 2048 });
  } catch (cause) {
    throw new Error(`it is damaged (${messageOf(cause)})`, { cause });
  }
}
