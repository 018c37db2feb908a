import type { Affine } from '../math/affine.ts';
import { intersectRects, type Rect } from '../math/geometry.ts';
import { BLEND_NORMAL } from './blend.ts';
import { Bounds } from '../math/bounds.ts';
import { OPAQUE_WHITE } from '../math/color.ts';
import { KEEP_ALL, type Pass, pixelSize } from './pass.ts';
import type { Batch } from './batcher.ts';
import { POSITION_WORDS } from './vertex-store.ts';
import type { Renderer } from './renderer.ts';

/** The bits of a stencil buffer. */
const MAX_MASKS = 8;

/** A turn of 180 degrees leaves sines this small. */
const NEGLIGIBLE = 1e-9;

export interface MaskOptions {
  /** Shows what the mask does not cover. */
  readonly inverted?: boolean;
  /** Texels whose alpha, from 0 to 1, is no more than this are not part of the mask. By default, all are. */
  readonly alphaThreshold?: number;
}

/** Clips a renderer's draws. A stencil bit that no mask holds is clear, so a mask wipes only what it has covered. */
export class Clipper {
  /** What the mask that is being drawn has covered so far. */
  private covered: Bounds | undefined = undefined;

  constructor(private readonly renderer: Renderer) {}

  toRect(world: Affine, rect: Rect, draw: () => void): void {
    const { renderer } = this;
    const seen = intersectRects(world.bounds(rect), renderer.cullRect);
    if (isEmpty(seen)) return;
    if (isUpright(world) && !renderer.pass.distance) return this.within({ scissor: seen }, seen, draw);
    const { texture, uv } = renderer.white;
    const { x, y, width, height } = rect;
    this.toMask(
      () => renderer.rect(texture, BLEND_NORMAL, world, x, y, x + width, y + height, uv, OPAQUE_WHITE),
      draw,
      {},
    );
  }

  toMask(drawMask: () => void, draw: () => void, { inverted = false, alphaThreshold = KEEP_ALL }: MaskOptions): void {
    const { renderer } = this;
    const { pass, cullRect } = renderer;
    // Clearing the stencil is no draw call, and so would not be repeated.
    renderer.batch.volatileDraws++;
    if (pass.masks === MAX_MASKS) {
      renderer.warnOnce(`stencils nest at most ${MAX_MASKS} deep; those further in do not clip`);
      return draw();
    }
    const [bit, masks] = [1 << pass.masks, pass.masks + 1];
    const covered = new Bounds();
    try {
      this.cover(covered, () => this.within({ masks, written: bit, alphaThreshold }, cullRect, drawMask));
      const seen = inverted ? cullRect : intersectRects(covered.rect(), cullRect);
      const expected = inverted ? pass.expected : pass.expected | bit;
      if (!isEmpty(seen)) this.within({ masks, tested: pass.tested | bit, expected }, seen, draw);
    } finally {
      const margin = pixelSize(pass);
      const written = intersectRects(covered.rect(margin), pass.world);
      if (!isEmpty(written)) renderer.backend.clearStencil({ ...pass, scissor: written }, bit);
    }
  }

  /** Measures each batch that is about to be drawn into a mask. */
  measure({ store: { positions }, quads, custom }: Batch): void {
    const { world, distance } = this.renderer.pass;
    if (custom || distance) {
      // The vertex shader may put the quads anywhere.
      const { x, y, width, height } = world;
      this.covered?.add(x, y);
      this.covered?.add(x + width, y + height);
    }
    for (let at = 0; at < quads * POSITION_WORDS; at += 2) this.covered?.add(positions[at], positions[at + 1]);
  }

  private cover(bounds: Bounds, drawMask: () => void): void {
    const outer = this.covered;
    this.renderer.batch.flush('a stencil began or ended');
    this.covered = bounds;
    try {
      drawMask();
    } finally {
      this.covered = outer;
    }
  }

  private within(changes: Partial<Pass>, cullRect: Rect, draw: () => void): void {
    const { renderer } = this;
    const { pass, cullRect: outer } = renderer;
    renderer.usePass({ ...pass, ...changes }, cullRect);
    try {
      draw();
    } finally {
      renderer.usePass(pass, outer);
    }
  }
}

function isUpright({ a, b, c, d }: Affine): boolean {
  return Math.abs(b) + Math.abs(c) < NEGLIGIBLE || Math.abs(a) + Math.abs(d) < NEGLIGIBLE;
}

/** Also when it is NaN. */
function isEmpty({ width, height }: Rect): boolean {
  return !(width > 0 && height > 0);
}
