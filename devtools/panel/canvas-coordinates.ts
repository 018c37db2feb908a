import type { Engine } from '../../core/engine.ts';
import type { Point } from '../../core/math/geometry.ts';

/** Converts between design points and the page's, on a canvas that may be scaled. */
export class CanvasCoordinates {
  constructor(
    private readonly engine: Engine,
    readonly canvas: HTMLCanvasElement,
  ) {}

  toPage(point: Point): Point {
    const [{ left, top, width }, { view }] = [this.canvas.getBoundingClientRect(), this.engine];
    const { x, y } = view.toFrame(point);
    return { x: left + (x * width) / view.frameSize.width, y: top + (y * width) / view.frameSize.width };
  }

  toDesign({ clientX, clientY }: MouseEvent): Point {
    const [{ left, top, width }, { view }] = [this.canvas.getBoundingClientRect(), this.engine];
    const scale = view.frameSize.width / width;
    return view.toDesign({ x: (clientX - left) * scale, y: (clientY - top) * scale });
  }
}
