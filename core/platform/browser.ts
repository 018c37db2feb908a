import type { Engine } from '../engine.ts';
import { EventCustom } from '../events/events.ts';
import type { Size } from '../math/geometry.ts';
import type { RenderBackend } from '../render/backend.ts';
import { DeferringBackend } from '../render/deferring-backend.ts';
import { WebGlBackend } from '../render/webgl/webgl-backend.ts';
import { listenToCanvas } from './browser-input.ts';
import type { Platform } from './platform.ts';
import { StatsOverlay } from './stats-overlay.ts';

/** A canvas in a page. The frame is the canvas's size in the layout, and its pixels follow the display's density. */
export class BrowserPlatform implements Platform {
  readonly language = navigator.language;
  frameSize: Size;
  private pixelRatio = 1;
  private readonly listening = new AbortController();
  private engine: Engine | undefined = undefined;
  private stats: StatsOverlay | undefined = undefined;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.frameSize = { width: canvas.width || 1, height: canvas.height || 1 };
    this.measure();
  }

  connect(engine: Engine): RenderBackend {
    // The event tells the game to draw its render textures again.
    const announce = (): void => engine.dispatcher.dispatch(new EventCustom('event_renderer_recreated'));
    const webgl = new WebGlBackend(this.canvas, {
      time: () => engine.time,
      warn: (message) => engine.warn(message),
      contextRestored: () => engine.background.post(announce),
    });
    const backend = new DeferringBackend(webgl, engine.background);
    this.engine = engine;
    engine.view.resize(this.frameSize, this.pixelRatio);
    listenToCanvas(this.canvas, engine, this.listening.signal);
    return backend;
  }

  poll(): void {
    const { engine } = this;
    if (!engine) return;
    if (this.measure()) engine.resize(this.frameSize, this.pixelRatio);
    if (engine.showsStats) (this.stats ??= new StatsOverlay(this.canvas)).update(engine);
    else this.hideStats();
  }

  requestFrame(callback: (time: number) => void): () => void {
    const request = requestAnimationFrame(callback);
    return () => cancelAnimationFrame(request);
  }

  openUrl(url: string): boolean {
    if (!/^(https?|mailto):/i.test(url)) return false;
    window.open(url, '_blank', 'noopener');
    return true;
  }

  dispose(): void {
    this.listening.abort();
    this.hideStats();
  }

  private hideStats(): void {
    this.stats?.remove();
    this.stats = undefined;
  }

  /** Fits the canvas's pixels to its place in the page, and returns whether anything changed. */
  private measure(): boolean {
    const { canvas } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    // A hidden or detached canvas keeps the size that it had.
    if (width === 0 || height === 0) return false;
    // `offsetWidth` is rounded, so a smaller difference is no scaling.
    const shownWidth = canvas.getBoundingClientRect().width;
    const zoom = Math.abs(shownWidth - canvas.offsetWidth) < 1 ? 1 : shownWidth / canvas.offsetWidth;
    const pixelRatio = devicePixelRatio * (zoom || 1);
    const [pixelWidth, pixelHeight] = [Math.round(width * pixelRatio), Math.round(height * pixelRatio)];
    const sameFrame = width === this.frameSize.width && height === this.frameSize.height;
    if (sameFrame && canvas.width === pixelWidth && canvas.height === pixelHeight) return false;
    canvas.width = pixelWidth;
    canvas.height = pixelHeight;
    // A canvas that no style sizes would grow with its pixels.
    if (Math.abs(canvas.clientWidth - width) > 1) canvas.style.width = `${width}px`;
    if (Math.abs(canvas.clientHeight - height) > 1) canvas.style.height = `${height}px`;
    this.frameSize = { width, height };
    this.pixelRatio = pixelRatio;
    return true;
  }
}
