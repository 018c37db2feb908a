import type { Pixels } from '../../render/texture.ts';
import { hasSignature } from '../bytes.ts';
import type { EncodedImage, ImageFile, RawImage } from './image-file.ts';

/** Multiplies the colours of RGBA by alpha, in place. */
export function premultiply(pixels: Uint8Array): Uint8Array {
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3];
    if (alpha === 255) continue;
    if (alpha === 0) pixels[at] = pixels[at + 1] = pixels[at + 2] = 0;
    else for (let i = at; i < at + 3; i++) pixels[i] = ((pixels[i] * alpha + 127) / 255) | 0;
  }
  return pixels;
}

/** The place of a PNG's colour type in its header chunk, and the bits of that type. */
const [COLOR_TYPE, HAS_COLOR, HAS_ALPHA] = [17, 2, 4];

function isRgbaPng({ parts }: EncodedImage): boolean {
  const type = parts[1][COLOR_TYPE];
  return (type & HAS_COLOR) !== 0 && ((type & HAS_ALPHA) !== 0 || parts.some((part) => hasSignature(part, 'tRNS', 4)));
}

/** Whether Cocos leaves an image's colours as they are, where it multiplies most by their alpha. For an opaque one, that shows as it fades. */
export function isStraightInCocos(image: ImageFile, premultipliedPvr = false): boolean {
  if ('parts' in image) return image.format === 'jpeg' || (image.format === 'png' && !isRgbaPng(image));
  return !['tiff', 'pkm'].includes(image.format) && !isPremultiplied(image, premultipliedPvr);
}

function isPremultiplied(image: RawImage, premultipliedPvr: boolean): boolean {
  return image.premultiplied || (image.format === 'pvr' && premultipliedPvr);
}

/**
 * Needs a browser.
 * @param premultipliedPvr Whether a PVR's colours are multiplied by alpha even where it does not say so.
 */
export async function decodeImage(image: ImageFile, premultipliedPvr: boolean): Promise<Pixels> {
  if ('pixels' in image) {
    const isReady = isPremultiplied(image, premultipliedPvr);
    const decode = (): Uint8Array => (isReady ? image.pixels() : premultiply(image.pixels()));
    return image.blocks ? { ...image.blocks, isPremultiplied: isReady, decode } : decode();
  }
  try {
    const blob = new Blob([...image.parts] as BlobPart[]);
    return await createImageBitmap(blob, { premultiplyAlpha: 'premultiply', colorSpaceConversion: 'none' });
  } catch (cause) {
    throw new Error('it is damaged: the browser cannot decode its pixels', { cause });
  }
}
