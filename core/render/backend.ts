import type { Color, ColorAlpha } from '../math/color.ts';
import type { Pass } from './pass.ts';
import type { Batch } from './batcher.ts';
import type { RenderTarget } from './render-target.ts';
import type { ShaderSource } from './shader-source.ts';

/** What a compiler said of a source that it refused. The logs of the steps that passed are empty. */
export interface ShaderLogs {
  readonly vertex: string;
  readonly fragment: string;
  readonly link: string;
}

/** Where batches go. All culling, sorting and batching comes before it, so every back end sees the same calls. */
export interface RenderBackend {
  /** Clears the whole screen. */
  beginFrame(pass: Pass, clearColor: Color): void;
  /** One draw call, which may change the batch's vertices. The batch is reused afterwards. */
  draw(pass: Pass, batch: Batch): void;
  /** Clears these bits within the pass's scissor. */
  clearStencil(pass: Pass, bits: number): void;
  /** Stores the colour as it is: it is not multiplied by its alpha. */
  clear(target: RenderTarget, color: ColorAlpha): void;
  /** Calls back, perhaps in a later frame, with what has been drawn: premultiplied RGBA, bottom row first. */
  read(target: RenderTarget, done: (pixels: Uint8Array) => void): void;
  /** Gives the logs if the source is refused. What is drawn with such a source is drawn plain. */
  compile(source: ShaderSource): ShaderLogs | undefined;
  dispose(): void;
}

/** A back end with no screen and no compiler. Its targets stay transparent. */
export class HeadlessBackend implements RenderBackend {
  beginFrame(): void {}
  draw(): void {}
  clearStencil(): void {}
  clear(): void {}
  read({ pixelWidth, pixelHeight }: RenderTarget, done: (pixels: Uint8Array) => void): void {
    done(new Uint8Array(4 * pixelWidth * pixelHeight));
  }
  compile(): undefined {}
  dispose(): void {}
}
