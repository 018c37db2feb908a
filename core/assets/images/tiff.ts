import { joinBytes, checkLength, viewOf } from '../bytes.ts';
import { checkImageSize } from '../limits.ts';
import type { RawImage } from './image-file.ts';

// prettier-ignore
const TAGS = {
  width: 256, height: 257, bits: 258, compression: 259, photometric: 262, stripOffsets: 273, samples: 277,
  stripLengths: 279, planes: 284, extraSamples: 338,
};
const SHORT = 3;
const RGB = 2;
const ASSOCIATED_ALPHA = 1;

/** Gives the numbers of a tag in the first directory; none when it is absent. */
function tagReader(bytes: Uint8Array): (tag: number) => number[] {
  checkLength(bytes, 8);
  const [view, little] = [viewOf(bytes), bytes[0] === 0x49];
  const directory = view.getUint32(4, little);
  checkLength(bytes, directory + 2);
  const entries = Array.from({ length: view.getUint16(directory, little) }, (_, i) => directory + 2 + 12 * i);
  checkLength(bytes, directory + 2 + 12 * entries.length);
  return (tag) => {
    const entry = entries.find((at) => view.getUint16(at, little) === tag);
    if (entry === undefined) return [];
    const size = view.getUint16(entry + 2, little) === SHORT ? 2 : 4;
    const length = view.getUint32(entry + 4, little);
    const start = size * length <= 4 ? entry + 8 : view.getUint32(entry + 8, little);
    checkLength(bytes, start + size * length);
    return Array.from({ length }, (_, i) =>
      size === 2 ? view.getUint16(start + 2 * i, little) : view.getUint32(start + 4 * i, little),
    );
  };
}

/** The kind that Particle Designer embeds: strips of uncompressed 8-bit RGB or RGBA. */
export function openTiff(bytes: Uint8Array): RawImage {
  const all = tagReader(bytes);
  const one = (tag: number, fallback: number): number => all(tag)[0] ?? fallback;
  const [width, height, samples] = [one(TAGS.width, 0), one(TAGS.height, 0), one(TAGS.samples, 1)];
  checkImageSize(width, height);
  const plain = one(TAGS.compression, 1) === 1 && one(TAGS.planes, 1) === 1 && one(TAGS.bits, 1) === 8;
  if (!plain || one(TAGS.photometric, RGB) !== RGB || (samples !== 3 && samples !== 4)) {
    throw new Error('it is a TIFF other than uncompressed 8-bit RGB or RGBA; save it as PNG');
  }
  const lengths = all(TAGS.stripLengths);
  let total = 0;
  const strips = all(TAGS.stripOffsets).map((at, i) => {
    checkLength(bytes, Math.max(at + lengths[i], (total += lengths[i])));
    return bytes.subarray(at, at + lengths[i]);
  });
  if (total < width * height * samples) throw new Error('it is damaged: its strips do not fill it');

  function pixels(): Uint8Array {
    const data = joinBytes(strips);
    return new Uint8Array(4 * width * height).map((_, i) =>
      i % 4 < samples ? data[(i >> 2) * samples + (i % 4)] : 255,
    );
  }
  return { format: 'tiff', width, height, premultiplied: one(TAGS.extraSamples, 0) === ASSOCIATED_ALPHA, pixels };
}
