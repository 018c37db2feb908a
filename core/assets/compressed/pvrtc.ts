/**
 * PVRTC stores two small images, A and B, with one colour for each block. A pixel is a mix of the two, each enlarged
 * with bilinear filtering, by a weight that the pixel's block stores.
 */

import { viewOf } from '../bytes.ts';
import { blockCounts, type BlockFile, blockWidthOf } from './header.ts';

const BLOCK_HEIGHT = 4;
/** How many eighths of B a pixel takes, by its two bits. */
const WEIGHTS = [0, 3, 5, 8];
/** Beside a weight: the pixel is transparent. */
const PUNCHED = 16;
const PUNCH_THROUGH_WEIGHTS = [0, 4, 4 | PUNCHED, 8];
/** In place of a weight: it is the mean of the pixel's neighbours along these axes. */
const [FROM_ROW, FROM_COLUMN] = [32, 64];

/** Blocks are in Morton order, with the rest of the longer side's bits on top. */
function blockIndex(x: number, y: number, shorterSide: number): number {
  let [index, bit] = [0, 0];
  for (; 1 << bit < shorterSide; bit++) index |= (((y >> bit) & 1) | (((x >> bit) & 1) << 1)) << (2 * bit);
  return index | (((x | y) >> bit) << (2 * bit));
}

const toFiveBits = (value: number, bits: number): number => (value << (5 - bits)) | (value >> (2 * bits - 5));

/** Writes five bits of each colour channel and four of alpha. A has a bit less of blue than B. */
function unpackColor(out: Uint8Array, at: number, word: number, lost: 0 | 1): void {
  const isOpaque = (word & 0x8000) !== 0;
  const bits = isOpaque ? 5 : 4;
  const mask = (1 << bits) - 1;
  out[at] = toFiveBits((word >> (2 * bits)) & mask, bits);
  out[at + 1] = toFiveBits((word >> bits) & mask, bits);
  out[at + 2] = toFiveBits((word & mask) >> lost, bits - lost);
  out[at + 3] = isOpaque ? 15 : (word >> 11) & 14;
}

/** The weight of one of a block's 16 pixels. */
function weightIn4Bits(bits: number, isAlternate: boolean, pixel: number): number {
  return (isAlternate ? PUNCH_THROUGH_WEIGHTS : WEIGHTS)[(bits >> (2 * pixel)) & 3];
}

/** The weight of one of a block's 32 pixels. Either each has one bit, or those of a checkerboard have two. */
function weightIn2Bits(bits: number, isAlternate: boolean, pixel: number): number {
  if (!isAlternate) return 8 * ((bits >> pixel) & 1);
  // The low bits of the first pixel, and then of the middle one, say how the others are filled in.
  const hasOneAxis = (bits & 1) !== 0;
  if ((pixel ^ (pixel >> 3)) & 1)
    return hasOneAxis ? (bits & (1 << 20) ? FROM_COLUMN : FROM_ROW) : FROM_ROW | FROM_COLUMN;
  const stored = (bits >> (pixel & ~1)) & 3;
  return pixel === 0 || (pixel === 20 && hasOneAxis) ? 4 * (stored & 2) : WEIGHTS[stored];
}

/** The blocks of a file, unpacked. The image repeats in both directions. */
class Blocks {
  /** The RGBA of A, and then of B, for each block, row by row. */
  readonly colors: Uint8Array;
  readonly blockWidth: number;
  readonly across: number;
  readonly down: number;
  private readonly weights: Uint8Array;

  constructor(file: BlockFile) {
    const [across, down] = ([this.across, this.down] = blockCounts(file));
    const blockWidth = (this.blockWidth = blockWidthOf(file.codec));
    const weightIn = blockWidth === 4 ? weightIn4Bits : weightIn2Bits;
    const view = viewOf(file.data);
    this.colors = new Uint8Array(8 * across * down);
    this.weights = new Uint8Array(across * blockWidth * down * BLOCK_HEIGHT);
    for (let block = 0; block < across * down; block++) {
      const [x, y] = [block % across, Math.floor(block / across)];
      const at = 8 * blockIndex(x, y, Math.min(across, down));
      const [bits, wordA] = [view.getInt32(at, true), view.getUint16(at + 4, true)];
      unpackColor(this.colors, 8 * block, wordA, 1);
      unpackColor(this.colors, 8 * block + 4, view.getUint16(at + 6, true), 0);
      for (let row = 0, pixel = 0; row < BLOCK_HEIGHT; row++) {
        const start = this.indexOf(x * blockWidth, y * BLOCK_HEIGHT + row);
        for (let i = 0; i < blockWidth; i++) this.weights[start + i] = weightIn(bits, (wordA & 1) !== 0, pixel++);
      }
    }
  }

  weightAt(x: number, y: number): number {
    const { weights } = this;
    const own = weights[this.indexOf(x, y)];
    if (own < FROM_ROW) return own;
    const row = weights[this.indexOf(x - 1, y)] + weights[this.indexOf(x + 1, y)];
    const column = weights[this.indexOf(x, y - 1)] + weights[this.indexOf(x, y + 1)];
    return own === FROM_ROW ? (row + 1) >> 1 : own === FROM_COLUMN ? (column + 1) >> 1 : (row + column + 2) >> 2;
  }

  /** Sets `out` to the colours of each block's column at a row of pixels, times the block's height. */
  blendRows(y: number, out: Uint8Array): void {
    const { colors, across, down } = this;
    const fromCentre = y - BLOCK_HEIGHT / 2;
    const [above, below] = [0, 1].map((next) => 8 * across * (((fromCentre >> 2) + next) & (down - 1)));
    const part = fromCentre & 3;
    for (let i = 0; i < out.length; i++) out[i] = colors[above + i] * (BLOCK_HEIGHT - part) + colors[below + i] * part;
  }

  private indexOf(x: number, y: number): number {
    const width = this.across * this.blockWidth;
    return (y & (this.down * BLOCK_HEIGHT - 1)) * width + (x & (width - 1));
  }
}

/** Gives RGBA whose colours are as the file has them. */
export function decodePvrtc(file: BlockFile): Uint8Array {
  const { width, height } = file;
  const blocks = new Blocks(file);
  const { blockWidth, across } = blocks;
  const shift = Math.log2(blockWidth);
  const hasAlpha = file.codec.endsWith('a');
  const pixels = new Uint8Array(4 * width * height);
  const row = new Uint8Array(8 * across);
  for (let y = 0, at = 0; y < height; y++) {
    blocks.blendRows(y, row);
    for (let x = 0; x < width; x++, at += 4) {
      const fromCentre = x - (blockWidth >> 1);
      const left = 8 * ((fromCentre >> shift) & (across - 1));
      const right = (left + 8) & (row.length - 1);
      const part = fromCentre & (blockWidth - 1);
      const weight = blocks.weightAt(x, y);
      const ofB = weight & ~PUNCHED;
      for (let channel = 0; channel < 4; channel++) {
        // Each has four more bits than it was stored with.
        const a = (row[left + channel] * (blockWidth - part) + row[right + channel] * part) >> (shift - 2);
        const b = (row[left + 4 + channel] * (blockWidth - part) + row[right + 4 + channel] * part) >> (shift - 2);
        pixels[at + channel] = (toByte(a, channel) * (8 - ofB) + toByte(b, channel) * ofB) >> 3;
      }
      if (!hasAlpha) pixels[at + 3] = 255;
      else if (weight & PUNCHED) pixels[at + 3] = 0;
    }
  }
  return pixels;
}

const toByte = (value: number, channel: number): number =>
  channel === 3 ? value + (value >> 4) : (value >> 1) + (value >> 6);
