import type { Rect } from '../math/geometry.ts';
import type { Texture } from './texture.ts';

/** Where draws land, and what clips them. It never changes: the renderer swaps one pass for another. */
export interface Pass {
  /** A `RenderTarget`, or `undefined` for the screen. */
  readonly target: Texture | undefined;
  /** In device pixels from the lower left. */
  readonly viewport: Rect;
  /** The part of the world that fills the viewport. */
  readonly world: Rect;
  /** For perspective: a point's distance from the eye, where the screen's is 1, is its `[x, y, 1]` times this. */
  readonly distance: readonly [number, number, number] | undefined;
  /** In world space. */
  readonly scissor: Rect | undefined;
  /** Each mask in force has one bit of the stencil buffer. A pixel is drawn where its `tested` bits are `expected`. */
  readonly tested: number;
  readonly expected: number;
  /** The bit of the mask that is being drawn, in place of colours; otherwise 0. */
  readonly written: number;
  /** A mask leaves out the texels whose alpha, from 0 to 1, is no more than this. */
  readonly alphaThreshold: number;
  /** How many bits are taken. */
  readonly masks: number;
}

/** An `alphaThreshold` that keeps every texel. */
export const KEEP_ALL = -1;

export function unclippedPass(target: Texture | undefined, viewport: Rect, world: Rect): Pass {
  return {
    target,
    viewport,
    world,
    distance: undefined,
    scissor: undefined,
    tested: 0,
    expected: 0,
    written: 0,
    alphaThreshold: KEEP_ALL,
    masks: 0,
  };
}

/** The side of a device pixel, in the world. */
export function pixelSize({ viewport, world }: Pass): number {
  return Math.max(world.width / viewport.width, world.height / viewport.height);
}
