import { convertIndexedToRgb, decode, type DecodedPng, encode } from 'fast-png';
import { hasSignature, joinBytes } from '../../core/assets/bytes.ts';
import type { EncodedImage } from '../../core/assets/images/image-file.ts';
import { inflate } from '../../core/assets/inflate.ts';
import { messageOf } from '../../core/errors.ts';
import { type Bitmap, blankBitmap, UnsupportedImage } from './bitmap.ts';

/** Offsets in a PNG file. */
const [BIT_DEPTH, INTERLACE] = [24, 28];

/** fast-png compresses in JavaScript, so its bytes do not vary with Node's version or the processor, as zlib's do. */
export function encodePng({ width, height, data }: Bitmap): Uint8Array {
  return encode({ width, height, data }, { zlib: { level: 6 } });
}

/** Gives the image a palette if its samples are smaller than a byte, so that the library can unpack them. */
function withPalette(image: DecodedPng): DecodedPng {
  if (image.palette || image.depth >= 8) return image;
  const max = 2 ** image.depth - 1;
  const palette = Array.from({ length: max + 1 }, (_, sample) => {
    const grey = (255 * sample) / max;
    return [grey, grey, grey, sample === image.transparency?.[0] ? 0 : 255];
  });
  return { ...image, palette };
}

/** Converts grey, grey and alpha, RGB or RGBA samples of 8 or 16 bits. */
function toBitmap({ width, height, data, channels, depth, transparency }: DecodedPng): Bitmap {
  if (channels === 4 && depth === 8) return { width, height, data: data as Uint8Array };
  const bitmap = blankBitmap(width, height);
  const toByte = (at: number): number => (depth === 16 ? Math.round(data[at] / 257) : data[at]);
  const [isGrey, hasAlpha] = [channels < 3, channels % 2 === 0];
  for (let from = 0, to = 0; from < data.length; from += channels, to += 4) {
    if (transparency?.every((sample, i) => data[from + i] === sample)) continue;
    for (let i = 0; i < 3; i++) bitmap.data[to + i] = toByte(isGrey ? from : from + i);
    bitmap.data[to + 3] = hasAlpha ? toByte(from + channels - 1) : 255;
  }
  return bitmap;
}

/** Throws an `UnsupportedImage` for a valid file that the library cannot decode. */
export function decodePng({ parts }: EncodedImage): Bitmap {
  // The library checks neither the checksum nor the size of what it inflates.
  inflate(joinBytes(parts.filter((part) => hasSignature(part, 'IDAT', 4)).map((chunk) => chunk.subarray(8, -4))));
  const file = joinBytes(parts);
  // It would give wrong pixels for these.
  if (file[INTERLACE] && file[BIT_DEPTH] < 8) throw new UnsupportedImage('it is interlaced, with under 8 bits a pixel');
  try {
    const image = withPalette(decode(file));
    if (!image.palette || image.channels > 1) return toBitmap(image);
    const { width, height, palette } = image;
    return toBitmap({
      width,
      height,
      data: convertIndexedToRgb(image),
      channels: palette[0].length,
      depth: 8,
      text: {},
    });
  } catch (cause) {
    throw new UnsupportedImage(`its pixels cannot be decoded (${messageOf(cause)})`, { cause });
  }
}
