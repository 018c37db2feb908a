import type { Engine } from '../../core/engine.ts';
import type { LuaHost } from '../../vm/vm.ts';

/** 2025-01-01, in seconds. A seed moves it, because games seed their own random numbers from the date. */
const SEEDED_EPOCH = 1_735_689_600;
const SEEDED_RANGE = 2 ** 24;
/** What each reading adds to a clock that follows the frames, so that a script which waits on it in a loop ends. */
const READING_SECONDS = 1e-6;

export type Clocks = Pick<LuaHost, 'time' | 'clock'>;

export function realClocks(): Clocks {
  const start = performance.now();
  return { time: () => Date.now() / 1000, clock: () => (performance.now() - start) / 1000 };
}

/** With a seed both clocks follow the frames. Headless, where frames outrun real time, the date does. */
export function clocksFor(engine: Engine, seed: number | undefined): Clocks {
  const real = realClocks();
  if (seed === undefined && engine.platform.canvas) return real;
  let readings = 0;
  const elapsed = (): number => engine.time + ++readings * READING_SECONDS;
  if (seed !== undefined) return { time: () => SEEDED_EPOCH + (seed % SEEDED_RANGE) + elapsed(), clock: elapsed };
  const start = real.time();
  return { ...real, time: () => Math.max(real.time(), start + engine.time) };
}
