import type { Engine } from '../engine.ts';
import type { Texture } from '../render/texture.ts';
import { TextureCache } from './texture-cache.ts';

export interface LoadRequest {
  /** The name that the script asked for, by which it can cancel. */
  readonly name: string;
  /** `undefined` when the file could not be read. */
  readonly texture: Texture | undefined;
  /** Gets the texture once it has its pixels, or `undefined` when it never will. */
  done(texture: Texture | undefined): void;
  /** Called in place of `done`. */
  cancelled(): void;
}

/** Calls scripts back when their textures have loaded: inside a frame, and in the order of the requests. */
export class AsyncLoader {
  private readonly queue = new Set<LoadRequest>();
  private readonly textures: TextureCache;

  constructor(private readonly engine: Engine) {
    this.textures = engine.service(TextureCache);
  }

  /** The texture is held until then, so that it does not count as unused. */
  add(request: LoadRequest): void {
    request.texture?.retain();
    this.queue.add(request);
    this.deliverAfter(request.texture && this.textures.whenLoaded(request.texture));
  }

  cancel(unwanted: (request: LoadRequest) => boolean): void {
    for (const request of this.queue) {
      if (!unwanted(request)) continue;
      this.queue.delete(request);
      request.texture?.release();
      request.cancelled();
    }
  }

  private deliverAfter(loaded: Promise<void> | undefined): void {
    const { background } = this.engine;
    const post = (): void => background.post(() => this.deliver());
    if (loaded) background.track(loaded.then(post));
    else post();
  }

  private deliver(): void {
    // What a callback asks for waits for the next frame, so that a chain of loads lets a progress bar draw.
    let left = this.queue.size;
    for (const request of this.queue) {
      if (left-- === 0) return;
      const { texture } = request;
      const loaded = texture && this.textures.whenLoaded(texture);
      if (loaded) return this.deliverAfter(loaded);
      this.queue.delete(request);
      try {
        request.done(texture && !this.textures.hasFailed(texture) ? texture : undefined);
      } finally {
        texture?.release();
      }
    }
  }
}
