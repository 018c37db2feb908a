import { Affine } from '../math/affine.ts';
import { type Point, RADIANS_PER_DEGREE, type Size } from '../math/geometry.ts';
import { Ref } from '../ref.ts';

/**
 * Keeps what it has worked out from many boxes, each at a seat. It also holds their positions, so that a move writes a few
 * numbers and tells nobody. A box that changes in any other way leaves.
 */
export interface Keeper {
  /** For each seat an x, a y, and a stamp of the keeper's own, which a move sets to 0. */
  readonly positions: number[];
  vacate(seat: number): void;
}

export const WORDS_PER_SEAT = 3;

// A box's numbers lie in one array. As fields, each fraction would be an object of its own, found by way of the class.
const X = 0;
const Y = 1;
const STAMP = 2;
const WIDTH = 3;
const HEIGHT = 4;
const ANCHOR_X = 5;
const ANCHOR_Y = 6;
/** 1 or 0. */
const IGNORES_ANCHOR = 7;
/** Scale, rotation and skew as a matrix. `A` is NaN until it is next needed. */
const A = 8;
const B = 9;
const C = 10;
const D = 11;
const SCALE_X = 12;
const SCALE_Y = 13;
const TURN_X = 14;
const TURN_Y = 15;
const SKEW_X = 16;
const SKEW_Y = 17;

/** A box placed in its parent's space. Lengths are in points with y up; angles are in degrees, clockwise. */
export class Spatial extends Ref {
  private readonly numbers = [0, 0, 0, 0, 0, 0, 0, 0, NaN, 0, 0, 1, 1, 1, 0, 0, 0, 0];
  /** The position is here from index `at`: among its own numbers, or else its keeper's. */
  private positions = this.numbers;
  private at = X;
  private keeper: Keeper | undefined = undefined;
  private follow: (() => void) | undefined = undefined;
  /** Few boxes ever leave the plane. */
  private depth: { tilt: Point; outlook: Affine } | undefined = undefined;

  /** Called before the position is read, for a box whose position follows from something that cannot announce changes. */
  get placer(): (() => void) | undefined {
    return this.follow;
  }
  set placer(placer: (() => void) | undefined) {
    this.follow = placer;
    this.changed();
  }

  get x(): number {
    this.follow?.();
    return this.positions[this.at];
  }
  set x(x: number) {
    this.setPosition(x, this.y);
  }

  get y(): number {
    this.follow?.();
    return this.positions[this.at + Y];
  }
  set y(y: number) {
    this.setPosition(this.x, y);
  }

  setPosition(x: number, y: number): void {
    const { positions, at } = this;
    positions[at] = x;
    positions[at + Y] = y;
    positions[at + STAMP] = 0;
  }

  get width(): number {
    return this.numbers[WIDTH];
  }

  get height(): number {
    return this.numbers[HEIGHT];
  }

  get size(): Size {
    return { width: this.width, height: this.height };
  }
  set size({ width, height }: Size) {
    this.setSize(width, height);
  }

  setSize(width: number, height: number): void {
    const { numbers } = this;
    numbers[WIDTH] = width;
    numbers[HEIGHT] = height;
    this.changed();
  }

  /** The point that sits at the position, as a fraction of the size. */
  get anchor(): Point {
    return { x: this.numbers[ANCHOR_X], y: this.numbers[ANCHOR_Y] };
  }
  set anchor({ x, y }: Point) {
    this.setAnchor(x, y);
  }

  setAnchor(x: number, y: number): void {
    const { numbers } = this;
    numbers[ANCHOR_X] = x;
    numbers[ANCHOR_Y] = y;
    this.changed();
  }

  get anchorInPoints(): Point {
    return { x: this.numbers[ANCHOR_X] * this.width, y: this.numbers[ANCHOR_Y] * this.height };
  }

  /** Whether the position names the lower left corner. The anchor is then only the centre of turning and scaling. */
  get ignoresAnchor(): boolean {
    return this.numbers[IGNORES_ANCHOR] === 1;
  }
  set ignoresAnchor(ignores: boolean) {
    this.reshape(IGNORES_ANCHOR, ignores ? 1 : 0);
  }

  get scaleX(): number {
    return this.numbers[SCALE_X];
  }
  set scaleX(scale: number) {
    this.setScale(scale, this.scaleY);
  }

  get scaleY(): number {
    return this.numbers[SCALE_Y];
  }
  set scaleY(scale: number) {
    this.setScale(this.scaleX, scale);
  }

  setScale(x: number, y = x): void {
    this.numbers[SCALE_X] = x;
    this.reshape(SCALE_Y, y);
  }

  get rotation(): number {
    return this.numbers[TURN_X];
  }
  set rotation(degrees: number) {
    this.numbers[TURN_X] = degrees;
    this.reshape(TURN_Y, degrees);
  }

  /** Turns the y axis alone. */
  get rotationSkewX(): number {
    return this.numbers[TURN_X];
  }
  set rotationSkewX(degrees: number) {
    this.reshape(TURN_X, degrees);
  }

  /** Turns the x axis alone. */
  get rotationSkewY(): number {
    return this.numbers[TURN_Y];
  }
  set rotationSkewY(degrees: number) {
    this.reshape(TURN_Y, degrees);
  }

  get skewX(): number {
    return this.numbers[SKEW_X];
  }
  set skewX(degrees: number) {
    this.reshape(SKEW_X, degrees);
  }

  get skewY(): number {
    return this.numbers[SKEW_Y];
  }
  set skewY(degrees: number) {
    this.reshape(SKEW_Y, degrees);
  }

  /** Turns about the x and y axes, seen without perspective. */
  get tilt(): Point {
    return this.depth?.tilt ?? { x: 0, y: 0 };
  }
  set tilt(tilt: Point) {
    this.depth = { tilt, outlook: this.outlook };
    this.reshape(A, NaN);
  }

  /** Applied about the anchor, before all else. Its translation is not used. */
  get outlook(): Affine {
    return this.depth?.outlook ?? new Affine();
  }
  set outlook(outlook: Affine) {
    this.depth = { tilt: this.tilt, outlook };
    this.reshape(A, NaN);
  }

  /** Sets `out` to this box's transform followed by `parent`'s. The two may be one object. */
  placeIn(parent: Affine, out: Affine): Affine {
    this.follow?.();
    const { numbers, positions, at } = this;
    if (Number.isNaN(numbers[A])) this.updateMatrix(numbers);
    const a = numbers[A];
    const b = numbers[B];
    const c = numbers[C];
    const d = numbers[D];
    const anchorX = numbers[ANCHOR_X] * numbers[WIDTH];
    const anchorY = numbers[ANCHOR_Y] * numbers[HEIGHT];
    let x = positions[at] - a * anchorX - c * anchorY;
    let y = positions[at + Y] - b * anchorX - d * anchorY;
    if (numbers[IGNORES_ANCHOR] === 1) {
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

  /**
   * Hands the position to a keeper, and sets `out` to the transform that the box would have at the origin.
   * @internal
   */
  entrust(keeper: Keeper, seat: number, out: Affine): Affine {
    const { numbers } = this;
    const { positions } = keeper;
    const at = seat * WORDS_PER_SEAT;
    positions[at] = numbers[X];
    positions[at + Y] = numbers[Y];
    positions[at + STAMP] = 0;
    numbers[X] = numbers[Y] = 0;
    this.placeIn(out.set(1, 0, 0, 1, 0, 0), out);
    this.keeper = keeper;
    this.positions = positions;
    this.at = at;
    return out;
  }

  /**
   * Leaves its keeper, if it has one. Every change but a move calls it.
   * @internal
   */
  changed(): void {
    const { keeper } = this;
    if (keeper === undefined) return;
    const { numbers, positions, at } = this;
    numbers[X] = positions[at];
    numbers[Y] = positions[at + Y];
    keeper.vacate(at / WORDS_PER_SEAT);
    this.keeper = undefined;
    this.positions = numbers;
    this.at = X;
  }

  private reshape(index: number, value: number): void {
    const { numbers } = this;
    numbers[index] = value;
    numbers[A] = NaN;
    this.changed();
  }

  private updateMatrix(numbers: number[]): void {
    const turnX = numbers[TURN_X];
    const radiansY = -numbers[TURN_Y] * RADIANS_PER_DEGREE;
    const cos = radiansY === 0 ? 1 : Math.cos(radiansY);
    const sin = radiansY === 0 ? radiansY : Math.sin(radiansY);
    const rigid = turnX === numbers[TURN_Y];
    const a = cos * numbers[SCALE_X];
    const b = sin * numbers[SCALE_X];
    const c = (rigid ? -sin : Math.sin(turnX * RADIANS_PER_DEGREE)) * numbers[SCALE_Y];
    const d = (rigid ? cos : Math.cos(turnX * RADIANS_PER_DEGREE)) * numbers[SCALE_Y];
    const tanX = numbers[SKEW_X] && Math.tan(numbers[SKEW_X] * RADIANS_PER_DEGREE);
    const tanY = numbers[SKEW_Y] && Math.tan(numbers[SKEW_Y] * RADIANS_PER_DEGREE);
    numbers[A] = a + c * tanY;
    numbers[B] = b + d * tanY;
    numbers[C] = a * tanX + c;
    numbers[D] = b * tanX + d;
    if (this.depth) this.leavePlane(this.depth.tilt, this.depth.outlook, cos, sin);
  }

  /** The tilt comes after the scale and before the rotation, whose cosine and sine are given. */
  private leavePlane(tilt: Point, outlook: Affine, cos: number, sin: number): void {
    const { numbers } = this;
    const linear = (a: number, b: number, c: number, d: number): Affine => new Affine().set(a, b, c, d, 0, 0);
    const [x, y] = [tilt.x * RADIANS_PER_DEGREE, tilt.y * RADIANS_PER_DEGREE];
    const matrix = linear(cos, sin, -sin, cos)
      .after(linear(Math.cos(y), 0, Math.sin(y) * Math.sin(x), Math.cos(x)))
      .after(linear(cos, -sin, sin, cos))
      .after(linear(numbers[A], numbers[B], numbers[C], numbers[D]))
      .after(outlook);
    [numbers[A], numbers[B], numbers[C], numbers[D]] = [matrix.a, matrix.b, matrix.c, matrix.d];
  }
}
