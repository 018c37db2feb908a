import { Affine } from '../math/affine.ts';
import { type Point, RADIANS_PER_DEGREE, type Size } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import * as box from './box.ts';

/**
 * Keeps what it has worked out from many boxes, and holds some of their numbers, so that changing those tells nobody. It
 * knows a box by the index `at` which that one's position lies.
 */
export interface Keeper {
  /** Something that it does not hold has changed. */
  changed(owner: Spatial, at: number): void;
  /** It must give the box back, with `reclaim`. */
  release(owner: Spatial, at: number): void;
}

/** A box placed in its parent's space. Lengths are in points with y up; angles are in degrees, clockwise. */
export class Spatial extends Ref {
  /** @internal */
  keeper: Keeper | undefined = undefined;
  // Its numbers are its own, unless its keeper holds the position or all of them.
  private numbers = box.newBox();
  private base = 0;
  private positions = this.numbers;
  /** @internal */
  at = 0;
  private follow: (() => void) | undefined = undefined;
  /** Few boxes ever leave the plane. */
  private depth: { tilt: Point; outlook: Affine } | undefined = undefined;

  /** Called before the position is read, for a box whose position follows from something that cannot announce changes. */
  get placer(): (() => void) | undefined {
    return this.follow;
  }
  set placer(placer: (() => void) | undefined) {
    this.follow = placer;
    this.leaveKeeper();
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
    return this.positions[this.at + box.Y];
  }
  set y(y: number) {
    this.setPosition(this.x, y);
  }

  setPosition(x: number, y: number): void {
    const { positions, at } = this;
    positions[at] = x;
    positions[at + box.Y] = y;
    positions[at + box.STAMP] = 0;
  }

  get width(): number {
    return this.numbers[this.base + box.WIDTH];
  }

  get height(): number {
    return this.numbers[this.base + box.HEIGHT];
  }

  get size(): Size {
    return { width: this.width, height: this.height };
  }
  set size({ width, height }: Size) {
    this.setSize(width, height);
  }

  setSize(width: number, height: number): void {
    const { numbers, base } = this;
    numbers[base + box.WIDTH] = width;
    numbers[base + box.HEIGHT] = height;
    this.changed();
  }

  /** The point that sits at the position, as a fraction of the size. */
  get anchor(): Point {
    return { x: this.numbers[this.base + box.ANCHOR_X], y: this.numbers[this.base + box.ANCHOR_Y] };
  }
  set anchor({ x, y }: Point) {
    this.setAnchor(x, y);
  }

  setAnchor(x: number, y: number): void {
    this.numbers[this.base + box.ANCHOR_X] = x;
    this.reshape(box.ANCHOR_Y, y);
  }

  get anchorInPoints(): Point {
    return {
      x: this.numbers[this.base + box.ANCHOR_X] * this.width,
      y: this.numbers[this.base + box.ANCHOR_Y] * this.height,
    };
  }

  /** Whether the position names the lower left corner. The anchor is then only the centre of turning and scaling. */
  get ignoresAnchor(): boolean {
    return this.numbers[this.base + box.IGNORES_ANCHOR] === 1;
  }
  set ignoresAnchor(ignores: boolean) {
    this.reshape(box.IGNORES_ANCHOR, ignores ? 1 : 0);
  }

  get scaleX(): number {
    return this.numbers[this.base + box.SCALE_X];
  }
  set scaleX(scale: number) {
    this.setScale(scale, this.scaleY);
  }

  get scaleY(): number {
    return this.numbers[this.base + box.SCALE_Y];
  }
  set scaleY(scale: number) {
    this.setScale(this.scaleX, scale);
  }

  setScale(x: number, y = x): void {
    this.numbers[this.base + box.SCALE_X] = x;
    this.reshape(box.SCALE_Y, y);
  }

  get rotation(): number {
    return this.numbers[this.base + box.TURN_X];
  }
  set rotation(degrees: number) {
    this.numbers[this.base + box.TURN_X] = degrees;
    this.reshape(box.TURN_Y, degrees);
  }

  /** Turns the y axis alone. */
  get rotationSkewX(): number {
    return this.numbers[this.base + box.TURN_X];
  }
  set rotationSkewX(degrees: number) {
    this.reshape(box.TURN_X, degrees);
  }

  /** Turns the x axis alone. */
  get rotationSkewY(): number {
    return this.numbers[this.base + box.TURN_Y];
  }
  set rotationSkewY(degrees: number) {
    this.reshape(box.TURN_Y, degrees);
  }

  get skewX(): number {
    return this.numbers[this.base + box.SKEW_X];
  }
  set skewX(degrees: number) {
    this.reshape(box.SKEW_X, degrees);
  }

  get skewY(): number {
    return this.numbers[this.base + box.SKEW_Y];
  }
  set skewY(degrees: number) {
    this.reshape(box.SKEW_Y, degrees);
  }

  /** Turns about the x and y axes, seen without perspective. */
  get tilt(): Point {
    return this.depth?.tilt ?? { x: 0, y: 0 };
  }
  set tilt(tilt: Point) {
    this.depth = { tilt, outlook: this.outlook };
    this.leaveKeeper();
    this.reshape(box.A, NaN);
  }

  /** Applied about the anchor, before all else. Its translation is not used. */
  get outlook(): Affine {
    return this.depth?.outlook ?? new Affine();
  }
  set outlook(outlook: Affine) {
    this.depth = { tilt: this.tilt, outlook };
    this.leaveKeeper();
    this.reshape(box.A, NaN);
  }

  /** Sets `out` to this box's transform followed by `parent`'s. The two may be one object. */
  placeIn(parent: Affine, out: Affine): Affine {
    this.follow?.();
    if (this.depth) this.leavePlane(this.depth.tilt, this.depth.outlook);
    return box.placeBox(this.numbers, this.base, this.positions, this.at, parent, out);
  }

  /** @internal Whether its numbers alone say where it is. */
  get isSimplyPlaced(): boolean {
    return this.follow === undefined && this.depth === undefined;
  }

  /** @internal Moves the position to a keeper's array, and sets `out` to the transform that it would have at the origin. */
  entrustPosition(keeper: Keeper, positions: number[], at: number, out: Affine): Affine {
    const { numbers } = this;
    positions[at + box.X] = numbers[box.X];
    positions[at + box.Y] = numbers[box.Y];
    positions[at + box.STAMP] = numbers[box.X] = numbers[box.Y] = 0;
    this.keeper = keeper;
    this.positions = positions;
    this.at = at;
    return box.placeBox(numbers, 0, numbers, 0, out.set(1, 0, 0, 1, 0, 0), out);
  }

  /** @internal Moves all its numbers to the end of a keeper's array. */
  entrustAll(keeper: Keeper, numbers: number[]): void {
    this.base = this.at = numbers.length;
    for (const number of this.numbers) numbers.push(number);
    this.numbers = this.positions = numbers;
    this.keeper = keeper;
  }

  /** @internal Takes back what its keeper holds. */
  reclaim(): void {
    const { numbers, positions, at } = this;
    if (numbers === positions) {
      this.numbers = this.positions = numbers.slice(at, at + box.BOX_WORDS);
      this.base = 0;
    } else {
      numbers[box.X] = positions[at + box.X];
      numbers[box.Y] = positions[at + box.Y];
      this.positions = numbers;
    }
    this.keeper = undefined;
    this.at = 0;
  }

  /** @internal For a change to how it looks. */
  changed(): void {
    this.keeper?.changed(this, this.at);
  }

  /** @internal For a change to its members, or one after which it may have to be drawn in another way. */
  leaveKeeper(): void {
    this.keeper?.release(this, this.at);
  }

  private reshape(index: number, value: number): void {
    const { numbers, base } = this;
    numbers[base + index] = value;
    numbers[base + box.A] = NaN;
    if (numbers !== this.positions) this.changed();
  }

  /** The tilt comes after the scale and before the rotation. Such a box has no keeper. */
  private leavePlane(tilt: Point, outlook: Affine): void {
    const { numbers } = this;
    if (!Number.isNaN(numbers[box.A])) return;
    box.updateMatrix(numbers, 0);
    const linear = (a: number, b: number, c: number, d: number): Affine => new Affine().set(a, b, c, d, 0, 0);
    const [x, y, turn] = [tilt.x, tilt.y, -numbers[box.TURN_Y]].map((degrees) => degrees * RADIANS_PER_DEGREE);
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const { a, b, c, d } = linear(cos, sin, -sin, cos)
      .after(linear(Math.cos(y), 0, Math.sin(y) * Math.sin(x), Math.cos(x)))
      .after(linear(cos, -sin, sin, cos))
      .after(linear(numbers[box.A], numbers[box.B], numbers[box.C], numbers[box.D]))
      .after(outlook);
    numbers.splice(box.A, 4, a, b, c, d);
  }
}
