import type { Color, ColorAlpha } from '../math/color.ts';
import type { RenderBackend, ShaderLogs } from './backend.ts';
import type { Pass } from './pass.ts';
import type { Batch } from './batcher.ts';
import { RenderTarget } from './render-target.ts';
import type { ShaderSource } from './shader-source.ts';
import { Texture } from './texture.ts';

/** Past this many quads, counting each step as one more, the oldest steps go ahead without their images. */
const MAX_WAITING_QUADS = 250_000;

/** What it needs of the engine's queue of asynchronous work. */
export interface PendingLoads {
  readonly loading: boolean;
  /** Runs `task` in the next frame. */
  post(task: () => void): void;
}

interface Step {
  /** Owned until the step has run. */
  readonly textures: readonly Texture[];
  readonly cost: number;
  readonly run: () => void;
}

/**
 * The screen is drawn anew in each frame, but a target is often drawn once, with images that a browser has yet to
 * decode. Such a draw waits here for its pixels, and all later work on targets waits behind it.
 */
export class DeferringBackend implements RenderBackend {
  private waiting: Step[] = [];
  private cost = 0;

  constructor(
    private readonly inner: RenderBackend,
    private readonly loads: PendingLoads,
  ) {}

  beginFrame(pass: Pass, clearColor: Color): void {
    this.catchUp();
    this.inner.beginFrame(pass, clearColor);
  }

  draw(pass: Pass, batch: Batch): void {
    if (!pass.target) return this.inner.draw(pass, batch);
    const values = batch.custom?.uniforms.flatMap((uniforms) => [...uniforms.values()]) ?? [];
    const textures = [pass.target, ...batch.textures, ...values.filter((value) => value instanceof Texture)];
    const kept = this.canRun(textures) ? batch : copyOf(batch);
    this.perform(textures, batch.quads, () => this.inner.draw(pass, kept));
  }

  clearStencil(pass: Pass, bits: number): void {
    if (pass.target) this.perform([pass.target], 0, () => this.inner.clearStencil(pass, bits));
    else this.inner.clearStencil(pass, bits);
  }

  clear(target: RenderTarget, color: ColorAlpha): void {
    this.perform([target], 0, () => this.inner.clear(target, color));
  }

  read(target: RenderTarget, done: (pixels: Uint8Array) => void): void {
    if (this.waiting.length === 0) return this.inner.read(target, done);
    // `done` may run a script, which must not start in the middle of a draw.
    this.perform([target], 0, () => this.inner.read(target, (pixels) => this.loads.post(() => done(pixels))));
  }

  compile(source: ShaderSource): ShaderLogs | undefined {
    return this.inner.compile(source);
  }

  dispose(): void {
    this.waiting = [];
    this.inner.dispose();
  }

  private canRun(textures: readonly Texture[]): boolean {
    return this.waiting.length === 0 && this.arrived(textures);
  }

  /** Once nothing is loading, an image without pixels has failed. */
  private arrived(textures: readonly Texture[]): boolean {
    return !this.loads.loading || textures.every((texture) => texture.pixels ?? texture instanceof RenderTarget);
  }

  private perform(textures: readonly Texture[], quads: number, run: () => void): void {
    if (this.canRun(textures)) return run();
    for (const texture of textures) texture.retain();
    this.waiting.push({ textures, cost: quads + 1, run });
    this.cost += quads + 1;
  }

  private catchUp(): void {
    let done = 0;
    try {
      for (const { textures, cost, run } of this.waiting) {
        if (this.cost <= MAX_WAITING_QUADS && !this.arrived(textures)) break;
        done++;
        this.cost -= cost;
        run();
        for (const texture of textures) texture.release();
      }
    } finally {
      if (done > 0) this.waiting.splice(0, done);
    }
  }
}

function copyOf({ store, quads, indexCount, hasDarkColor, blend, textures, custom }: Batch): Batch {
  return {
    store: store.copy(quads, indexCount),
    quads,
    indexCount,
    hasDarkColor,
    blend,
    textures: [...textures],
    custom: custom && { ...custom, uniforms: custom.uniforms.map((uniforms) => new Map(uniforms)) },
  };
}
