/** The uses of tables in bench/tables.lua, on the compiled runtime as against fengari. */

import { execFileSync } from 'node:child_process';
import { printTable } from './support/measure.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 3);

/** By use, the best milliseconds so far. */
const [fengari, compiled] = [new Map<string, number>(), new Map<string, number>()];
for (let round = 0; round < ROUNDS; round++) {
  for (const [vm, best] of Object.entries({ fengari, compiled })) {
    const args = ['dist/node/cli.js', 'lua', '--vm', vm, 'bench/tables.lua'];
    for (const line of execFileSync(process.execPath, args, { encoding: 'utf8' }).trim().split('\n')) {
      const [use, seconds] = line.split('\t');
      best.set(use, Math.min(best.get(use) ?? Infinity, 1000 * Number(seconds)));
    }
  }
}

printTable([
  ['use', 'fengari ms', 'compiled'],
  ...Array.from(fengari, ([use, ms]) => [use, ms.toFixed(0), ((compiled.get(use) as number) / ms).toFixed(2)]),
]);
