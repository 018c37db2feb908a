import { expect, test } from 'vitest';
import { FrameLoop } from '../../../core/platform/frame-loop.ts';

/** The steps of ten seconds on a display, after one to settle. */
function stepsAt(hertz, interval) {
  const steps = [];
  let tick;
  const loop = new FrameLoop({ requestFrame: (callback) => ((tick = callback), () => {}) }, (step) => steps.push(step));
  loop.interval = interval ?? loop.interval;
  loop.start();
  for (let refresh = 0; refresh < 11 * hertz; refresh++) {
    if (refresh === Math.round(hertz)) steps.length = 0;
    tick((1000 * refresh) / hertz);
  }
  return steps;
}

test.for([
  [144, undefined, 60],
  [165, undefined, 60],
  [120, undefined, 60],
  [90, undefined, 60],
  [75, undefined, 60],
  [60.05, undefined, 60.05],
  [59.94, undefined, 59.94],
  [50, undefined, 50],
  [144, 1 / 144, 144],
  [144, 0, 144],
  [60, 1 / 30, 30],
  [60, 1 / 45, 45],
])('at %d Hz with the interval %d, a second has %d equal steps', ([hertz, interval, rate]) => {
  const steps = stepsAt(hertz, interval);
  expect(Math.abs(steps.length - 10 * rate)).toBeLessThan(1.5);
  expect(steps.filter((step) => Math.abs(step - 1 / rate) > 1e-6)).toEqual([]);
});
