import type { Size } from '../../core/math/geometry.ts';

/** A game made for one frame size keeps it, and is scaled to the window. Any other fills the window. */
export function layOut(canvas: HTMLCanvasElement, frame: Size | undefined, scaled: boolean): void {
  if (!frame) return;
  const fit = (): void => {
    const scale = scaled ? Math.min(innerWidth / frame.width, innerHeight / frame.height) : 1;
    Object.assign(canvas.style, { width: `${frame.width}px`, height: `${frame.height}px`, scale: String(scale) });
  };
  fit();
  addEventListener('resize', fit);
}
