import type { Size } from '../../core/math/geometry.ts';

/** A game made for one frame size keeps it, and is scaled to the window. Any other fills the window. */
export function layOut(canvas: HTMLCanvasElement, frame: Size | undefined, scaled: boolean): void {
  if (!frame) return;
  const fit = (): void => {
    // The body fills the window, except for the dev panel.
    const { clientWidth, clientHeight } = document.body;
    const scale = scaled ? Math.min(clientWidth / frame.width, clientHeight / frame.height) : 1;
    Object.assign(canvas.style, { width: `${frame.width}px`, height: `${frame.height}px`, scale: String(scale) });
  };
  fit();
  new ResizeObserver(fit).observe(document.body);
}
