/** Reads the headers of files that hold ETC1 or PVRTC blocks. Every page has this, to tell an image's size. */

import type { Size } from '../../math/geometry.ts';
import { checkLength, hasSignature, viewOf } from '../bytes.ts';
import { gpuCompressed } from '../images/image-file.ts';
import { PVR_HEADER, V3_PREMULTIPLIED } from '../images/pvr.ts';
import { checkImageSize } from '../limits.ts';

const PKM_HEADER = 16;

/** PVRTC has 2 or 4 bits to a pixel, and an `a` if it has alpha. */
export type Codec = 'etc1' | 'pvrtc2' | 'pvrtc2a' | 'pvrtc4' | 'pvrtc4a';

/** Version 2 does not tell reliably whether there is alpha, and Cocos takes it that there is. */
const V2_CODECS: Readonly<Record<number, Codec>> = {
  0x0c: 'pvrtc2a',
  0x0d: 'pvrtc4a',
  0x18: 'pvrtc2a',
  0x19: 'pvrtc4a',
  0x36: 'etc1',
};
const V3_CODECS: Readonly<Record<number, Codec>> = { 0: 'pvrtc2', 1: 'pvrtc2a', 2: 'pvrtc4', 3: 'pvrtc4a', 6: 'etc1' };

export interface BlockFile extends Size {
  readonly codec: Codec;
  /** Whether it says that its colours are multiplied by alpha. */
  readonly premultiplied: boolean;
  /** The blocks of the first mipmap level, of 8 bytes each. */
  readonly data: Uint8Array;
}

export const blockWidthOf = (codec: Codec): number => (codec.startsWith('pvrtc2') ? 8 : 4);

/** How many blocks there are across and down. PVRTC has at least two each way. */
export function blockCounts({ codec, width, height }: Omit<BlockFile, 'data' | 'premultiplied'>): [number, number] {
  const least = codec === 'etc1' ? 1 : 2;
  return [Math.max(least, Math.ceil(width / blockWidthOf(codec))), Math.max(least, Math.ceil(height / 4))];
}

function blockFile(bytes: Uint8Array, start: number, head: Omit<BlockFile, 'data'>): BlockFile {
  const { codec, width, height } = head;
  checkImageSize(width, height);
  if (codec !== 'etc1' && (width & (width - 1) || height & (height - 1))) {
    throw new Error(`it is damaged: it is ${width}x${height}, and the sides of PVRTC are powers of two`);
  }
  const [across, down] = blockCounts(head);
  const end = start + 8 * across * down;
  checkLength(bytes, end);
  return { ...head, data: bytes.subarray(start, end) };
}

/** A PKM's big-endian header has its type, its size padded to whole blocks, and its size. */
function readPkm(bytes: Uint8Array): BlockFile {
  checkLength(bytes, PKM_HEADER);
  const [type, paddedWidth, paddedHeight, width, height] = [6, 8, 10, 12, 14].map((at) => viewOf(bytes).getUint16(at));
  if (type !== 0) throw gpuCompressed('ETC2');
  if (paddedWidth !== 4 * Math.ceil(width / 4) || paddedHeight !== 4 * Math.ceil(height / 4)) {
    throw new Error(`it is damaged: it is ${width}x${height}, in blocks that cover ${paddedWidth}x${paddedHeight}`);
  }
  return blockFile(bytes, PKM_HEADER, { codec: 'etc1', width, height, premultiplied: false });
}

/** `undefined` for a file of any other format. */
export function readBlockFile(bytes: Uint8Array): BlockFile | undefined {
  if (hasSignature(bytes, 'PKM ')) return readPkm(bytes);
  const isV3 = hasSignature(bytes, 'PVR\x03');
  if (bytes.length < PVR_HEADER || !(isV3 || hasSignature(bytes, 'PVR!', 44))) return undefined;
  const word = (at: number): number => viewOf(bytes).getUint32(at, true);
  const codec = isV3 ? word(12) === 0 && V3_CODECS[word(8)] : V2_CODECS[bytes[16]];
  if (!codec) return undefined;
  const sizeAt = isV3 ? 24 : 4;
  const premultiplied = isV3 && (word(4) & V3_PREMULTIPLIED) !== 0;
  const head = { codec, height: word(sizeAt), width: word(sizeAt + 4), premultiplied };
  return blockFile(bytes, PVR_HEADER + (isV3 ? word(48) : 0), head);
}
