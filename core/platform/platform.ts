import type { Engine } from '../engine.ts';
import type { Size } from '../math/geometry.ts';
import { HeadlessBackend, type RenderBackend } from '../render/backend.ts';

/** The screen, input devices and frame timer that an engine runs on. */
export interface Platform {
  /** `undefined` when headless. */
  readonly canvas: HTMLCanvasElement | undefined;
  readonly frameSize: Size;
  /** The player's language, as a BCP 47 tag. */
  readonly language: string;
  /** Starts reporting to `engine`, which is still being built, and returns where it draws. */
  connect(engine: Engine): RenderBackend;
  /** Called as each frame starts, to bring the engine up to date with the screen. */
  poll(): void;
  /** Calls back once, with a time in milliseconds, when it is time for a frame. Returns a function that cancels. */
  requestFrame(callback: (time: number) => void): () => void;
  /** Returns whether it could. */
  openUrl(url: string): boolean;
  dispose(): void;
}

export class HeadlessPlatform implements Platform {
  readonly canvas = undefined;
  readonly language = 'en';

  constructor(readonly frameSize: Size) {}

  connect(): RenderBackend {
    return new HeadlessBackend();
  }

  poll(): void {}

  requestFrame(callback: (time: number) => void): () => void {
    const timer = setTimeout(() => callback(performance.now()), 1000 / 60);
    return () => clearTimeout(timer);
  }

  openUrl(): boolean {
    return false;
  }

  dispose(): void {}
}
