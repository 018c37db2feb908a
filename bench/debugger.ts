/** How much slower the workloads of bench/lua run under the debugger, and under `test`, which keeps locals within reach. */

import { readdirSync, readFileSync } from 'node:fs';
import { DebugConnection } from '../devtools/debugger/connection.ts';
import { FailureLocals } from '../devtools/debugger/failure-locals.ts';
import { startRuntime } from '../host/boot.ts';
import { nodeEnvironment } from '../host/node/environment.ts';
import type { Environment } from '../host/options.ts';
import { printTable, timeInTurns } from './support/measure.ts';

const FOLDER = 'bench/lua';
const ROUNDS = 3;

async function open(workload: string, onOpen?: Environment['onOpen']): Promise<() => unknown> {
  const project = { 'src/main.lua': `run = (function() ${workload} end)()` };
  const runtime = await startRuntime({ project }, { ...nodeEnvironment, onOpen });
  return () => runtime.call('run');
}

const rows: [name: string, test: number, debug: number][] = [];
for (const file of readdirSync(FOLDER).filter((name) => name.endsWith('.lua'))) {
  const workload = readFileSync(`${FOLDER}/${file}`, 'utf8');
  // An adapter that has no commands.
  const connection = new DebugConnection(() => []);
  const { plain, test, debug } = timeInTurns(
    {
      plain: await open(workload),
      test: await open(workload, (lua) => new FailureLocals(lua)),
      debug: await open(workload, connection.onOpen),
    },
    ROUNDS,
  );
  connection.close();
  rows.push([file.replace('.lua', ''), test / plain, debug / plain]);
}
const meanOf = (column: 1 | 2): number => rows.reduce((product, row) => product * row[column], 1) ** (1 / rows.length);
rows.push(['geometric mean', meanOf(1), meanOf(2)]);
printTable([
  ['workload', 'under test', 'under the debugger'],
  ...rows.map(([name, ...ratios]) => [name, ...ratios.map((ratio) => `${ratio.toFixed(1)}x`)]),
]);
