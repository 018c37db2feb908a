/**
 * The workloads of bench/lua on each Lua runtime, as times relative to Lua 5.1. Needs `lua5.1` and `luajit` on PATH.
 * `LUA_SCRIPTS` names folders, with commas between, whose scripts are also loaded with `loadstring`.
 */

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median, printTable, verdict } from './support/measure.ts';

const [MEAN_BAR, WORST_BAR, LOADING_BAR] = [0.3, 2, 4];
const ROUNDS = Number(process.env.ROUNDS ?? 3);
const SCRIPT = resolve('node_modules/.cache/bench/workload.lua');

/** Runs a chunk, which may read the files in a folder, and gives the line that it prints. */
type Runner = (source: string, cwd?: string) => Promise<string>;

function program(command: string, ...flags: string[]): Runner {
  return async (source, cwd) => {
    writeFileSync(SCRIPT, source);
    const { stdout, stderr, error, status } = spawnSync(command, [...flags, SCRIPT], { cwd, encoding: 'utf8' });
    if (error || status !== 0) throw new Error(`${command} failed: ${error?.message ?? stderr}`);
    return stdout;
  };
}

const moonstage = (vm: string): Runner => program(process.execPath, resolve('dist/node/cli.js'), 'lua', '--vm', vm);

// It is not bundled, so that it finds its package and that package's WebAssembly file.
const { run: wasmoon } = (await import(pathToFileURL('bench/peers/wasmoon.js').href)) as { run: Runner };

const RUNNERS: Record<string, Runner> = {
  'Lua 5.1': program('lua5.1'),
  'luajit -joff': program('luajit', '-joff'),
  wasmoon,
  fengari: moonstage('fengari'),
  compiled: moonstage('compiled'),
};
const NAMES = Object.keys(RUNNERS);

/** Prints the median seconds of the last three of five runs, and the workload's result. */
const warm = (workload: string): string => `local run = (function() ${workload} end)()
  local times, result = {}
  for i = -1, 3 do
    local start = os.clock()
    result = run()
    times[i] = os.clock() - start
  end
  table.sort(times)
  print(times[2], result)`;

/** Compiles and runs, once, 5 MB of table such as a spreadsheet exports. */
const COLD = `local rows = {}
  for id = 1, 20000 do
    rows[id] = ('[%d] = { id = %d, name = "Item number %d", price = %d.5, stackable = true, drops = { %d, 2, 3 }, icon = "icons/%d.png",'
      .. ' level = %d, weight = 0.25, quality = 3, attack = 12, defence = 7, tradable = false, text = "What the item does, as its tip says." },')
      :format(id, id, id, id % 997, id % 13, id, id % 60)
  end
  local source = "return {" .. table.concat(rows, "\\n") .. "}"
  assert(#source > 5e6 and source:byte(-1))
  local start = os.clock()
  local config = assert(loadstring(source))()
  print(os.clock() - start, config[19999].price)`;

/** Compiles each script of a folder once, and runs none. */
function loading(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.lua'));
  if (names.length === 0) throw new Error(`there are no Lua files in ${folder}`);
  return `local texts = {}
    for i, path in ipairs({ ${names.map((name) => JSON.stringify(name)).join(',')} }) do
      local file = assert(io.open(path, "rb"))
      texts[i] = file:read("*a"):gsub("^\\239\\187\\191", "")
      file:close()
    end
    local start = os.clock()
    for _, text in ipairs(texts) do loadstring(text, "=script") end
    print(os.clock() - start, #texts)`;
}

/** Each runtime's time as a multiple of the first one's, and that one's in milliseconds. The runtimes take turns. */
async function compare(
  name: string,
  source: string,
  runners = NAMES,
  cwd?: string,
): Promise<{ ms: number; ratios: number[] }> {
  const times = runners.map((): number[] => []);
  const results = new Set<number>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, runner] of runners.entries()) {
      const [seconds, result] = (await RUNNERS[runner](source, cwd)).split('\t').map(Number);
      times[i].push(seconds);
      results.add(result);
    }
  }
  if (results.size !== 1) throw new Error(`the runtimes disagree on ${name}: ${[...results].join(', ')}`);
  return { ms: 1000 * median(times[0]), ratios: times.map((each) => median(each) / median(times[0])) };
}

const cells = (ratios: readonly number[]): string[] => ratios.slice(1).map((ratio) => ratio.toFixed(2));
const rows = [['workload', 'Lua 5.1 ms', ...NAMES.slice(1), 'bar']];

/** Adds a row for each workload in a folder, and one for their mean. */
async function addRows(folder: string, label: string): Promise<void> {
  const all: number[][] = [];
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.lua'))) {
    const { ms, ratios } = await compare(file, warm(readFileSync(`${folder}/${file}`, 'utf8')));
    all.push(ratios);
    rows.push([
      file.replace('.lua', ''),
      ms.toFixed(0),
      ...cells(ratios),
      `${WORST_BAR}: ${verdict(ratios[4] <= WORST_BAR)}`,
    ]);
  }
  const means = NAMES.map((_, i) => all.reduce((product, ratios) => product * ratios[i], 1) ** (1 / all.length));
  rows.push([label, '', ...cells(means), `${MEAN_BAR}: ${verdict(means[4] <= MEAN_BAR)}`]);
}

await addRows('bench/lua', 'geometric mean');
// They show how far the tuning carries over, and so must not be profiled or tuned on.
await addRows('bench/lua/held-out', 'mean of those held out');
const cold = await compare('the config table', COLD);
rows.push([
  'cold: 5 MB config',
  cold.ms.toFixed(0),
  ...cells(cold.ratios),
  `fengari: ${verdict(cold.ratios[4] < cold.ratios[3])}`,
]);
printTable(rows);

// wasmoon can read no files.
const LOADERS = NAMES.filter((name) => name !== 'wasmoon');
const loads = [['scripts, cold', 'Lua 5.1 ms', ...LOADERS.slice(1), 'bar']];
for (const folder of process.env.LUA_SCRIPTS?.split(',') ?? []) {
  const { ms, ratios } = await compare(folder, loading(folder), LOADERS, folder);
  loads.push([folder, ms.toFixed(0), ...cells(ratios), `${LOADING_BAR}: ${verdict(ratios[3] <= LOADING_BAR)}`]);
}
if (loads.length > 1) printTable(loads);
