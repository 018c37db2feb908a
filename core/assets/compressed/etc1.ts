import { viewOf } from '../bytes.ts';
import { blockCounts, type BlockFile } from './header.ts';

/** For each of the eight tables, the small and the large step in brightness. */
const STEPS = [2, 8, 5, 17, 9, 29, 13, 42, 18, 60, 24, 80, 33, 106, 47, 183];

/**
 * Gives opaque RGBA. A block of 4 by 4 has two halves, each with a colour and a table of steps, and two bits for each
 * pixel that choose a step and its sign.
 */
export function decodeEtc1(file: BlockFile): Uint8Array {
  const { width, height } = file;
  const [across, down] = blockCounts(file);
  const view = viewOf(file.data);
  const pixels = new Uint8Array(4 * width * height);
  const words = new Int32Array(pixels.buffer);
  // The four colours of each half.
  const palette = new Uint8ClampedArray(32).fill(255);
  const colors = new Int32Array(palette.buffer);
  for (let block = 0; block < across * down; block++) {
    const [head, choices] = [view.getInt32(8 * block), view.getInt32(8 * block + 4)];
    fillPalette(palette, head);
    const [left, top] = [4 * (block % across), 4 * Math.floor(block / across)];
    for (let y = 0; y < 4 && top + y < height; y++) {
      for (let x = 0; x < 4 && left + x < width; x++) {
        const half = (head & 1 ? y : x) >> 1;
        const bits = choices >> (4 * x + y);
        words[(top + y) * width + left + x] = colors[4 * half + ((bits >> 15) & 2) + (bits & 1)];
      }
    }
  }
  return pixels;
}

function fillPalette(palette: Uint8ClampedArray, head: number): void {
  for (let half = 0; half < 2; half++) {
    const table = 2 * ((head >> (half === 0 ? 5 : 2)) & 7);
    for (let channel = 0; channel < 3; channel++) {
      const base = baseOf((head >> (24 - 8 * channel)) & 255, half, (head & 2) !== 0);
      for (let choice = 0; choice < 4; choice++) {
        const step = STEPS[table + (choice & 1)];
        palette[16 * half + 4 * choice + channel] = choice & 2 ? base - step : base + step;
      }
    }
  }
}

/** A byte holds four bits for each half; or five for the first, and the second's signed difference from that. */
function baseOf(byte: number, half: number, isDifferential: boolean): number {
  if (!isDifferential) return 17 * (half === 0 ? byte >> 4 : byte & 15);
  const five = ((byte >> 3) + half * ((byte << 29) >> 29)) & 31;
  return (five << 3) | (five >> 2);
}
