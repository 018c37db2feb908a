import { hasSignature } from '../bytes.ts';
import { inflate, isGzip } from '../inflate.ts';
import { checkImageSize } from '../limits.ts';
import { decodeTextFile } from '../text-file.ts';
import { gpuCompressed, type ImageFile, type ImageReader } from './image-file.ts';
import { openJpeg } from './jpeg.ts';
import { openPng, PNG_SIGNATURE } from './png.ts';
import { openPvr2, openPvr3, unpackCcz } from './pvr.ts';
import { isTga, openTga } from './tga.ts';
import { openTiff } from './tiff.ts';
import { openWebp } from './webp.ts';

const GPU_FORMATS = { 'PKM ': 'ETC', '\xabKTX': 'KTX', 'DDS ': 'DDS', '\x13\xab\xa1\x5c': 'ASTC' };
const OTHER_FORMATS = { GIF8: 'a GIF', BM: 'a BMP', '8BPS': 'a Photoshop file' };

export function isSvg(bytes: Uint8Array): boolean {
  return /^\s*<(?:[^]*<)?(?:\w+:)?svg[\s>]/.test(decodeTextFile(bytes.subarray(0, 4096)));
}

function unsupportedError(bytes: Uint8Array): Error {
  const among = (formats: Record<string, string>): string | undefined =>
    Object.entries(formats).find(([signature]) => hasSignature(bytes, signature))?.[1];
  const [gpu, other] = [among(GPU_FORMATS), among(OTHER_FORMATS)];
  if (gpu) return gpuCompressed(gpu);
  if (other) return new Error(`it is ${other}; save it as PNG`);
  if (bytes.length === 0) return new Error('it is empty');
  if (hasSignature(bytes, '\x89PNG')) return new Error('it is a PNG whose start is truncated or damaged');
  if (hasSignature(bytes, 'version https://git-lfs')) return new Error('it is a Git LFS pointer; run `git lfs pull`');
  if (isSvg(bytes)) return new Error('it is an SVG, which must be packed first with `moonstage atlas`');
  return new Error(
    'it is not a PNG, JPEG, WebP, PVR, TIFF or TGA image: it is of another format, damaged or encrypted',
  );
}

function openUncompressed(bytes: Uint8Array, readers: readonly ImageReader[]): ImageFile {
  for (const read of readers) {
    const image = read(bytes);
    if (image) return image;
  }
  if (hasSignature(bytes, PNG_SIGNATURE)) return openPng(bytes);
  if (hasSignature(bytes, '\xff\xd8')) return openJpeg(bytes);
  if (hasSignature(bytes, 'RIFF') && hasSignature(bytes, 'WEBP', 8)) return openWebp(bytes);
  if (hasSignature(bytes, 'PVR\x03')) return openPvr3(bytes);
  if (hasSignature(bytes, 'PVR!', 44)) return openPvr2(bytes);
  if (hasSignature(bytes, 'II*\0') || hasSignature(bytes, 'MM\0*')) return openTiff(bytes);
  if (isTga(bytes)) return openTga(bytes);
  throw unsupportedError(bytes);
}

/** What a ccz or gzip file holds. Any other file is given back as it is. */
export function inflateImage(bytes: Uint8Array): Uint8Array {
  return hasSignature(bytes, 'CCZ') ? unpackCcz(bytes) : isGzip(bytes) ? inflate(bytes) : bytes;
}

/**
 * Checks an image without decoding it, by its signature. Throws when it is none that can be drawn.
 * @param readers Those of extensions, which are tried first.
 */
export function openImage(bytes: Uint8Array, readers: readonly ImageReader[] = []): ImageFile {
  const image = openUncompressed(inflateImage(bytes), readers);
  checkImageSize(image.width, image.height);
  return image;
}
