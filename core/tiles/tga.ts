import type { Color } from '../math/color.ts';

const HEADER_BYTES = 18;
const [PLAIN, RUN_LENGTH] = [2, 10];
const FROM_TOP = 0x20;
const MAX_TGA_CELLS = 2 ** 22;

/** The pixels of a TGA file, which a TileMapAtlas reads as cells. */
export class TgaGrid {
  readonly width: number;
  readonly height: number;
  /** Blue, green and red, in rows from the bottom. */
  private readonly cells: Uint8Array;

  /** Throws the cause when the bytes are no true-colour TGA. */
  constructor(bytes: Uint8Array) {
    const [idBytes, hasPalette, type] = bytes;
    const stride = bytes[16] / 8;
    if (bytes.length < HEADER_BYTES || hasPalette || ![PLAIN, RUN_LENGTH].includes(type) || ![3, 4].includes(stride)) {
      throw new Error('it is not a 24-bit or 32-bit TGA image');
    }
    const [width, height] = [12, 14].map((at) => bytes[at] + 256 * bytes[at + 1]);
    const count = width * height;
    if (count > MAX_TGA_CELLS) throw new Error(`it has ${width}x${height} cells, and the limit is ${MAX_TGA_CELLS}`);
    [this.width, this.height, this.cells] = [width, height, new Uint8Array(3 * count)];

    let at = HEADER_BYTES + idBytes;
    for (let cell = 0; cell < count;) {
      const packet = type === RUN_LENGTH ? bytes[at++] : 0;
      const repeats = packet >= 0x80;
      for (let left = (packet & 0x7f) + 1; left > 0 && cell < count; left--, cell++) {
        if (at + stride > bytes.length) throw new Error('it is truncated');
        const row = Math.floor(cell / width);
        const y = bytes[17] & FROM_TOP ? height - 1 - row : row;
        this.cells.set(bytes.subarray(at, at + 3), this.indexOf(cell % width, y));
        if (!repeats || left === 1) at += stride;
      }
    }
  }

  redAt(x: number, y: number): number {
    return this.cells[3 * (y * this.width + x) + 2];
  }

  get(x: number, y: number): Color {
    const [b, g, r] = this.cells.subarray(this.indexOf(x, y));
    return { r, g, b };
  }

  set(x: number, y: number, { r, g, b }: Color): void {
    this.cells.set([b, g, r], this.indexOf(x, y));
  }

  private indexOf(x: number, y: number): number {
    const { width, height } = this;
    if (x >= 0 && x < width && y >= 0 && y < height) return 3 * (Math.trunc(y) * width + Math.trunc(x));
    throw new RangeError(`the cell ${x}, ${y} lies outside the map (${width}x${height})`);
  }
}
