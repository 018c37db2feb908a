import { type Pass, unclippedPass } from './pass.ts';
import { Texture } from './texture.ts';
import type { Rect } from '../math/geometry.ts';

export const MAX_TARGET_SIDE = 8192;

/**
 * A texture that can be drawn into. Its picture is stored bottom row first, and only by the back end: it starts
 * transparent, and is so again after a lost context or a time without owners.
 */
export class RenderTarget extends Texture {
  constructor(pixelWidth: number, pixelHeight: number, scale = 1) {
    super(pixelWidth, pixelHeight, scale);
    if (![pixelWidth, pixelHeight].every((side) => side >= 1 && side <= MAX_TARGET_SIDE)) {
      throw new RangeError(
        `a render texture is from 1 to ${MAX_TARGET_SIDE} pixels a side, not ${pixelWidth}x${pixelHeight}`,
      );
    }
  }

  /** @param world The part of the world that fills the texture; by default, its own size from the origin. */
  pass(world: Rect = { x: 0, y: 0, ...this.size }): Pass {
    return unclippedPass(this, { x: 0, y: 0, width: this.pixelWidth, height: this.pixelHeight }, world);
  }
}
