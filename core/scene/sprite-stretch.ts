import { nineSlice, type Slice } from '../assets/nine-slice.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Sprite } from './sprite.ts';

export const WHOLE: Rect = { x: 0, y: 0, width: 1, height: 1 };

/** How a sprite fills a size that is not its frame's, where that is not by stretching the whole picture. */
export class SpriteStretch {
  private cached: { readonly key: string; readonly uv: Float32Array; readonly slices: readonly Slice[] } | undefined;

  /** @param center The part that stretches, as fractions of the stored picture from its upper left. With none, the picture keeps its size. */
  constructor(readonly center: Rect | undefined) {}

  draw(renderer: Renderer, world: Affine, sprite: Sprite, frame: SpriteFrame): void {
    for (const slice of this.slicesOf(sprite, frame)) {
      renderer.spriteRect(frame.texture, sprite.blend, world, slice, slice.uv, sprite.tint);
    }
  }

  private slicesOf(sprite: Sprite, frame: SpriteFrame): readonly Slice[] {
    const key = [sprite.width, sprite.height, sprite.flippedX, sprite.flippedY].join();
    if (this.cached?.key !== key || this.cached.uv !== frame.uv) {
      const slices = this.center ? sliced(sprite, frame, this.center) : centred(sprite, frame);
      this.cached = { key, uv: frame.uv, slices };
    }
    return this.cached.slices;
  }
}

function sliced(sprite: Sprite, frame: SpriteFrame, center: Rect): Slice[] {
  const { width, height } = frame.layout.rect;
  const [x, y] = [frame.left + center.x * width, frame.height - frame.top + center.y * height];
  return nineSlice(frame, { x, y, width: center.width * width, height: center.height * height }, sprite);
}

function centred({ width, height, flippedX, flippedY }: Sprite, frame: SpriteFrame): Slice[] {
  const across = (x: number): number => width / 2 + (x - frame.width / 2) * (flippedX ? -1 : 1);
  const up = (y: number): number => height / 2 + (y - frame.height / 2) * (flippedY ? -1 : 1);
  const { left, right, bottom, top, uv } = frame;
  return [{ left: across(left), right: across(right), bottom: up(bottom), top: up(top), uv }];
}
