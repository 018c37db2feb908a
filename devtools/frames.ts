import type { Engine } from '../core/engine.ts';
import { intercept } from '../vm/profile.ts';

/** Times are the processor's, in milliseconds. */
export interface FrameSample {
  readonly frame: number;
  /** Since the frame before began. */
  readonly interval: number;
  readonly update: number;
  readonly draw: number;
  readonly drawCalls: number;
  readonly quads: number;
  readonly nodes: number;
  /** How many draw calls ended early, by reason. */
  readonly breaks: ReadonlyMap<string, number>;
}

export const MAX_FRAMES = 180;

/** Measures each frame into `samples`, which keeps the latest, until the function returned is called. */
export function measureFrames(engine: Engine, samples: FrameSample[]): () => void {
  const { renderer } = engine;
  let breaks = new Map<string, number>();
  let draw = 0;
  let lastStart: number | undefined;
  renderer.onBreak = (reason) => breaks.set(reason, (breaks.get(reason) ?? 0) + 1);
  const undo = [
    () => (renderer.onBreak = undefined),
    intercept(engine, 'draw', (original) => () => {
      const start = performance.now();
      original();
      draw += performance.now() - start;
    }),
    intercept(engine, 'step', (original) => (seconds) => {
      const start = performance.now();
      [breaks, draw] = [new Map(), 0];
      original(seconds);
      const update = performance.now() - start - draw;
      const interval = start - (lastStart ?? start);
      samples.push({
        frame: engine.frames,
        interval,
        update,
        draw,
        ...renderer.stats,
        nodes: engine.sceneStats.nodes,
        breaks,
      });
      if (samples.length > MAX_FRAMES) samples.shift();
      // A paused game is drawn again between frames.
      [breaks, lastStart] = [new Map(), start];
    }),
  ];
  return () => undo.forEach((each) => each());
}
