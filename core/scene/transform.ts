import { Affine } from '../math/affine.ts';
import { type Point, RADIANS_PER_DEGREE, type Size } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import * as box from './transform-data.ts';

/**
 * Keeps what it has worked out from many boxes, and holds some of their numbers, so that changing those tells nobody. It
 * knows a box by the index `at` which that one's position lies.
 */
export interface RenderCache {
  /** Something that it does not hold has changed. */
  changed(owner: Transform, at: number): void;
  /** It must give the box back, with `reclaim`. */
  release(owner: Transform, at: number): void;
}

/** A box placed in its parent's space. Lengths are in points with y up; angles are in degrees, clockwise. */
export class Transform extends Ref {
  /** @internal */
  renderCache: RenderCache | undefined = undefined;
  // Its numbers are its own, unless its keeper holds the position or all of them.
  private data = box.newTransformData();
  private base = 0;
  private positions = this.data;
  /** @internal */
  positionIndex = 0;
  private resolver: (() => void) | undefined = undefined;
  /** Few boxes ever leave the plane. */
  private depth: { tilt: Point; outlook: Affine } | undefined = undefined;

  /** Called before the position is read, for a box whose position follows from something that cannot announce changes. */
  get positionResolver(): (() => void) | undefined {
    return this.resolver;
  }
  set positionResolver(placer: (() => void) | undefined) {
    this.resolver = placer;
    this.leaveKeeper();
  }

  get x(): number {
    this.resolver?.();
    return this.positions[this.positionIndex];
  }
  set x(x: number) {
    this.setPosition(x, this.y);
  }

  get y(): number {
    this.resolver?.();
    return this.positions[this.positionIndex + box.Y];
  }
  set y(y: number) {
    this.setPosition(this.x, y);
  }

  setPosition(x: number, y: number): void {
    const { positions, positionIndex: at } = this;
    positions[at] = x;
    positions[at + box.Y] = y;
    positions[at + box.VERSION] = 0;
  }

  get width(): number {
    return this.data[this.base + box.WIDTH];
  }

  get height(): number {
    return this.data[this.base + box.HEIGHT];
  }

  get size(): Size {
    return { width: this.width, height: this.height };
  }
  set size({ width, height }: Size) {
    this.setSize(width, height);
  }

  setSize(width: number, height: number): void {
    const { data: numbers, base } = this;
    numbers[base + box.WIDTH] = width;
    numbers[base + box.HEIGHT] = height;
    this.changed();
  }

  /** The point that sits at the position, as a fraction of the size. */
  get anchor(): Point {
    return { x: this.data[this.base + box.ANCHOR_X], y: this.data[this.base + box.ANCHOR_Y] };
  }
  set anchor({ x, y }: Point) {
    this.setAnchor(x, y);
  }

  setAnchor(x: number, y: number): void {
    this.data[this.base + box.ANCHOR_X] = x;
    this.reshape(box.ANCHOR_Y, y);
  }

  get anchorInPoints(): Point {
    return {
      x: this.data[this.base + box.ANCHOR_X] * this.width,
      y: this.data[this.base + box.ANCHOR_Y] * this.height,
    };
  }

  /** Whether the position names the lower left corner. The anchor is then only the centre of turning and scaling. */
  get ignoresAnchor(): boolean {
    return this.data[this.base + box.IGNORES_ANCHOR] === 1;
  }
  set ignoresAnchor(ignores: boolean) {
    this.reshape(box.IGNORES_ANCHOR, ignores ? 1 : 0);
  }

  get scaleX(): number {
    return this.data[this.base + box.SCALE_X];
  }
  set scaleX(scale: number) {
    this.setScale(scale, this.scaleY);
  }

  get scaleY(): number {
    return this.data[this.base + box.SCALE_Y];
  }
  set scaleY(scale: number) {
    this.setScale(this.scaleX, scale);
  }

  setScale(x: number, y = x): void {
    this.data[this.base + box.SCALE_X] = x;
    this.reshape(box.SCALE_Y, y);
  }

  get rotation(): number {
    return this.data[this.base + box.ROTATION_X];
  }
  set rotation(degrees: number) {
    this.data[this.base + box.ROTATION_X] = degrees;
    this.reshape(box.ROTATION_Y, degrees);
  }

  /** Turns the y axis alone. */
  get rotationSkewX(): number {
    return this.data[this.base + box.ROTATION_X];
  }
  set rotationSkewX(degrees: number) {
    this.reshape(box.ROTATION_X, degrees);
  }

  /** Turns the x axis alone. */
  get rotationSkewY(): number {
    return this.data[this.base + box.ROTATION_Y];
  }
  set rotationSkewY(degrees: number) {
    this.reshape(box.ROTATION_Y, degrees);
  }

  get skewX(): number {
    return this.data[this.base + box.SKEW_X];
  }
  set skewX(degrees: number) {
    this.reshape(box.SKEW_X, degrees);
  }

  get skewY(): number {
    return this.data[this.base + box.SKEW_Y];
  }
  set skewY(degrees: number) {
    this.reshape(box.SKEW_Y, degrees);
  }

  /** Turns about the x and y axes, seen without perspective. */
  get tilt(): Point {
    return this.depth?.tilt ?? { x: 0, y: 0 };
  }
  set tilt(tilt: Point) {
    this.depth = { tilt, outlook: this.cameraMatrix };
    this.leaveKeeper();
    this.reshape(box.A, NaN);
  }

  /** Applied about the anchor, before all else. Its translation is not used. */
  get cameraMatrix(): Affine {
    return this.depth?.outlook ?? new Affine();
  }
  set cameraMatrix(outlook: Affine) {
    this.depth = { tilt: this.tilt, outlook };
    this.leaveKeeper();
    this.reshape(box.A, NaN);
  }

  /** Sets `out` to this box's transform followed by `parent`'s. The two may be one object. */
  computeWorld(parent: Affine, out: Affine): Affine {
    this.resolver?.();
    if (this.depth) this.updateTiltedMatrix(this.depth.tilt, this.depth.outlook);
    return box.computeWorld(this.data, this.base, this.positions, this.positionIndex, parent, out);
  }

  /** @internal Whether its numbers alone say where it is. */
  get hasPlainTransform(): boolean {
    return this.resolver === undefined && this.depth === undefined;
  }

  /** @internal Moves the position to a keeper's array, and sets `out` to the transform that it would have at the origin. */
  attachPositionToCache(keeper: RenderCache, positions: number[], at: number, out: Affine): Affine {
    const { data: numbers } = this;
    positions[at + box.X] = numbers[box.X];
    positions[at + box.Y] = numbers[box.Y];
    positions[at + box.VERSION] = numbers[box.X] = numbers[box.Y] = 0;
    this.renderCache = keeper;
    this.positions = positions;
    this.positionIndex = at;
    return box.computeWorld(numbers, 0, numbers, 0, out.set(1, 0, 0, 1, 0, 0), out);
  }

  /** @internal Moves all its numbers to the end of a keeper's array. */
  attachToCache(keeper: RenderCache, numbers: number[]): void {
    this.base = this.positionIndex = numbers.length;
    for (const number of this.data) numbers.push(number);
    this.data = this.positions = numbers;
    this.renderCache = keeper;
  }

  /** @internal Takes back what its keeper holds. */
  detachFromCache(): void {
    const { data: numbers, positions, positionIndex: at } = this;
    if (numbers === positions) {
      this.data = this.positions = numbers.slice(at, at + box.TRANSFORM_LENGTH);
      this.base = 0;
    } else {
      numbers[box.X] = positions[at + box.X];
      numbers[box.Y] = positions[at + box.Y];
      this.positions = numbers;
    }
    this.renderCache = undefined;
    this.positionIndex = 0;
  }

  /** @internal For a change to how it looks. */
  changed(): void {
    this.renderCache?.changed(this, this.positionIndex);
  }

  /** @internal For a change to its members, or one after which it may have to be drawn in another way. */
  leaveKeeper(): void {
    this.renderCache?.release(this, this.positionIndex);
  }

  private reshape(index: number, value: number): void {
    const { data: numbers, base } = this;
    numbers[base + index] = value;
    numbers[base + box.A] = NaN;
    if (numbers !== this.positions) this.changed();
  }

  /** The tilt comes after the scale and before the rotation. Such a box has no keeper. */
  private updateTiltedMatrix(tilt: Point, outlook: Affine): void {
    const { data: numbers } = this;
    if (!Number.isNaN(numbers[box.A])) return;
    box.updateMatrix(numbers, 0);
    const linear = (a: number, b: number, c: number, d: number): Affine => new Affine().set(a, b, c, d, 0, 0);
    const [x, y, turn] = [tilt.x, tilt.y, -numbers[box.ROTATION_Y]].map((degrees) => degrees * RADIANS_PER_DEGREE);
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const { a, b, c, d } = linear(cos, sin, -sin, cos)
      .after(linear(Math.cos(y), 0, Math.sin(y) * Math.sin(x), Math.cos(x)))
      .after(linear(cos, -sin, sin, cos))
      .after(linear(numbers[box.A], numbers[box.B], numbers[box.C], numbers[box.D]))
      .after(outlook);
    numbers.splice(box.A, 4, a, b, c, d);
  }
}
