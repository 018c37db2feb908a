import { MAX_FRAMES } from '../frames.ts';
import { el } from './dom.ts';

export interface Series<T> {
  readonly color: string;
  readonly of: (sample: T) => number;
}

/** The least of 1, 2, 5, 10, 20 and so on that reaches a value. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

/** Stacked bars, one for each frame, with the newest on the right. */
export class Graph<T> {
  readonly element: HTMLCanvasElement;

  /** @param onPoint Is given how many frames back the pointer is, and `undefined` when it leaves. */
  constructor(
    label: string,
    private readonly unit: string,
    private readonly series: readonly Series<T>[],
    onPoint: (back: number | undefined) => void,
  ) {
    const canvas = (this.element = el('canvas', { role: 'img', ariaLabel: label }));
    canvas.onpointermove = canvas.onpointerdown = ({ offsetX }) =>
      onPoint(Math.max(0, Math.floor((1 - offsetX / canvas.clientWidth) * MAX_FRAMES)));
    canvas.onpointerleave = () => onPoint(undefined);
  }

  draw(samples: readonly T[], marked: T | undefined): void {
    const { element: canvas, series } = this;
    const width = (canvas.width = Math.round(canvas.clientWidth * devicePixelRatio));
    const height = (canvas.height = Math.round(canvas.clientHeight * devicePixelRatio));
    const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
    const top = roundUp(
      1.15 * Math.max(0, ...samples.map((sample) => series.reduce((sum, { of }) => sum + of(sample), 0))),
    );
    const edge = (i: number): number => Math.round(((MAX_FRAMES - samples.length + i) * width) / MAX_FRAMES);
    context.fillStyle = '#ffffff14';
    context.fillRect(0, Math.round(height / 2), width, 1);
    samples.forEach((sample, i) => {
      let floor = height;
      for (const { color, of } of series) {
        const length = (of(sample) / top) * height;
        context.fillStyle = sample === marked ? '#ffffff' : color;
        context.fillRect(edge(i), (floor -= length), edge(i + 1) - edge(i), length);
      }
    });
    Object.assign(context, { fillStyle: '#aab3c8', font: `${11 * devicePixelRatio}px system-ui`, textBaseline: 'top' });
    context.fillText(`${top} ${this.unit}`, 4 * devicePixelRatio, 4 * devicePixelRatio);
  }
}
