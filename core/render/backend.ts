import type { Color } from '../math/color.ts';
import type { Pass } from './pass.ts';
import type { QuadBatch } from './quad-batch.ts';

/** Where batches go. All culling, sorting and batching comes before it, so every back end sees the same calls. */
export interface RenderBackend {
  /** Clears the whole screen. */
  beginFrame(pass: Pass, clearColor: Color): void;
  /** One draw call. The batch is reused afterwards. */
  draw(pass: Pass, batch: QuadBatch): void;
  /** Clears these bits within the pass's scissor. */
  clearStencil(pass: Pass, bits: number): void;
  dispose(): void;
}

/** A back end with no screen. */
export class HeadlessBackend implements RenderBackend {
  beginFrame(): void {}
  draw(): void {}
  clearStencil(): void {}
  dispose(): void {}
}
