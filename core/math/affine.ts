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

  equals({ a, b, c, d, tx, ty }: Affine): boolean {
    return a === this.a && b === this.b && c === this.c && d === this.d && tx === this.tx && ty === this.ty;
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
    return new Affine().multiply(this, first);
  }

  /** Becomes `outer.after(inner)`, without allocating. It may be either of them. */
  multiply(outer: Affine, inner: Affine): this {
    const { a, b, c, d, tx, ty } = inner;
    const { a: oa, b: ob, c: oc, d: od } = outer;
    this.tx = oa * tx + oc * ty + outer.tx;
    this.ty = ob * tx + od * ty + outer.ty;
    this.a = oa * a + oc * b;
    this.b = ob * a + od * b;
    this.c = oa * c + oc * d;
    this.d = ob * c + od * d;
    return this;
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
