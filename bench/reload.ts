// How long the game stands still while one module of the demo is reloaded.

import { readdirSync, readFileSync } from 'node:fs';
import { createRuntime } from '../host/node/index.ts';
import { median, printTable, verdict } from './support/measure.ts';

const DEMO = 'scripts/game';
const BAR_MS = 100;
const ROUNDS = 9;

/** Each module gets a game of its own, and an edit of a constant, which is dearer than one of a function alone. */
async function measure(file: string): Promise<(string | number)[]> {
  const name = `game.${file.replace('.lua', '')}`;
  const source = readFileSync(`${DEMO}/src/game/${file}`, 'utf8');
  const runtime = await createRuntime({ project: DEMO, seed: 1, allowHosts: [], onWarning: () => undefined });
  const times: number[] = [];
  for (let edit = 1; edit <= ROUNDS; edit++) {
    for (let frame = 0; frame < 10; frame++) runtime.step();
    const edited = `${source.replace(/^return /m, 'local edited = ')}\nedited.EDIT = ${edit} return edited`;
    const start = performance.now();
    const result = runtime.reload(name, edited);
    times.push(performance.now() - start);
    if (!result.ok) throw new Error(result.message);
    if (runtime.evaluate(`return require("${name}").EDIT`) !== edit) throw new Error(`${name} did not take its edit`);
  }
  runtime.dispose();
  const slowest = Math.max(...times);
  return [name, source.split('\n').length - 1, median(times).toFixed(1), slowest.toFixed(1), verdict(slowest < BAR_MS)];
}

const rows = [];
for (const file of readdirSync(`${DEMO}/src/game`).filter((name) => name.endsWith('.lua')))
  rows.push(await measure(file));
printTable([['module', 'lines', 'median ms', 'slowest ms', `slowest under ${BAR_MS} ms`], ...rows]);
