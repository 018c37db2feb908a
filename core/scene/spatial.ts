import { Affine } from '../math/affine.ts';
import { type Point, RADIANS_PER_DEGREE, type Size } from '../math/geometry.ts';
import { Ref } from '../ref.ts';

/** A box placed in its parent's space. Lengths are in points with y up; angles are in degrees, clockwise. */
export class Spatial extends Ref {
  /** Whether the position names the lower left corner. The anchor is then only the centre of turning and scaling. */
  ignoresAnchor = false;
  /** Called before the position is read, for a box whose position follows from something that cannot announce changes. */
  placer: (() => void) | undefined = undefined;

  private positionX = 0;
  private positionY = 0;
  private sizeX = 0;
  private sizeY = 0;
  private pivotX = 0;
  private pivotY = 0;

  // Scale, rotation and skew as a matrix, which is worked out when it is next needed.
  private matrixStale = false;
  private a = 1;
  private b = 0;
  private c = 0;
  private d = 1;

  private stretchX = 1;
  private stretchY = 1;
  private turnX = 0;
  private turnY = 0;
  private shearX = 0;
  private shearY = 0;
  /** Few boxes ever leave the plane. */
  private depth: { tilt: Point; outlook: Affine } | undefined = undefined;

  get x(): number {
    this.placer?.();
    return this.positionX;
  }
  set x(x: number) {
    this.setPosition(x, this.y);
  }

  get y(): number {
    this.placer?.();
    return this.positionY;
  }
  set y(y: number) {
    this.setPosition(this.x, y);
  }

  setPosition(x: number, y: number): void {
    this.positionX = x;
    this.positionY = y;
  }

  get width(): number {
    return this.sizeX;
  }

  get height(): number {
    return this.sizeY;
  }

  get size(): Size {
    return { width: this.width, height: this.height };
  }
  set size({ width, height }: Size) {
    this.setSize(width, height);
  }

  setSize(width: number, height: number): void {
    this.sizeX = width;
    this.sizeY = height;
  }

  /** The point that sits at the position, as a fraction of the size. */
  get anchor(): Point {
    return { x: this.pivotX, y: this.pivotY };
  }
  set anchor({ x, y }: Point) {
    this.setAnchor(x, y);
  }

  setAnchor(x: number, y: number): void {
    this.pivotX = x;
    this.pivotY = y;
  }

  get anchorInPoints(): Point {
    return { x: this.pivotX * this.width, y: this.pivotY * this.height };
  }

  get scaleX(): number {
    return this.stretchX;
  }
  set scaleX(scale: number) {
    this.setScale(scale, this.scaleY);
  }

  get scaleY(): number {
    return this.stretchY;
  }
  set scaleY(scale: number) {
    this.setScale(this.scaleX, scale);
  }

  setScale(x: number, y = x): void {
    this.stretchX = x;
    this.stretchY = y;
    this.matrixStale = true;
  }

  get rotation(): number {
    return this.turnX;
  }
  set rotation(degrees: number) {
    this.turnX = this.turnY = degrees;
    this.matrixStale = true;
  }

  /** Turns the y axis alone. */
  get rotationSkewX(): number {
    return this.turnX;
  }
  set rotationSkewX(degrees: number) {
    this.turnX = degrees;
    this.matrixStale = true;
  }

  /** Turns the x axis alone. */
  get rotationSkewY(): number {
    return this.turnY;
  }
  set rotationSkewY(degrees: number) {
    this.turnY = degrees;
    this.matrixStale = true;
  }

  get skewX(): number {
    return this.shearX;
  }
  set skewX(degrees: number) {
    this.shearX = degrees;
    this.matrixStale = true;
  }

  get skewY(): number {
    return this.shearY;
  }
  set skewY(degrees: number) {
    this.shearY = degrees;
    this.matrixStale = true;
  }

  /** Turns about the x and y axes, seen without perspective. */
  get tilt(): Point {
    return this.depth?.tilt ?? { x: 0, y: 0 };
  }
  set tilt(tilt: Point) {
    this.depth = { tilt, outlook: this.outlook };
    this.matrixStale = true;
  }

  /** Applied about the anchor, before all else. Its translation is not used. */
  get outlook(): Affine {
    return this.depth?.outlook ?? new Affine();
  }
  set outlook(outlook: Affine) {
    this.depth = { tilt: this.tilt, outlook };
    this.matrixStale = true;
  }

  /** Sets `out` to this box's transform followed by `parent`'s. The two may be one object. */
  placeIn(parent: Affine, out: Affine): Affine {
    this.placer?.();
    if (this.matrixStale) this.updateMatrix();
    const { a, b, c, d } = this;
    const anchorX = this.pivotX * this.sizeX;
    const anchorY = this.pivotY * this.sizeY;
    let x = this.positionX - a * anchorX - c * anchorY;
    let y = this.positionY - b * anchorX - d * anchorY;
    if (this.ignoresAnchor) {
      x += anchorX;
      y += anchorY;
    }
    const { a: pa, b: pb, c: pc, d: pd } = parent;
    out.tx = pa * x + pc * y + parent.tx;
    out.ty = pb * x + pd * y + parent.ty;
    out.a = pa * a + pc * b;
    out.b = pb * a + pd * b;
    out.c = pa * c + pc * d;
    out.d = pb * c + pd * d;
    return out;
  }

  private updateMatrix(): void {
    const radiansY = -this.turnY * RADIANS_PER_DEGREE;
    const cos = Math.cos(radiansY);
    const sin = Math.sin(radiansY);
    const rigid = this.turnX === this.turnY;
    const a = cos * this.stretchX;
    const b = sin * this.stretchX;
    const c = (rigid ? -sin : Math.sin(this.turnX * RADIANS_PER_DEGREE)) * this.stretchY;
    const d = (rigid ? cos : Math.cos(this.turnX * RADIANS_PER_DEGREE)) * this.stretchY;
    const tanX = this.shearX && Math.tan(this.shearX * RADIANS_PER_DEGREE);
    const tanY = this.shearY && Math.tan(this.shearY * RADIANS_PER_DEGREE);
    this.a = a + c * tanY;
    this.b = b + d * tanY;
    this.c = a * tanX + c;
    this.d = b * tanX + d;
    if (this.depth) this.leavePlane(this.depth.tilt, this.depth.outlook, cos, sin);
    this.matrixStale = false;
  }

  /** The tilt comes after the scale and before the rotation, whose cosine and sine are given. */
  private leavePlane(tilt: Point, outlook: Affine, cos: number, sin: number): void {
    const linear = (a: number, b: number, c: number, d: number): Affine => new Affine().set(a, b, c, d, 0, 0);
    const [x, y] = [tilt.x * RADIANS_PER_DEGREE, tilt.y * RADIANS_PER_DEGREE];
    const matrix = linear(cos, sin, -sin, cos)
      .after(linear(Math.cos(y), 0, Math.sin(y) * Math.sin(x), Math.cos(x)))
      .after(linear(cos, -sin, sin, cos))
      .after(linear(this.a, this.b, this.c, this.d))
      .after(outlook);
    [this.a, this.b, this.c, this.d] = [matrix.a, matrix.b, matrix.c, matrix.d];
  }
}
