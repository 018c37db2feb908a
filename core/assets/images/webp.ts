import { hasSignature, checkLength, viewOf } from '../bytes.ts';
import type { EncodedImage } from './image-file.ts';

/** The size in a chunk whose content starts at `at`, if it is a kind that gives one. */
function sizeIn(bytes: Uint8Array, type: string, at: number, length: number): [number, number] | undefined {
  const view = viewOf(bytes);
  if (type === 'VP8X' && length >= 10) {
    return [(view.getUint32(at + 3, true) >>> 8) + 1, (view.getUint32(at + 6, true) >>> 8) + 1];
  }
  if (type === 'VP8L' && length >= 5 && bytes[at] === 0x2f) {
    const bits = view.getUint32(at + 1, true);
    return [(bits & 0x3fff) + 1, ((bits >> 14) & 0x3fff) + 1];
  }
  if (type === 'VP8 ' && length >= 10 && hasSignature(bytes, '\x9d\x01\x2a', at + 3)) {
    return [view.getUint16(at + 6, true) & 0x3fff, view.getUint16(at + 8, true) & 0x3fff];
  }
  return undefined;
}

/** WebP has no checksum, so this finds truncation and a broken structure, but not a wrong byte among the pixels. */
export function openWebp(bytes: Uint8Array): EncodedImage {
  const view = viewOf(bytes);
  const end = 8 + view.getUint32(4, true);
  checkLength(bytes, end);
  let size: [number, number] | undefined;
  for (let at = 12; at + 8 <= end;) {
    const type = String.fromCharCode(...bytes.subarray(at, at + 4));
    const length = view.getUint32(at + 4, true);
    if (at + 8 + length > end) throw new Error(`it is damaged at byte ${at}`);
    const own = sizeIn(bytes, type, at + 8, length);
    size ??= own;
    if (size && (type === 'ANMF' || (type !== 'VP8X' && own?.join() === size.join()))) {
      return { format: 'webp', width: size[0], height: size[1], parts: [bytes.subarray(0, end)] };
    }
    at += 8 + length + (length & 1);
  }
  throw new Error('it is damaged: it has no pixels');
}
