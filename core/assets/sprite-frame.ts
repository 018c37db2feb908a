import { intersectRects, type Point, type Rect, type Size } from '../math/geometry.ts';
import { Resource, swapRef } from '../ref.ts';
import type { Texture } from '../render/texture.ts';

/** Where a picture lies in its texture. Lengths are in points. */
export interface FrameLayout {
  /** From the texture's upper left, with the width and height that it has upright. */
  readonly rect: Rect;
  /** Whether it is stored turned a quarter clockwise. */
  readonly rotated?: boolean;
  /** From the centre of the untrimmed picture to the centre of `rect`, with y up. */
  readonly offset?: Point;
  /** The size before transparent edges were trimmed. */
  readonly originalSize?: Size;
}

/** A picture in a texture, which it owns while it has owners itself. */
export class SpriteFrame extends Resource {
  /** The anchor that a sprite takes on with this frame, if any. */
  anchor: Point | undefined = undefined;
  /** The part that stretches when it is nine-sliced, if it names one. */
  centerRect: Rect | undefined = undefined;
  /** Four pairs, in the order of a quad's corners. */
  readonly uv = new Float32Array(8);
  layout!: Required<FrameLayout>;
  // The untrimmed size, and the edges of the stored part within it.
  width = 0;
  height = 0;
  left = 0;
  bottom = 0;
  right = 0;
  top = 0;

  /** @param layout By default, the whole texture. */
  constructor(
    public texture: Texture,
    layout: FrameLayout = { rect: { x: 0, y: 0, ...texture.size } },
  ) {
    super();
    this.update(texture, layout);
  }

  /** Changes the picture, also on the sprites that show it. */
  update(texture: Texture, { rect, rotated = false, offset = { x: 0, y: 0 }, originalSize = rect }: FrameLayout): void {
    this.texture = this.referenceCount > 0 ? swapRef(this.texture, texture) : texture;
    this.width = originalSize.width;
    this.height = originalSize.height;
    this.layout = { rect, rotated, offset, originalSize: { width: this.width, height: this.height } };
    this.left = offset.x + (this.width - rect.width) / 2;
    this.bottom = offset.y + (this.height - rect.height) / 2;
    this.right = this.left + rect.width;
    this.top = this.bottom + rect.height;

    const { width, height } = texture.size;
    const [u0, v0] = [rect.x / width, rect.y / height];
    const u1 = u0 + (rotated ? rect.height : rect.width) / width;
    const v1 = v0 + (rotated ? rect.width : rect.height) / height;
    this.uv.set(rotated ? [u0, v0, u0, v1, u1, v1, u1, v0] : [u0, v1, u1, v1, u1, v0, u0, v0]);
  }

  clone(): SpriteFrame {
    const copy = new SpriteFrame(this.texture, this.layout);
    copy.anchor = this.anchor;
    copy.centerRect = this.centerRect;
    return copy;
  }

  /** A frame of part of this one. `part` is measured from the upper left of the untrimmed picture. */
  cropped(part: Rect): SpriteFrame {
    const { rect, rotated } = this.layout;
    const stored = { x: this.left, y: this.height - this.top, width: rect.width, height: rect.height };
    // A whole texture may be sampled past its edges, to repeat it; a frame in an atlas has neighbours there.
    const whole = rect.width === this.texture.size.width && rect.height === this.texture.size.height;
    const kept = whole ? part : intersectRects(part, stored);
    const [across, down] = [kept.x - stored.x, kept.y - stored.y];
    const x = rect.x + (rotated ? rect.height - down - kept.height : across);
    const y = rect.y + (rotated ? across : down);
    const offset = {
      x: kept.x - part.x + (kept.width - part.width) / 2,
      y: part.y - kept.y + (part.height - kept.height) / 2,
    };
    return new SpriteFrame(this.texture, { rect: { ...kept, x, y }, rotated, offset, originalSize: part });
  }

  protected override acquire(): void {
    this.texture.retain();
  }

  protected override dispose(): void {
    this.texture.release();
  }
}
