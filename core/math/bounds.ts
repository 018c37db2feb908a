import type { Edges, Rect } from './geometry.ts';

/** The upright box around the points added so far. NaN is left out. */
export class Bounds implements Edges {
  left = Infinity;
  bottom = Infinity;
  right = -Infinity;
  top = -Infinity;

  add(x: number, y: number): void {
    if (x < this.left) this.left = x;
    if (x > this.right) this.right = x;
    if (y < this.bottom) this.bottom = y;
    if (y > this.top) this.top = y;
  }

  addRect({ x, y, width, height }: Rect): void {
    this.add(x, y);
    this.add(x + width, y + height);
  }

  /** With no points, it has no area. */
  rect(margin = 0): Rect {
    const { left, bottom, right, top } = this;
    if (left > right || bottom > top) return { x: 0, y: 0, width: 0, height: 0 };
    return {
      x: left - margin,
      y: bottom - margin,
      width: right - left + 2 * margin,
      height: top - bottom + 2 * margin,
    };
  }
}
