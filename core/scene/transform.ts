import { Affine } from '../math/affine.ts';
import type { Point, Size } from '../math/geometry.ts';
import type { Axes } from '../math/vector.ts';
import { Ref } from '../ref.ts';
import { Dirty } from './dirty.ts';
import * as fields from './transform-data.ts';
import { type Orbit, TransformExtras } from './transform-extras.ts';

/** Keeps what it has computed from many nodes. It may store their transforms too, which then change in place. */
export interface RenderCache {
  /** The `Dirty` flags that it needs to be told of. */
  readonly watchedFlags: number;
  /** A node that is attached to it has changed. It may give the node up, with `detachFromCache`. */
  invalidate(node: Transform, flags: number): void;
}

/** A rectangle placed in its parent's space. Lengths are in points with y up; angles are in degrees, clockwise. */
export class Transform extends Ref {
  /** @internal */
  renderCache: RenderCache | undefined = undefined;
  /** Those of `renderCache`, copied so that a change which it ignores does not have to read it. */
  private watchedFlags = 0;
  // The arrays are the node's own, unless its cache stores the position or all of the data.
  private data = fields.newTransformData();
  private base = 0;
  private positions = this.data;
  /** @internal Where the position is in its array. A cache finds its entry for the node by it. */
  positionIndex = 0;
  /** Whether `updateLayout` is due. Set it with `invalidate`. */
  needsLayout = false;
  private _positionResolver: (() => void) | undefined = undefined;
  private extras: TransformExtras | undefined = undefined;

  /**
   * Reports a change, as a combination of `Dirty` flags. Every change that affects drawing must be reported here. A node
   * that draws from state which it cannot watch, such as time or another node, calls it each time that it is drawn.
   */
  invalidate(flags: number): void {
    if ((flags & Dirty.Layout) !== 0) this.needsLayout = true;
    if ((flags & this.watchedFlags) !== 0) this.renderCache?.invalidate(this, flags);
  }

  /** Called before the position is read, for a position that depends on something which cannot report its changes. */
  get positionResolver(): (() => void) | undefined {
    return this._positionResolver;
  }
  set positionResolver(resolver: (() => void) | undefined) {
    this._positionResolver = resolver;
    this.invalidate(Dirty.Structure);
  }

  get x(): number {
    this._positionResolver?.();
    return this.positions[this.positionIndex];
  }
  set x(x: number) {
    this.setPosition(x, this.y);
  }

  get y(): number {
    this._positionResolver?.();
    return this.positions[this.positionIndex + fields.Y];
  }
  set y(y: number) {
    this.setPosition(this.x, y);
  }

  setPosition(x: number, y: number): void {
    const { positions, positionIndex: at } = this;
    positions[at] = x;
    positions[at + fields.Y] = y;
    positions[at + fields.VERSION] = 0;
    // Any other index is in the array of a cache, which sees the move there. The call would slow many moves by a sixth.
    if (at === 0) this.invalidate(Dirty.Position);
  }

  /** @internal Sets two numbers of an array to the position. A fraction that a getter returns may be allocated. */
  readPosition(out: number[], at: number): void {
    this._positionResolver?.();
    const { positions, positionIndex } = this;
    out[at] = positions[positionIndex];
    out[at + 1] = positions[positionIndex + fields.Y];
  }

  get width(): number {
    return this.data[this.base + fields.WIDTH];
  }

  get height(): number {
    return this.data[this.base + fields.HEIGHT];
  }

  get size(): Size {
    return { width: this.width, height: this.height };
  }
  set size({ width, height }: Size) {
    this.setSize(width, height);
  }

  setSize(width: number, height: number): void {
    const { data, base } = this;
    data[base + fields.WIDTH] = width;
    data[base + fields.HEIGHT] = height;
    this.invalidate(Dirty.Transform | Dirty.Appearance);
  }

  /** The point that sits at the position, as a fraction of the size. */
  get anchor(): Point {
    return { x: this.data[this.base + fields.ANCHOR_X], y: this.data[this.base + fields.ANCHOR_Y] };
  }
  set anchor({ x, y }: Point) {
    this.setAnchor(x, y);
  }

  setAnchor(x: number, y: number): void {
    this.data[this.base + fields.ANCHOR_X] = x;
    this.setField(fields.ANCHOR_Y, y);
  }

  get anchorInPoints(): Point {
    return {
      x: this.data[this.base + fields.ANCHOR_X] * this.width,
      y: this.data[this.base + fields.ANCHOR_Y] * this.height,
    };
  }

  /** Whether the position names the lower left corner. The anchor is then only the centre of turning and scaling. */
  get ignoresAnchor(): boolean {
    return this.data[this.base + fields.IGNORES_ANCHOR] === 1;
  }
  set ignoresAnchor(ignores: boolean) {
    this.setField(fields.IGNORES_ANCHOR, ignores ? 1 : 0);
  }

  get scaleX(): number {
    return this.data[this.base + fields.SCALE_X];
  }
  set scaleX(scale: number) {
    this.setScale(scale, this.scaleY);
  }

  get scaleY(): number {
    return this.data[this.base + fields.SCALE_Y];
  }
  set scaleY(scale: number) {
    this.setScale(this.scaleX, scale);
  }

  setScale(x: number, y = x): void {
    this.data[this.base + fields.SCALE_X] = x;
    this.setField(fields.SCALE_Y, y);
  }

  get rotation(): number {
    return this.data[this.base + fields.ROTATION_X];
  }
  set rotation(degrees: number) {
    this.setRotation(degrees, degrees);
  }

  /** Sets `rotationSkewX` and `rotationSkewY`. */
  setRotation(x: number, y: number): void {
    this.data[this.base + fields.ROTATION_X] = x;
    this.setField(fields.ROTATION_Y, y);
  }

  /** Turns the y axis alone. */
  get rotationSkewX(): number {
    return this.data[this.base + fields.ROTATION_X];
  }
  set rotationSkewX(degrees: number) {
    this.setField(fields.ROTATION_X, degrees);
  }

  /** Turns the x axis alone. */
  get rotationSkewY(): number {
    return this.data[this.base + fields.ROTATION_Y];
  }
  set rotationSkewY(degrees: number) {
    this.setField(fields.ROTATION_Y, degrees);
  }

  get skewX(): number {
    return this.data[this.base + fields.SKEW_X];
  }
  set skewX(degrees: number) {
    this.setField(fields.SKEW_X, degrees);
  }

  get skewY(): number {
    return this.data[this.base + fields.SKEW_Y];
  }
  set skewY(degrees: number) {
    this.setField(fields.SKEW_Y, degrees);
  }

  /** Turns about the x and y axes. */
  get tilt(): Point {
    return this.extras?.tilt ?? { x: 0, y: 0 };
  }
  set tilt(tilt: Point) {
    this.changeExtras().tilt = tilt;
  }

  /** Shows it as a camera that orbits its anchor sees it. */
  set orbit(orbit: Orbit) {
    this.changeExtras().orbit = orbit;
  }

  /** Its axes in its parent's space, if a tilt or an orbit turns them. `computeWorld` updates them, and leaves out their z. */
  get turnedAxes(): Axes | undefined {
    return this.extras?.axes;
  }

  /** Applied in the node's own space, before the rest. */
  set additionalTransform(transform: Affine | undefined) {
    this.changeExtras().additional = transform;
  }

  /** Uses this as the transform into the parent's space, until the position, scale or any other part of that changes. */
  overrideTransform(transform: Affine): void {
    const extras = this.changeExtras();
    extras.override = { of: extras.ownTransform(this.data), by: transform };
  }

  /** Sets `out` to this transform followed by `parent`'s. The two may be one object. */
  computeWorld(parent: Affine, out: Affine): Affine {
    this._positionResolver?.();
    if (this.extras) return out.copy(parent.after(this.extras.toParent(this.data)));
    return fields.computeWorld(this.data, this.base, this.positions, this.positionIndex, parent, out);
  }

  /** @internal Whether its transform data alone determines where it is. */
  get hasPlainTransform(): boolean {
    return this._positionResolver === undefined && this.extras === undefined;
  }

  /** @internal Moves the position to a cache's array, and sets `out` to the transform that it would have at the origin. */
  attachPositionToCache(cache: RenderCache, positions: number[], at: number, out: Affine): Affine {
    const { data } = this;
    positions[at + fields.X] = data[fields.X];
    positions[at + fields.Y] = data[fields.Y];
    positions[at + fields.VERSION] = data[fields.X] = data[fields.Y] = 0;
    this.renderCache = cache;
    this.watchedFlags = cache.watchedFlags;
    this.positions = positions;
    this.positionIndex = at;
    return fields.computeWorld(data, 0, data, 0, out.set(1, 0, 0, 1, 0, 0), out);
  }

  /** @internal Moves all of its data to the end of a cache's array. */
  attachToCache(cache: RenderCache, data: number[]): void {
    this.base = this.positionIndex = data.length;
    for (const number of this.data) data.push(number);
    this.data = this.positions = data;
    this.renderCache = cache;
    this.watchedFlags = cache.watchedFlags;
  }

  /** @internal Takes back the data that its cache stores. */
  detachFromCache(): void {
    const { data, positions, positionIndex: at } = this;
    if (data === positions) {
      this.data = this.positions = data.slice(at, at + fields.TRANSFORM_LENGTH);
      this.base = 0;
    } else {
      data[fields.X] = positions[at + fields.X];
      data[fields.Y] = positions[at + fields.Y];
      this.positions = data;
    }
    this.renderCache = undefined;
    this.positionIndex = this.watchedFlags = 0;
  }

  private setField(index: number, value: number): void {
    const { data, base } = this;
    data[base + index] = value;
    data[base + fields.A] = NaN;
    this.invalidate(Dirty.Transform);
  }

  /** A node that has extras is never cached, so its data is its own from here on. */
  private changeExtras(): TransformExtras {
    this.extras ??= new TransformExtras();
    this.invalidate(Dirty.Structure);
    this.setField(fields.A, NaN);
    return this.extras;
  }
}
