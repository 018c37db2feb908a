/**
 * The message libraries and LPeg, beside the C libraries on LuaJIT. Those are looked for in each entry of `LUA_CPATH` in
 * turn, since two of them are named `pb`.
 */

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRuntime } from '../host/node/index.ts';
import { printTable } from './support/measure.ts';

const CASES = [
  ...['pbc', 'lua-protobuf', 'sproto'].flatMap((name) => [`${name}, encode`, `${name}, decode`]),
  'protoc-gen-lua, 100 varints each way',
  'LPeg, 100 nested lists',
];
const FILES = [
  'bench/messages.lua',
  'test/bindings/protobuf/fixtures/game.pb',
  'test/bindings/sproto/fixtures/game.spb',
];

const MAIN = `
  local function read(path) return assert(io.open(path, "rb")):read("*a") end
  measure = assert(loadfile("${FILES[0]}"))(read("${FILES[1]}"), read("${FILES[2]}"))`;

function inC(name: string): number | undefined {
  for (const entry of process.env.LUA_CPATH?.split(';') ?? []) {
    const env = { ...process.env, LUA_CPATH: entry };
    const { status, stdout } = spawnSync('luajit', ['-e', `${MAIN} print(measure("${name}"))`], {
      env,
      encoding: 'utf8',
    });
    if (status === 0) return Number(stdout);
  }
  return undefined;
}

const project = { 'src/main.lua': MAIN, ...Object.fromEntries(FILES.map((path) => [path, readFileSync(path)])) };
const runtime = await createRuntime({ project });
// Processor time, as LuaJIT's is.
runtime.lua.vm.rawSet(
  runtime.lua.tableAt('os'),
  'clock',
  runtime.lua.vm.newFunction('clock', () => process.cpuUsage().user / 1e6),
);
const rows = CASES.map((name) => {
  const [ours, theirs] = [runtime.call('measure', name) as number, inC(name)];
  return [name, ours.toFixed(1), theirs?.toFixed(1) ?? 'not found', theirs ? `${(ours / theirs).toFixed(1)}x` : ''];
});
runtime.dispose();
printTable([['Case', 'us', 'us in C', 'times as long'], ...rows]);
