import type { Color } from '../math/color.ts';
import type { Rect } from '../math/geometry.ts';
import type { QuadBatch } from './quad-batch.ts';

/** Where batches go. All culling, sorting and batching comes before it, so every back end sees the same calls. */
export interface RenderBackend {
  /** Clears the frame and maps `world` onto `viewport`, which is in device pixels from the lower left. */
  beginFrame(viewport: Rect, world: Rect, clearColor: Color): void;
  /** One draw call. The batch is reused afterwards. */
  draw(batch: QuadBatch): void;
  dispose(): void;
}

/** A back end with no screen. */
export class HeadlessBackend implements RenderBackend {
  beginFrame(): void {}
  draw(): void {}
  dispose(): void {}
}
