import { type FrameLayout, SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import type { Size } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { type Blend, BLEND_NORMAL } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import { Node } from './node.ts';

/** A node that shows a frame, stretched to the node's size. Without a frame it is a block of its colour. */
export class Sprite extends Node {
  blend: Blend = BLEND_NORMAL;
  /** Mirrors the picture. Unlike a negative scale, it leaves the children as they are. */
  flippedX = false;
  flippedY = false;
  private shownFrame: SpriteFrame | undefined = undefined;

  constructor(engine: Engine, frame?: SpriteFrame) {
    super(engine);
    this.setAnchor(0.5, 0.5);
    if (frame) this.frame = frame;
  }

  /** Setting it sizes the sprite to the frame. */
  get frame(): SpriteFrame | undefined {
    return this.shownFrame;
  }
  set frame(frame: SpriteFrame | undefined) {
    this.shownFrame?.unwatch(this);
    this.shownFrame = swapRef(this.shownFrame, frame);
    if (!frame) return;
    frame.watch(this);
    this.setSize(frame.width, frame.height);
    if (frame.anchor) this.anchor = frame.anchor;
  }

  /** Takes the frame's new size, unless it was given a size of its own. */
  frameChanged({ width, height }: Size): void {
    const frame = this.shownFrame;
    if (frame && this.width === width && this.height === height) this.setSize(frame.width, frame.height);
  }

  /** Shows another part of the same texture, or of the same image file where that is packed in an atlas. */
  setLayout(layout: FrameLayout): void {
    const image = this.shownFrame?.packedImage;
    this.frame =
      image?.cropped(layout.rect) ?? new SpriteFrame((this.shownFrame ?? this.engine.renderer.white).texture, layout);
  }

  override draw(renderer: Renderer, world: Affine): void {
    const frame = this.shownFrame ?? renderer.white;
    const { width, height } = this;
    const stretchX = width / frame.width;
    const stretchY = height / frame.height;
    let left = frame.left * stretchX;
    let right = frame.right * stretchX;
    let bottom = frame.bottom * stretchY;
    let top = frame.top * stretchY;
    if (this.flippedX) {
      left = width - left;
      right = width - right;
    }
    if (this.flippedY) {
      bottom = height - bottom;
      top = height - top;
    }
    renderer.rect(frame.texture, this.blend, world, left, bottom, right, top, frame.uv, this.tint);
  }

  protected override dispose(): void {
    this.frame = undefined;
    super.dispose();
  }
}
