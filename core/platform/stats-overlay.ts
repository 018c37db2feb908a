import type { Engine } from '../engine.ts';

const REFRESH_MS = 500;

/** Frame figures over the canvas's corner. It is part of the page, so it changes neither the pixels nor the counts. */
export class StatsOverlay {
  private readonly element = document.createElement('div');
  private since = performance.now();
  private frames = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.element.style.cssText =
      'position:fixed;padding:2px 6px;font:11px monospace;color:#fff;background:#0009;pointer-events:none;translate:0 -100%';
    this.element.hidden = true;
    canvas.after(this.element);
  }

  update({ renderer: { stats }, sceneStats }: Engine): void {
    const elapsed = performance.now() - this.since;
    this.frames++;
    if (elapsed < REFRESH_MS) return;
    const rate = Math.round((1000 * this.frames) / elapsed);
    const { left, bottom } = this.canvas.getBoundingClientRect();
    this.element.textContent = `${rate} fps, ${stats.drawCalls} draws, ${stats.quads} quads, ${sceneStats.nodes} nodes`;
    Object.assign(this.element.style, { left: `${left}px`, top: `${bottom}px` });
    this.element.hidden = false;
    this.since += elapsed;
    this.frames = 0;
  }

  remove(): void {
    this.element.remove();
  }
}
