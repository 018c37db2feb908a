import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import { type Color, type ColorAlpha, multiplyChannels, packColor } from '../math/color.ts';
import type { Tinted } from '../scene/tinted.ts';

/** Fits labels to the screen's pixels. */
export class TextRenderer {
  private readonly snapped = new Affine();

  constructor(private readonly engine: Engine) {}

  /**
   * The device pixels to a point at which to draw text placed by `world`. A node's own scale counts in steps of the
   * square root of two, so that a label that grows or pulses needs few sizes.
   */
  densityOf({ a, b, c, d }: Affine): number {
    const { pixelRatio, scaleX, scaleY } = this.engine.view;
    const squared = Math.max(a * a + b * b, c * c + d * d);
    const steps = squared === 1 ? 0 : Math.min(8, Math.max(-4, Math.ceil(Math.log2(squared) - 0.15)));
    return pixelRatio * Math.max(scaleX, scaleY) * (steps === 0 ? 1 : 2 ** (steps / 2));
  }

  /** Moves unrotated text onto whole device pixels, where filtering does not blur it. Valid until the next call. */
  snap(world: Affine): Affine {
    const { a, b, c, d, tx, ty } = world;
    if (b !== 0 || c !== 0) return world;
    const { pixelRatio, scaleX, scaleY } = this.engine.view;
    const across = pixelRatio * scaleX;
    const up = pixelRatio * scaleY;
    return this.snapped.set(a, b, c, d, Math.round(tx * across) / across, Math.round(ty * up) / up);
  }
}

/** The vertex colour of `color` on a node of that tint and opacity. */
export function tintedColor({ r, g, b, a }: ColorAlpha, tint: Color, opacity: number): number {
  const alpha = multiplyChannels(a, opacity);
  return packColor(multiplyChannels(r, tint.r), multiplyChannels(g, tint.g), multiplyChannels(b, tint.b), alpha);
}

/** The vertex colour of a glyph that has colours of its own. */
export function fadedColor(color: ColorAlpha, { displayedOpacity }: Tinted): number {
  return packColor(255, 255, 255, multiplyChannels(color.a, displayedOpacity));
}
