import { checkLength, viewOf } from '../bytes.ts';
import type { EncodedImage } from './image-file.ts';

const SCAN = 0xda;
const END = 0xd9;
const EXIF = 0xe1;
/** Baseline, extended and progressive. */
const FRAMES = [0xc0, 0xc1, 0xc2];
/** Lossless, hierarchical and arithmetic, which browsers do not decode. */
const RARE_FRAMES = [0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];

/** Within a scan, 0xff is followed by zero or by a restart marker. Before a marker, it may be repeated. */
const startsSegment = (marker: number): boolean => marker > 1 && marker !== 0xff && (marker < 0xd0 || marker > 0xd7);

/** JPEG has no checksum, so this finds truncation and a broken structure, but not a wrong byte in a scan. */
export function openJpeg(bytes: Uint8Array): EncodedImage {
  const view = viewOf(bytes);
  const parts: Uint8Array[] = [];
  let [width, height, kept, scans] = [0, 0, 0, 0];
  for (let at = 2; ;) {
    at = bytes.indexOf(0xff, at);
    checkLength(bytes, at < 0 ? Infinity : at + 2);
    const marker = bytes[at + 1];
    if (marker === END) {
      if (scans === 0) throw new Error('it is damaged: it has no pixels');
      return { format: 'jpeg', width, height, parts: [...parts, bytes.subarray(kept, at + 2)] };
    }
    if (!startsSegment(marker)) {
      at++;
      continue;
    }
    checkLength(bytes, at + 4);
    const end = at + 2 + view.getUint16(at + 2);
    if (marker < 0xc0 || marker === 0xd8 || end < at + 4) throw new Error(`it is damaged at byte ${at}`);
    checkLength(bytes, end);
    if (RARE_FRAMES.includes(marker)) throw new Error('it is a lossless or arithmetic JPEG; save it as a baseline one');
    if (FRAMES.includes(marker)) {
      if (end < at + 10 || width > 0) throw new Error(`it is damaged at byte ${at}`);
      if (bytes[at + 4] !== 8) throw new Error(`it is a ${bytes[at + 4]}-bit JPEG; save it with 8 bits`);
      [height, width] = [view.getUint16(at + 5), view.getUint16(at + 7)];
    } else if (marker === SCAN) {
      scans++;
    } else if (marker === EXIF) {
      parts.push(bytes.subarray(kept, at));
      kept = end;
    }
    at = end;
  }
}
