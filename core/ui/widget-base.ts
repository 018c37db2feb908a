import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { Point, Size } from '../math/geometry.ts';
import { Dirty } from '../scene/dirty.ts';
import { type LayoutComponent, LayoutSystem } from './layout/layout-component.ts';
import { ProtectedNode } from './protected-node.ts';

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
export class WidgetBase extends ProtectedNode {
  /** The size that was last set, which applies unless `ignoresSize`. */
  customSize: Size = { width: 0, height: 0 };
  /** Whether it takes any size that it is given, and also that of each new content. */
  unifiesSize = false;
  /** Whether a `LayoutComponent` has taken over from the percentages here. */
  usesLayoutComponent = false;
  private _flippedX = false;
  private _flippedY = false;

  private _ignoresSize = true;
  private _sizeType: LengthType = 'absolute';
  private _positionType: LengthType = 'absolute';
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
    this.invalidate(Dirty.Appearance);
  }

  get flippedY(): boolean {
    return this._flippedY;
  }
  set flippedY(flippedY: boolean) {
    this._flippedY = flippedY;
    this.invalidate(Dirty.Appearance);
  }

  /** The size of the content, such as an image or a text. */
  get naturalSize(): Size {
    return this.size;
  }

  /** Whether the widget takes its natural size, whatever size is set. */
  get ignoresSize(): boolean {
    return this._ignoresSize;
  }
  set ignoresSize(ignores: boolean) {
    this.setIgnoresSize(ignores);
  }

  protected setIgnoresSize(ignores: boolean): void {
    if (this.unifiesSize) this.size = this.customSize;
    if (this.unifiesSize || ignores === this._ignoresSize) return;
    this._ignoresSize = ignores;
    this.fitSize();
  }

  /** As in Cocos, the size that it already has changes nothing, not even `customSize`. */
  override setSize(width: number, height: number): void {
    if (width === this.width && height === this.height) return;
    super.setSize(width, height);
    this.customSize = { width, height };
    if (this._ignoresSize && !this.unifiesSize) {
      const { naturalSize } = this;
      super.setSize(naturalSize.width, naturalSize.height);
    }
    if (this.parent && this.running && !this.usesLayoutComponent)
      this._sizePercent = fractionOf(this.parent, width, height);
    if (!this.usesLayoutComponent && this.childCount > 0) {
      for (const child of this.children) if (child instanceof WidgetBase) child.followParent();
    }
    this.sizeChanged();
  }

  /** Applies a change of the natural size. As in Cocos, that size then counts as the one that was set. */
  protected fitSize(): void {
    this.size = this._ignoresSize || this.unifiesSize ? this.naturalSize : this.customSize;
  }

  protected sizeChanged(): void {}

  /** Moves it and updates `positionPercent`, which `setPosition` leaves alone. */
  place(x: number, y: number): void {
    this.setPosition(x, y);
    const { parent } = this;
    if (this.running && !this.usesLayoutComponent && parent instanceof WidgetBase) this.measurePosition(parent);
  }

  private measurePosition(box: Size): void {
    this._positionPercent = box.width > 0 && box.height > 0 ? fractionOf(box, this.x, this.y) : ZERO;
  }

  /** The component that holds the percentages, once that has taken over. */
  private get component(): LayoutComponent | undefined {
    return this.usesLayoutComponent ? this.engine.service(LayoutSystem).componentOf(this) : undefined;
  }

  get sizeType(): LengthType {
    return this._sizeType;
  }
  set sizeType(type: LengthType) {
    const { component } = this;
    this._sizeType = type;
    if (component) component.x.usesSizePercent = component.y.usesSizePercent = type === 'percent';
  }

  get positionType(): LengthType {
    return this._positionType;
  }
  set positionType(type: LengthType) {
    const { component } = this;
    this._positionType = type;
    if (component) component.x.usesPositionPercent = component.y.usesPositionPercent = type === 'percent';
  }

  /** As a fraction of the parent's size. */
  get sizePercent(): Point {
    const { component } = this;
    return component ? { x: component.x.sizePercent, y: component.y.sizePercent } : this._sizePercent;
  }
  set sizePercent(fraction: Point) {
    const { parent, component } = this;
    if (component) {
      for (const axis of ['x', 'y'] as const)
        Object.assign(component[axis], { usesSizePercent: true }).setSizePercent(fraction[axis]);
      component.apply();
      return;
    }
    this._sizePercent = fraction;
    this.takeSize(
      parent && this.running
        ? { width: parent.width * fraction.x, height: parent.height * fraction.y }
        : this.customSize,
    );
  }

  get positionPercent(): Point {
    const { component } = this;
    return component ? { x: component.x.positionPercent, y: component.y.positionPercent } : this._positionPercent;
  }
  set positionPercent(fraction: Point) {
    const { parent, component } = this;
    this._positionPercent = fraction;
    if (component) {
      for (const axis of ['x', 'y'] as const) component[axis].setPositionPercent(fraction[axis]);
      component.apply();
    } else if (this.running && parent instanceof WidgetBase) {
      this.place(parent.width * fraction.x, parent.height * fraction.y);
    }
  }

  private takeSize(size: Size): void {
    this.size = this._ignoresSize ? this.naturalSize : size;
    this.customSize = size;
  }

  /** Works out the size and position that are percentages, and the percentages of those that are not. */
  followParent(box: Size | undefined = this.parent): void {
    if (!box) return;
    const { _sizePercent: size, _positionPercent: place } = this;
    if (this._sizeType === 'percent') {
      this.takeSize({ width: box.width * size.x, height: box.height * size.y });
    } else {
      this.size = this._ignoresSize ? this.naturalSize : this.customSize;
      this._sizePercent = fractionOf(box, this.customSize.width, this.customSize.height);
    }
    if (this._positionType === 'percent') this.place(box.width * place.x, box.height * place.y);
    else this.measurePosition(box);
  }

  /** Unlike other nodes, a widget does its pending layout only when it is drawn or is told to, as in Cocos. */
  override toParentTransform(): Affine {
    const transform = new Affine();
    return this.computeWorld(transform, transform);
  }

  override toWorldTransform(): Affine {
    const transform = this.parent?.toWorldTransform() ?? new Affine();
    return this.computeWorld(transform, transform);
  }

  override enter(): void {
    if (!this.usesLayoutComponent) this.followParent();
    super.enter();
  }

  override get hasPlainTransform(): boolean {
    return !this._flippedX && !this._flippedY && this.hasNoExtras;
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
    super.setSize(model.width, model.height);
    this.sizeChanged();
    this.customSize = model.customSize;
    this.setPosition(model.x, model.y);
    this.setScale(model.scaleX, model.scaleY);
    this.setRotationSkew(model.rotationSkewX, model.rotationSkewY);
    this.anchor = model.anchor;
    this.flippedX = model.flippedX;
    this.flippedY = model.flippedY;
    this.ignoresAnchor = model.ignoresAnchor;
    this._sizeType = model._sizeType;
    this._sizePercent = model._sizePercent;
    this._positionType = model._positionType;
    this._positionPercent = model._positionPercent;
  }
}
