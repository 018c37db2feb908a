import type { Size } from '../../core/math/geometry.ts';

/** Fits a canvas that lies in the middle of the page. A game made for one frame size keeps it; any other fills the page. */
export class CanvasLayout {
  private frame: Size | undefined = undefined;

  /** @param scaled Whether a frame size is scaled to the window. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly scaled: boolean,
  ) {
    new ResizeObserver(() => this.fit()).observe(document.body);
  }

  setFrame(frame: Size | undefined): void {
    if (this.frame) Object.assign(this.canvas.style, { width: '', height: '', scale: '', margin: '' });
    this.frame = frame;
    this.fit();
  }

  private fit(): void {
    const { frame } = this;
    if (!frame) return;
    // The body fills the window, except for the dev panel.
    const { clientWidth, clientHeight } = document.body;
    const scale = this.scaled ? Math.min(clientWidth / frame.width, clientHeight / frame.height) : 1;
    // An edge between two device pixels would have the browser resample the whole picture.
    const snap = (length: number): number => Math.round(length * devicePixelRatio) / devicePixelRatio;
    const [width, height] = [snap(frame.width * scale), snap(frame.height * scale)];
    const [left, top] = [(clientWidth - width) / 2, (clientHeight - height) / 2];
    Object.assign(this.canvas.style, {
      width: `${frame.width}px`,
      height: `${frame.height}px`,
      scale: `${width / frame.width} ${height / frame.height}`,
      margin: `${snap(top) - top}px 0 0 ${snap(left) - left}px`,
    });
  }
}
