import CRC32 from 'crc-32';
import { checkLength, viewOf } from '../bytes.ts';
import type { EncodedImage } from './image-file.ts';

export const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n';

/** The chunks that decide the pixels. Damage to any other is no reason to refuse the image. */
const NEEDED = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];
/** The bit depths that each colour type allows. */
const DEPTHS: Readonly<Record<number, readonly number[]>> = {
  0: [1, 2, 4, 8, 16],
  2: [8, 16],
  3: [1, 2, 4, 8],
  4: [8, 16],
  6: [8, 16],
};
const PALETTE = 3;

export function openPng(bytes: Uint8Array): EncodedImage {
  const view = viewOf(bytes);
  const parts = [bytes.subarray(0, PNG_SIGNATURE.length)];
  const seen = new Set<string>();
  for (let at = PNG_SIGNATURE.length, end = at; !seen.has('IEND'); at = end) {
    checkLength(bytes, at + 12);
    end = at + 12 + view.getUint32(at);
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (type === 'CgBI') throw new Error("it is in Apple's own form of PNG, taken from an iOS app; use the original");
    if (!/^[a-z]{4}$/i.test(type) || (seen.size === 0) !== (type === 'IHDR') || (type === 'IHDR' && end !== 33)) {
      throw new Error(`it is damaged at byte ${at}`);
    }
    checkLength(bytes, end);
    const checksum = view.getInt32(end - 4);
    const content = bytes.subarray(at + 8, end - 4);
    const isChunk = (name: string): boolean => CRC32.buf(content, CRC32.bstr(name)) === checksum;
    // A needed chunk whose name is damaged is recognised by its checksum.
    if (!NEEDED.includes(type) && /^[a-z]/.test(type) && !NEEDED.some(isChunk)) continue;
    if (!NEEDED.includes(type) || !isChunk(type)) {
      throw new Error(`it is damaged: the ${type} chunk at byte ${at} fails its checksum`);
    }
    parts.push(bytes.subarray(at, end));
    seen.add(type);
  }
  const [depth, colorType] = bytes.subarray(24, 26);
  if (!DEPTHS[colorType]?.includes(depth)) throw new Error('it is damaged: its colour type is unknown');
  if (!seen.has('IDAT') || (colorType === PALETTE && !seen.has('PLTE')))
    throw new Error('it is damaged: it has no pixels');
  return { format: 'png', width: view.getUint32(16), height: view.getUint32(20), parts };
}
