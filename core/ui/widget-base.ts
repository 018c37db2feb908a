import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import type { Point, Size } from '../math/geometry.ts';
import { Dirty } from '../scene/dirty.ts';
import { Node } from '../scene/node.ts';

/** Whether a length is in points, or follows the parent's size. */
export type LengthType = 'absolute' | 'percent';

const ZERO: Point = Object.freeze({ x: 0, y: 0 });

function fractionOf({ width, height }: Size, x: number, y: number): Point {
  return { x: width > 0 ? x / width : 0, y: height > 0 ? y / height : 0 };
}

/**
 * The size and place of a widget. A subclass with content of its own overrides `naturalSize`, calls `fitSize` when
 * that changes, and arranges its protected children in `sizeChanged`.
 */
export class WidgetBase extends Node {
  /** The size that was last set, which applies unless `ignoresSize`. */
  customSize: Size = { width: 0, height: 0 };
  sizeType: LengthType = 'absolute';
  positionType: LengthType = 'absolute';
  /** Whether a `LayoutComponent` has taken over from the percentages here. */
  usesLayoutComponent = false;
  private _flippedX = false;
  private _flippedY = false;

  private _ignoresSize = true;
  private _sizePercent = ZERO;
  private _positionPercent = ZERO;

  constructor(engine: Engine) {
    super(engine);
    this.setAnchor(0.5, 0.5);
  }

  /** Mirrors the widget and its children about the anchor. */
  get flippedX(): boolean {
    return this._flippedX;
  }
  set flippedX(flippedX: boolean) {
    this._flippedX = flippedX;
    this.invalidate(Dirty.Transform);
  }

  get flippedY(): boolean {
    return this._flippedY;
  }
  set flippedY(flippedY: boolean) {
    this._flippedY = flippedY;
    this.invalidate(Dirty.Transform);
  }

  /** The size of the content, such as an image or a text. */
  get naturalSize(): Size {
    return this.customSize;
  }

  /** Whether the widget takes its natural size, whatever size is set. */
  get ignoresSize(): boolean {
    return this._ignoresSize;
  }
  set ignoresSize(ignores: boolean) {
    this.setIgnoresSize(ignores);
  }

  protected setIgnoresSize(ignores: boolean): void {
    if (ignores === this._ignoresSize) return;
    this._ignoresSize = ignores;
    this.fitSize();
  }

  override setSize(width: number, height: number): void {
    this.customSize = { width, height };
    if (this.followedParent) this._sizePercent = fractionOf(this.followedParent, width, height);
    this.resize(this._ignoresSize ? this.naturalSize : this.customSize);
  }

  /** Applies a change of the natural size. As in Cocos, that size then counts as the one that was set. */
  protected fitSize(): void {
    if (!this._ignoresSize) return this.resize(this.customSize);
    const { width, height } = this.naturalSize;
    if (width !== this.width || height !== this.height) this.setSize(width, height);
  }

  private resize({ width, height }: Size): void {
    if (width === this.width && height === this.height) return;
    super.setSize(width, height);
    this.sizeChanged();
    for (const child of this.allChildren) if (child instanceof WidgetBase && !child.isProtected) child.followParent();
    if (this.parent instanceof WidgetBase) this.parent.childResized();
  }

  protected sizeChanged(): void {}

  protected childResized(): void {}

  override setPosition(x: number, y: number): void {
    super.setPosition(x, y);
    if (this.followedParent) this._positionPercent = fractionOf(this.followedParent, x, y);
  }

  /** As a fraction of the parent's size. */
  get sizePercent(): Point {
    return this._sizePercent;
  }
  set sizePercent(fraction: Point) {
    const { parent } = this;
    if (parent && this.running) this.setSize(parent.width * fraction.x, parent.height * fraction.y);
    this._sizePercent = fraction;
  }

  get positionPercent(): Point {
    return this._positionPercent;
  }
  set positionPercent(fraction: Point) {
    const { parent } = this;
    if (parent && this.running) this.setPosition(parent.width * fraction.x, parent.height * fraction.y);
    this._positionPercent = fraction;
  }

  private get followedParent(): Node | undefined {
    return this.running && !this.usesLayoutComponent ? this.parent : undefined;
  }

  /** Works out the size and position that are percentages, and the percentages of those that are not. */
  followParent(box: Size | undefined = this.parent): void {
    if (!box || this.usesLayoutComponent) return;
    const { sizePercent: size, positionPercent: place, customSize } = this;
    const [sized, placed] = [this.sizeType === 'percent', this.positionType === 'percent'];
    if (sized) this.setSize(box.width * size.x, box.height * size.y);
    if (placed) this.setPosition(box.width * place.x, box.height * place.y);
    this._sizePercent = sized ? size : fractionOf(box, customSize.width, customSize.height);
    this._positionPercent = placed ? place : fractionOf(box, this.x, this.y);
  }

  override enter(): void {
    this.followParent();
    super.enter();
  }

  override computeWorld(parent: Affine, out: Affine): Affine {
    super.computeWorld(parent, out);
    if (!this._flippedX && !this._flippedY) return out;
    const anchor = this.anchorInPoints;
    const { x, y } = out.apply({ x: this.flippedX ? 2 * anchor.x : 0, y: this.flippedY ? 2 * anchor.y : 0 });
    const [signX, signY] = [this.flippedX ? -1 : 1, this.flippedY ? -1 : 1];
    return out.set(out.a * signX, out.b * signX, out.c * signY, out.d * signY, x, y);
  }

  /** Takes the size and place of `model`, once the content that gives the natural size is the same. */
  protected copyGeometry(model: this): void {
    this._ignoresSize = model._ignoresSize;
    this.resize(model.size);
    this.customSize = model.customSize;
    this.setPosition(model.x, model.y);
    this.setScale(model.scaleX, model.scaleY);
    const { anchor, rotationSkewX, rotationSkewY, skewX, skewY, flippedX, flippedY, ignoresAnchor } = model;
    Object.assign(this, { anchor, rotationSkewX, rotationSkewY, skewX, skewY, flippedX, flippedY, ignoresAnchor });
    const { sizeType, _sizePercent, positionType, _positionPercent } = model;
    Object.assign(this, { sizeType, _sizePercent, positionType, _positionPercent });
  }
}
