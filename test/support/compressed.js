// Files of ETC1 and PVRTC blocks.

import { Random } from '../../core/math/random.ts';
import { pvr2, pvr3 } from './assets.js';

const V2_TYPES = { pvrtc2a: 0x18, pvrtc4a: 0x19, etc1: 0x36 };
const V3_FORMATS = { pvrtc2: 0, pvrtc2a: 1, pvrtc4: 2, pvrtc4a: 3, etc1: 6 };

export function pkm(width, height, blocks, type = 0) {
  const header = Buffer.from('PKM 10'.padEnd(16));
  [type, (width + 3) & ~3, (height + 3) & ~3, width, height].forEach((word, i) =>
    header.writeUInt16BE(word, 6 + 2 * i),
  );
  return Buffer.concat([header, blocks]);
}

export function compressedPvr(version, codec, width, height, blocks, flags = 0) {
  const header = version === 2 ? pvr2(0, 0, [0, 0, 0, 0]) : pvr3(0, 0, [0, 0, 0, 0], 'rgba8888', flags);
  if (version === 2) header.writeUInt32LE(V2_TYPES[codec], 16);
  else header.writeBigUInt64LE(BigInt(V3_FORMATS[codec]), 8);
  [height, width].forEach((side, i) => header.writeUInt32LE(side, (version === 2 ? 4 : 24) + 4 * i));
  return Buffer.concat([header, blocks]);
}

export const repeated = (count, block) => Buffer.concat(Array(count).fill(Buffer.from(block)));

/** An ETC1 block of one colour, whose channels are 17 times these and 2 more. */
export const flatEtc1 = (r, g, b) => [17 * r, 17 * g, 17 * b, 0, 0, 0, 0, 0];

/** A PVRTC block, from its weights' 32 bits and its two colours' 16. The low bit of `a` chooses the other mode. */
export function pvrtcBlock(weights, a, b) {
  return Buffer.from(Uint32Array.of(weights, a | (b << 16)).buffer);
}

/** Seeded blocks, each of which `mend` may change. */
export function randomBlocks(count, seed, mend = () => {}) {
  const random = new Random(seed);
  const blocks = Array.from({ length: count }, () => Buffer.from(Array.from({ length: 8 }, () => 256 * random.next())));
  blocks.forEach(mend);
  return Buffer.concat(blocks);
}

/** Makes a random block valid ETC1: a differential colour must stay within its five bits. */
export function asEtc1(block) {
  if (block[3] & 2) for (let i = 0; i < 3; i++) block[i] = ((4 + ((block[i] >> 3) % 24)) << 3) | (block[i] & 7);
}

/** Leaves out what Cocos's decoder does not do as GPUs do: the top bit of a translucent blue, and one-axis weights. */
export function asPlainPvrtc(block) {
  block[0] &= ~3;
  if (block[7] & 0x80) return;
  block[4] &= ~8;
  block[6] &= ~8;
}
