import type { Engine } from '../../core/engine.ts';
import { type FrameSample, measureFrames } from '../frames.ts';
import { counted, el, setText, type View } from './dom.ts';
import { Graph } from './graph.ts';

const [UPDATE, DRAW, CALLS] = ['#6aa9ff', '#f2b45a', '#6fd0a0'];

function swatch(color: string, text: HTMLElement): HTMLElement {
  const dot = el('i');
  dot.style.background = color;
  return el('span', { className: 'key' }, dot, text);
}

/** The time and the draw calls of the latest frames. Pointing at a graph holds it still and shows that frame. */
export class FramesView implements View {
  readonly element: HTMLElement;
  private readonly samples: FrameSample[] = [];
  private held: { readonly samples: readonly FrameSample[]; readonly back: number } | undefined = undefined;
  private stop: (() => void) | undefined = undefined;
  private readonly graphs: readonly Graph<FrameSample>[];
  private readonly texts = {
    rate: el('span'),
    update: el('span'),
    draw: el('span'),
    calls: el('span'),
    heading: el('h2'),
  };
  private readonly breaks = el('div', { className: 'breaks' });
  private shownBreaks = '';

  constructor(private readonly engine: Engine) {
    const point = (back: number | undefined): void => {
      this.held = back === undefined ? undefined : { samples: this.held?.samples ?? [...this.samples], back };
      this.refresh();
    };
    const times = [
      { color: UPDATE, of: (sample: FrameSample) => sample.update },
      { color: DRAW, of: (sample: FrameSample) => sample.draw },
    ];
    this.graphs = [
      new Graph('Frame time', 'ms', times, point),
      new Graph('Draw calls', 'calls', [{ color: CALLS, of: (sample) => sample.drawCalls }], point),
    ];
    const { rate, update, draw, calls, heading } = this.texts;
    this.element = el(
      'div',
      { className: 'frames' },
      el('p', {}, swatch(UPDATE, update), swatch(DRAW, draw), rate),
      this.graphs[0].element,
      el('p', {}, swatch(CALLS, calls)),
      this.graphs[1].element,
      heading,
      this.breaks,
    );
  }

  show(): void {
    this.samples.length = 0;
    this.stop = measureFrames(this.engine, this.samples);
  }

  hide(): void {
    this.stop?.();
    this.held = undefined;
  }

  refresh(): void {
    const { held, texts } = this;
    const samples = held?.samples ?? this.samples;
    const sample = samples.at(-1 - Math.min(held?.back ?? 0, samples.length - 1));
    for (const graph of this.graphs) graph.draw(samples, held && sample);
    if (!sample) return setText(texts.heading, 'No frame has run yet');
    const shown = held ? [sample] : samples.slice(-30);
    const mean = (key: 'update' | 'draw' | 'interval'): number =>
      shown.reduce((sum, each) => sum + each[key], 0) / shown.length;
    setText(texts.update, `update ${mean('update').toFixed(1)} ms`);
    setText(texts.draw, `draw ${mean('draw').toFixed(1)} ms`);
    setText(texts.rate, mean('interval') > 0 ? `${Math.round(1000 / mean('interval'))} fps` : '');
    const { drawCalls, quads, nodes, frame } = sample;
    setText(texts.calls, [counted(drawCalls, 'draw call'), counted(quads, 'quad'), counted(nodes, 'node')].join(', '));
    setText(texts.heading, `Batch breaks in ${held ? `frame ${frame}` : 'the last frame'}`);
    this.showBreaks([...sample.breaks].sort((a, b) => b[1] - a[1]));
  }

  private showBreaks(breaks: readonly (readonly [string, number])[]): void {
    if (JSON.stringify(breaks) === this.shownBreaks) return;
    this.shownBreaks = JSON.stringify(breaks);
    const rows = breaks.map(([reason, count]) => el('div', {}, el('b', {}, `${count}×`), el('span', {}, reason)));
    this.breaks.replaceChildren(...(rows.length > 0 ? rows : [el('span', { className: 'note' }, 'None')]));
  }
}
