/** The time and the garbage of a headless frame of armatures, and the memory of each. */

import { createRuntime } from '../host/node/index.ts';
import { ARMATURE_FILES, BONES } from './scenes/armatures.ts';
import { garbageOf, heapInUse, printTable, timeInTurns } from './support/measure.ts';

const COUNT = 200;
const FRAMES = 100;

const work: Record<string, () => void> = {};
const rows: Record<string, (string | number)[]> = {};
for (const [name, x] of [
  ['on screen', 0],
  ['off screen', -5000],
] as const) {
  const runtime = await createRuntime({ project: ARMATURE_FILES });
  runtime.step();
  const before = heapInUse();
  runtime.evaluate('spawn(...)', COUNT, x);
  runtime.step();
  const bytesEach = (heapInUse() - before) / COUNT;
  work[name] = () => {
    for (let frame = 0; frame < FRAMES; frame++) runtime.step(1 / 60);
  };
  for (let round = 0; round < 5; round++) work[name]();
  rows[name] = [
    runtime.stats().drawCalls,
    (garbageOf(work[name]) / FRAMES / COUNT).toFixed(1),
    (bytesEach / 1000).toFixed(0),
  ];
}

printTable([
  [`${COUNT} armatures of ${BONES} bones`, 'ms a frame', 'draw calls', 'bytes of garbage each, a frame', 'kB each'],
  ...Object.entries(timeInTurns(work)).map(([name, ms]) => [name, (ms / FRAMES).toFixed(3), ...rows[name]]),
]);
