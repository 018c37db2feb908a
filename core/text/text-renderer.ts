import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import { type ColorAlpha, multiplyChannels, packColor } from '../math/color.ts';
import type { Blend } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Tinted } from '../scene/tinted.ts';
import type { TextQuad } from './text-mesh.ts';

/** The lean of a font with no italic form of its own: 12 degrees, as in Cocos. */
export const ITALIC_SLANT = 0.2126;

/** Puts the quads of labels on the screen. */
export class TextRenderer {
  private readonly snapped = new Affine();
  private readonly slanted = new Affine();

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

  draw(renderer: Renderer, world: Affine, quad: TextQuad, blend: Blend, slant: number, color: number): void {
    if (slant !== 0) {
      const { a, b, c, d, tx, ty } = world;
      const shift = -slant * quad.baseline;
      world = this.slanted.set(a, b, c + a * slant, d + b * slant, tx + a * shift, ty + b * shift);
    }
    renderer.spriteRect(quad.texture, blend, world, quad, quad.uv, color);
  }
}

/** The vertex colour of `color` on a node. */
export function tintedColor({ r, g, b, a }: ColorAlpha, { displayedColor: tint, displayedOpacity }: Tinted): number {
  const alpha = multiplyChannels(a, displayedOpacity);
  return packColor(multiplyChannels(r, tint.r), multiplyChannels(g, tint.g), multiplyChannels(b, tint.b), alpha);
}

/** The vertex colour of a glyph that has colours of its own. */
export function fadedColor(color: ColorAlpha, { displayedOpacity }: Tinted): number {
  return packColor(255, 255, 255, multiplyChannels(color.a, displayedOpacity));
}
