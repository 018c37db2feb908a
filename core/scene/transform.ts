import { Affine } from '../math/affine.ts';
import type { Point, Rect, Size } from '../math/geometry.ts';
import type { Axes } from '../math/vector.ts';
import { Ref } from '../ref.ts';
import type { RenderCache } from './cache/render-cache.ts';
import { DISPLACED } from './cache/rows.ts';
import { Dirty } from './dirty.ts';
import * as fields from './transform-data.ts';
import { type Orbit, TransformExtras } from './transform-extras.ts';

/** A rectangle placed in its parent's space. Lengths are in points with y up; angles are in degrees, clockwise. */
export class Transform extends Ref {
  /** @internal The cache in which it has a row, from when it is first drawn. */
  renderCache: RenderCache | undefined = undefined;
  /** The same as `cacheRow` while that row stores its position and its matrix. Otherwise it is 0. */
  private transformRow = 0;
  private readonly transformData = fields.newTransformData();
  /** @internal 0 for none. */
  cacheRow = 0;
  /** Whether `updateLayout` is due. Set it with `invalidate`. */
  needsLayout = false;
  private _positionResolver: (() => void) | undefined = undefined;
  private extras: TransformExtras | undefined = undefined;

  /**
   * Reports a change, as a combination of `Dirty` flags. Every change that affects drawing must be reported here. A node
   * that is animating by itself calls it each time that it is drawn.
   */
  invalidate(flags: number): void {
    if ((flags & Dirty.Layout) !== 0) this.needsLayout = true;
    this.renderCache?.mark(this.cacheRow, flags);
  }

  /** Called before the position is read, for a position that depends on something which cannot report its changes. */
  get positionResolver(): (() => void) | undefined {
    return this._positionResolver;
  }
  set positionResolver(resolver: (() => void) | undefined) {
    this.storeTransform(false);
    this._positionResolver = resolver;
    this.invalidate(Dirty.Structure);
  }

  get x(): number {
    return this.readCoordinate(0);
  }
  set x(x: number) {
    this.setPosition(x, this.y);
  }

  get y(): number {
    return this.readCoordinate(1);
  }
  set y(y: number) {
    this.setPosition(this.x, y);
  }

  setPosition(x: number, y: number): void {
    const row = this.transformRow;
    if (row === 0) {
      // As a method of its own, this would double the time of a call from Lua.
      const { transformData: data } = this;
      data[fields.X] = x;
      data[fields.Y] = y;
      return this.invalidate(Dirty.Position);
    }
    const cache = this.renderCache as RenderCache;
    cache.positions[2 * row] = x;
    cache.positions[2 * row + 1] = y;
    cache.mark(row, DISPLACED);
  }

  /** @internal Sets two numbers of an array to the position. A fraction that a getter returns may be allocated. */
  readPosition(out: number[], at: number): void {
    const row = this.transformRow;
    if (row === 0) this._positionResolver?.();
    const { renderCache, transformData: data } = this;
    out[at] = row !== 0 ? (renderCache as RenderCache).positions[2 * row] : data[fields.X];
    out[at + 1] = row !== 0 ? (renderCache as RenderCache).positions[2 * row + 1] : data[fields.Y];
  }

  get width(): number {
    return this.transformData[fields.WIDTH];
  }

  get height(): number {
    return this.transformData[fields.HEIGHT];
  }

  get size(): Size {
    return { width: this.width, height: this.height };
  }
  set size({ width, height }: Size) {
    this.setSize(width, height);
  }

  /** The rectangle that it covers in its own space. */
  get ownRect(): Rect {
    return { x: 0, y: 0, width: this.width, height: this.height };
  }

  setSize(width: number, height: number): void {
    this.transformData[fields.WIDTH] = width;
    this.transformData[fields.HEIGHT] = height;
    this.transformChanged();
    this.invalidate(Dirty.Appearance);
  }

  /** The point that sits at the position, as a fraction of the size. */
  get anchor(): Point {
    return { x: this.transformData[fields.ANCHOR_X], y: this.transformData[fields.ANCHOR_Y] };
  }
  set anchor({ x, y }: Point) {
    this.setAnchor(x, y);
  }

  setAnchor(x: number, y: number): void {
    this.transformData[fields.ANCHOR_X] = x;
    this.transformData[fields.ANCHOR_Y] = y;
    this.transformChanged();
  }

  get anchorInPoints(): Point {
    return {
      x: this.transformData[fields.ANCHOR_X] * this.width,
      y: this.transformData[fields.ANCHOR_Y] * this.height,
    };
  }

  /** Whether the position names the lower left corner. The anchor is then only the centre of turning and scaling. */
  get ignoresAnchor(): boolean {
    return this.transformData[fields.IGNORES_ANCHOR] === 1;
  }
  set ignoresAnchor(ignores: boolean) {
    this.transformData[fields.IGNORES_ANCHOR] = ignores ? 1 : 0;
    this.transformChanged();
  }

  get scaleX(): number {
    return this.transformData[fields.SCALE_X];
  }
  set scaleX(scale: number) {
    this.setScale(scale, this.scaleY);
  }

  get scaleY(): number {
    return this.transformData[fields.SCALE_Y];
  }
  set scaleY(scale: number) {
    this.setScale(this.scaleX, scale);
  }

  setScale(x: number, y = x): void {
    this.transformData[fields.SCALE_X] = x;
    this.transformData[fields.SCALE_Y] = y;
    this.transformChanged();
  }

  get rotation(): number {
    return this.transformData[fields.ROTATION_X];
  }
  set rotation(degrees: number) {
    this.setRotationSkew(degrees, degrees);
  }

  /** Sets `rotationSkewX` and `rotationSkewY`. */
  setRotationSkew(x: number, y: number): void {
    this.transformData[fields.ROTATION_X] = x;
    this.transformData[fields.ROTATION_Y] = y;
    this.transformChanged();
  }

  /** Turns the y axis alone. */
  get rotationSkewX(): number {
    return this.transformData[fields.ROTATION_X];
  }
  set rotationSkewX(degrees: number) {
    this.transformData[fields.ROTATION_X] = degrees;
    this.transformChanged();
  }

  /** Turns the x axis alone. */
  get rotationSkewY(): number {
    return this.transformData[fields.ROTATION_Y];
  }
  set rotationSkewY(degrees: number) {
    this.transformData[fields.ROTATION_Y] = degrees;
    this.transformChanged();
  }

  get skewX(): number {
    return this.transformData[fields.SKEW_X];
  }
  set skewX(degrees: number) {
    this.transformData[fields.SKEW_X] = degrees;
    this.transformChanged();
  }

  get skewY(): number {
    return this.transformData[fields.SKEW_Y];
  }
  set skewY(degrees: number) {
    this.transformData[fields.SKEW_Y] = degrees;
    this.transformChanged();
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
    extras.override = { of: extras.ownTransform(this.transformData), by: transform };
  }

  /** Sets `out` to this transform followed by `parent`'s. The two may be one object. */
  computeWorld(parent: Affine, out: Affine): Affine {
    this._positionResolver?.();
    if (this.extras) return out.copy(parent.after(this.extras.toParent(this.transformData)));
    if (this.transformRow !== 0) this.readPosition(this.transformData, fields.X);
    return fields.computeWorld(this.transformData, parent, out);
  }

  /** @internal Whether its transform data alone determines where it is, and only a render cache watches that. */
  get hasPlainTransform(): boolean {
    const { prototype } = Transform;
    return this.computeWorld === prototype.computeWorld && this.invalidate === prototype.invalidate && this.hasNoExtras;
  }

  /** @internal Whether it may move with no change of its own, or is drawn in perspective. */
  get hasLiveTransform(): boolean {
    return this._positionResolver !== undefined || this.extras?.axes !== undefined;
  }

  protected get hasNoExtras(): boolean {
    return this._positionResolver === undefined && this.extras === undefined;
  }

  /** @internal */
  useCache(cache: RenderCache | undefined, row: number): void {
    this.storeTransform(false);
    this.renderCache = cache;
    this.cacheRow = row;
  }

  /** @internal Moves its position into its row of the cache, or back. */
  storeTransform(inCache: boolean): void {
    if (inCache === (this.transformRow !== 0)) return;
    if (inCache) (this.renderCache as RenderCache).place(this.cacheRow, this.transformData);
    else this.readPosition(this.transformData, fields.X);
    this.transformRow = inCache ? this.cacheRow : 0;
  }

  private readCoordinate(axis: 0 | 1): number {
    const row = this.transformRow;
    if (row !== 0) return (this.renderCache as RenderCache).positions[2 * row + axis];
    this._positionResolver?.();
    return this.transformData[fields.X + axis];
  }

  /** It takes no number, since a fraction that is passed to a call may be allocated. */
  private transformChanged(): void {
    const { transformData: data, transformRow: row } = this;
    if (row !== 0) return (this.renderCache as RenderCache).transform(row, data);
    data[fields.A] = NaN;
    this.invalidate(Dirty.Transform);
  }

  private changeExtras(): TransformExtras {
    this.storeTransform(false);
    this.extras ??= new TransformExtras();
    this.transformData[fields.A] = NaN;
    this.invalidate(Dirty.Transform | Dirty.Appearance);
    return this.extras;
  }
}
