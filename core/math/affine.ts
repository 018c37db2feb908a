import type { Point, Rect } from './geometry.ts';

/** Maps (x, y) to (a x + c y + tx, b x + d y + ty). Starts as the identity. */
export class Affine {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  tx = 0;
  ty = 0;

  set(a: number, b: number, c: number, d: number, tx: number, ty: number): this {
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.tx = tx;
    this.ty = ty;
    return this;
  }

  copy(other: Affine): this {
    return this.set(other.a, other.b, other.c, other.d, other.tx, other.ty);
  }

  /** The transform that undoes this one. Where a scale of zero leaves none, it maps every point to NaN or infinity. */
  inverse(): Affine {
    const { a, b, c, d, tx, ty } = this;
    const scale = 1 / (a * d - b * c);
    const x = (c * ty - d * tx) * scale;
    const y = (b * tx - a * ty) * scale;
    return new Affine().set(d * scale, -b * scale, -c * scale, a * scale, x, y);
  }

  /** The transform that applies `first`, and then this one. */
  after(first: Affine): Affine {
    const { a, b, c, d } = this;
    const { x, y } = this.apply({ x: first.tx, y: first.ty });
    return new Affine().set(
      a * first.a + c * first.b,
      b * first.a + d * first.b,
      a * first.c + c * first.d,
      b * first.c + d * first.d,
      x,
      y,
    );
  }

  /** As a 4 by 4 matrix, column by column. */
  toColumns(): number[] {
    return [this.a, this.b, 0, 0, this.c, this.d, 0, 0, 0, 0, 1, 0, this.tx, this.ty, 0, 1];
  }

  apply({ x, y }: Point): Point {
    return { x: this.a * x + this.c * y + this.tx, y: this.b * x + this.d * y + this.ty };
  }

  /** The smallest upright rectangle around the mapped one. */
  bounds(rect: Rect): Rect {
    const origin = this.apply(rect);
    const [ax, ay] = [this.a * rect.width, this.b * rect.width];
    const [bx, by] = [this.c * rect.height, this.d * rect.height];
    return {
      x: origin.x + Math.min(0, ax) + Math.min(0, bx),
      y: origin.y + Math.min(0, ay) + Math.min(0, by),
      width: Math.abs(ax) + Math.abs(bx),
      height: Math.abs(ay) + Math.abs(by),
    };
  }
}
