import { type FrameLayout, SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import type { Edges, Rect, Size } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { type Blend, BLEND_NORMAL } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import { Dirty } from './dirty.ts';
import { Node } from './node.ts';
import { PolygonMeshes } from './polygon-meshes.ts';
import { SpriteStretch } from './sprite-stretch.ts';

/** A node that shows a frame, stretched to the node's size. Without a frame it is a block of its colour. */
export class Sprite extends Node {
  watchIndex = 0;
  /** The file or the frame name that a script made it from, if any. */
  resourceName = '';
  private _stretch: SpriteStretch | undefined = undefined;
  private _blend: Blend = BLEND_NORMAL;
  private _flippedX = false;
  private _flippedY = false;
  private _frame: SpriteFrame | undefined = undefined;

  constructor(engine: Engine, frame?: SpriteFrame) {
    super(engine);
    this.setAnchor(0.5, 0.5);
    if (frame) this.frame = frame;
  }

  get blend(): Blend {
    return this._blend;
  }
  set blend(blend: Blend) {
    this._blend = blend;
    this.invalidate(Dirty.Appearance);
  }

  /** Mirrors the picture. Unlike a negative scale, it leaves the children as they are. */
  get flippedX(): boolean {
    return this._flippedX;
  }
  set flippedX(flipped: boolean) {
    this._flippedX = flipped;
    this.invalidate(Dirty.Appearance);
  }

  get flippedY(): boolean {
    return this._flippedY;
  }
  set flippedY(flipped: boolean) {
    this._flippedY = flipped;
    this.invalidate(Dirty.Appearance);
  }

  /** Setting it sizes the sprite to the frame. */
  get frame(): SpriteFrame | undefined {
    return this._frame;
  }
  set frame(frame: SpriteFrame | undefined) {
    this._frame?.unwatch(this);
    this._frame = swapRef(this._frame, frame);
    this.invalidate(Dirty.Appearance);
    if (!frame) return;
    frame.watch(this);
    this.setSize(frame.width, frame.height);
    if (frame.anchor) this.anchor = frame.anchor;
    if (frame.centerRect) this.setCenterRect(frame.centerRect);
  }

  /** Without one, the whole picture stretches. */
  get stretch(): SpriteStretch | undefined {
    return this._stretch;
  }
  set stretch(stretch: SpriteStretch | undefined) {
    this._stretch = stretch;
    this.invalidate(Dirty.Appearance);
  }

  /** Has only this part stretch. It is in points, from the upper left of the stored picture. */
  setCenterRect({ x, y, width, height }: Rect): void {
    const whole = this._frame?.layout.rect;
    if (!whole?.width || !whole.height) return;
    const [across, down] = [1 / whole.width, 1 / whole.height];
    this.stretch = new SpriteStretch({ x: x * across, y: y * down, width: width * across, height: height * down });
  }

  /** Takes the frame's new size, unless it was given a size of its own. */
  frameChanged({ width, height }: Size): void {
    this.invalidate(Dirty.Appearance);
    const frame = this._frame;
    if (frame && this.width === width && this.height === height) this.setSize(frame.width, frame.height);
  }

  /** Shows another part of the same texture, or of the same image file where that is packed in an atlas. */
  setLayout(layout: FrameLayout): void {
    const packed = this._frame?.packedImage;
    const image = packed?.isShared ? packed.clone() : packed;
    this.frame =
      image?.cropped(layout.rect) ?? new SpriteFrame((this._frame ?? this.engine.whiteFrame).texture, layout);
  }

  override draw(renderer: Renderer, world: Affine): void {
    const frame = this._frame ?? this.engine.whiteFrame;
    if (this._stretch && !frame.triangles) return this._stretch.draw(renderer, world, this, frame);
    const edges = this.edgesOf(frame, renderer.edges);
    if (frame.triangles) this.engine.service(PolygonMeshes).draw(renderer, frame, this._blend, world, edges, this.tint);
    else renderer.spriteRect(frame.texture, this._blend, world, edges, frame.uv, this.tint);
  }

  override get drawBounds(): Rect | undefined {
    if (this._stretch) return undefined;
    const { left, bottom, right, top } = this.edgesOf(
      this._frame ?? this.engine.whiteFrame,
      this.engine.renderer.edges,
    );
    return { x: left, y: bottom, width: right - left, height: top - bottom };
  }

  override asQuad(out: Edges): SpriteFrame | undefined {
    const frame = this._frame ?? this.engine.whiteFrame;
    if (this._stretch || frame.triangles || !this.drawsAsSprite) return undefined;
    this.edgesOf(frame, out);
    return frame;
  }

  /** Whether `draw` does what that of a plain sprite does. */
  protected get drawsAsSprite(): boolean {
    return this.draw === Sprite.prototype.draw;
  }

  /** Sets `out` to where the stored part of a frame lies in the sprite. A flip swaps two edges. */
  edgesOf(frame: SpriteFrame, out: Edges): Edges {
    const { width, height } = this;
    const stretchX = this._flippedX ? -width / frame.width : width / frame.width;
    const stretchY = this._flippedY ? -height / frame.height : height / frame.height;
    const x = this._flippedX ? width : 0;
    const y = this._flippedY ? height : 0;
    out.left = x + frame.left * stretchX;
    out.right = x + frame.right * stretchX;
    out.bottom = y + frame.bottom * stretchY;
    out.top = y + frame.top * stretchY;
    return out;
  }

  protected override dispose(): void {
    this.frame = undefined;
    super.dispose();
  }
}
