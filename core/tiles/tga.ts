import { isTga, openTga } from '../assets/images/tga.ts';
import type { Color } from '../math/color.ts';

const MAX_TGA_CELLS = 2 ** 22;

/** The pixels of a TGA file, which a TileMapAtlas reads as cells, from the lower left. */
export class TgaGrid {
  readonly width: number;
  readonly height: number;
  /** RGBA, in rows from the top. */
  private readonly cells: Uint8Array;

  /** Throws the cause when the bytes are no TGA. */
  constructor(bytes: Uint8Array) {
    if (!isTga(bytes)) throw new Error('it is not a TGA image');
    const image = openTga(bytes);
    const { width, height } = image;
    if (width * height > MAX_TGA_CELLS) {
      throw new Error(`it has ${width}x${height} cells, and the limit is ${MAX_TGA_CELLS}`);
    }
    [this.width, this.height, this.cells] = [width, height, image.pixels()];
  }

  redAt(x: number, y: number): number {
    return this.cells[this.indexOf(x, y)];
  }

  get(x: number, y: number): Color {
    const [r, g, b] = this.cells.subarray(this.indexOf(x, y));
    return { r, g, b };
  }

  set(x: number, y: number, { r, g, b }: Color): void {
    this.cells.set([r, g, b], this.indexOf(x, y));
  }

  private indexOf(x: number, y: number): number {
    const { width, height } = this;
    if (x >= 0 && x < width && y >= 0 && y < height) return 4 * ((height - 1 - Math.trunc(y)) * width + Math.trunc(x));
    throw new RangeError(`the cell ${x}, ${y} lies outside the map (${width}x${height})`);
  }
}
