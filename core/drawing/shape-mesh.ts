import type { Affine } from '../math/affine.ts';
import type { Point } from '../math/geometry.ts';
import type { Blend } from '../render/blend.ts';
import { Bounds } from '../math/bounds.ts';
import { pixelSize } from '../render/pass.ts';
import type { Renderer } from '../render/renderer.ts';

/** A point on a shape's edge, which lies `reach` times the vector (`nx`, `ny`) away from (`x`, `y`). */
export interface EdgePoint extends Point {
  readonly nx: number;
  readonly ny: number;
  readonly reach: number;
}

/** Where a vertex lies from its rim, in device pixels. A smooth edge fades from `Inside` to `Outside`. */
export const Side = { Inside: -0.5, On: 0, Outside: 0.5 } as const;

/** The five numbers of a rim, a side and a packed colour. */
const WORDS = 7;

/** Coloured quads in a node's space. Edges are placed as it is drawn, so they stay a pixel soft at any scale. */
export class ShapeMesh {
  private floats = new Float32Array(0);
  private integers = new Int32Array(0);
  private length = 0;
  private extent = new Bounds();
  private furthest = 0;

  clear(): void {
    this.length = this.furthest = 0;
    this.extent = new Bounds();
  }

  /** Every four make a quad. */
  add({ x, y, nx, ny, reach }: EdgePoint, side: number, color: number): void {
    if (this.length === this.floats.length) this.grow();
    const { floats, length: at } = this;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = nx;
    floats[at + 3] = ny;
    floats[at + 4] = reach;
    floats[at + 5] = side;
    this.integers[at + 6] = color;
    this.length += WORDS;
    this.extent.add(x, y);
    const distance = reach * (Math.abs(nx) + Math.abs(ny));
    if (distance > this.furthest) this.furthest = distance;
  }

  /**
   * @param opacity From 0 to 255.
   * @param gauge With one, a rim's reach is in the world's units times this, whatever the node's scale.
   */
  draw(renderer: Renderer, world: Affine, blend: Blend, opacity: number, gauge?: number): void {
    if (this.length === 0 || !this.seen(renderer, world, gauge)) return;
    const { floats, integers, length } = this;
    const { a, b, c, d, tx, ty } = world;
    const { batch, pass } = renderer;
    // A mask has no soft edges.
    const pixel = pass.written ? 0 : pixelSize(pass);
    let out = batch.reserve(renderer.white.texture, blend, length / WORDS / 4);
    for (let at = 0; at < length; at += WORDS) {
      let x = a * floats[at] + c * floats[at + 1] + tx;
      let y = b * floats[at] + d * floats[at + 1] + ty;
      const nx = floats[at + 2];
      const ny = floats[at + 3];
      if (nx !== 0 || ny !== 0) {
        const wx = a * nx + c * ny;
        const wy = b * nx + d * ny;
        const stretch = Math.sqrt((wx * wx + wy * wy) / (nx * nx + ny * ny));
        // Nothing is drawn thinner than a pixel.
        const reach = Math.max(floats[at + 4] * (gauge ?? stretch), pixel / 2) + floats[at + 5] * pixel;
        x += (wx * reach) / stretch;
        y += (wy * reach) / stretch;
      }
      out = batch.vertex(out, x, y, 0.5, 0.5, opacity === 255 ? integers[at + 6] : fade(integers[at + 6], opacity));
    }
  }

  private seen(renderer: Renderer, world: Affine, gauge: number | undefined): boolean {
    const { a, b, c, d } = world;
    // The node's scale is at least this in every direction.
    const scale = Math.abs(a * d - b * c) / Math.hypot(a, b, c, d);
    if (!(scale > 0)) return false;
    const reach = gauge === undefined ? this.furthest : (this.furthest * gauge) / scale;
    return renderer.isInView(world, this.extent.rect(reach));
  }

  private grow(): void {
    const larger = new Int32Array(Math.max(2 * this.length, 16 * WORDS));
    larger.set(this.integers);
    this.integers = larger;
    this.floats = new Float32Array(larger.buffer);
  }
}

/** Scales the four channels of a premultiplied colour, two at a time. */
function fade(color: number, opacity: number): number {
  const scale = opacity + (opacity >> 7);
  const even = (Math.imul(color & 0xff00ff, scale) >>> 8) & 0xff00ff;
  return even | (Math.imul((color >>> 8) & 0xff00ff, scale) & 0xff00ff00);
}
