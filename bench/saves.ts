/** What saving costs in Chromium, with a profile on disk, beside little and beside much that is already saved. */

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from '../cli/run/chromium.ts';
import type { BrowserSaveStore } from '../host/browser/saves/store.ts';
import type { Runtime } from '../host/runtime.ts';
import { median, printTable } from './support/measure.ts';
import { hostFolder } from './support/sites.ts';

const MAIN = `local defaults, root, n = cc.UserDefault:getInstance(), cc.FileUtils:getInstance():getWritablePath(), 0
  local function write(name, mode, text) local file = io.open(root .. name, mode) file:write(text) file:close() end
  function fill(i, bytes)
    local text = ("%8d"):format(i):rep(bytes / 8)
    if i <= 2 then defaults:setStringForKey("world" .. i, text)
    elseif i <= 10 then write("log", "ab", text)
    else write("map" .. i, "wb", text) end
  end
  function integer() n = n + 1 defaults:setIntegerForKey("gold", n) defaults:flush() end
  function file() n = n + 1 write("slot", "wb", "level " .. n) end
  function line() write("log", "ab", "a line of the log\\n") end
  function times(count, name) for _ = 1, count do ({ integer = integer, file = file, line = line })[name]() end end
  function read(i) return #io.open(root .. "map" .. i, "rb"):read("*a") end`;
/** Two values, a log of eight parts, and files, each a hundredth of the whole. */
const PARTS = 100;
const CASES = { '10 kB': 10_400, '100 MB': 100e6 };
const ROUNDS = 15;

type Figures = Record<string, Record<string, number[]>>;

/** Runs in the page. The cases take turns, so that a busy machine slows both alike. */
async function measure([main, cases, parts, rounds]: readonly [
  string,
  typeof CASES,
  number,
  number,
]): Promise<Figures> {
  const { createRuntime } = (window as unknown as { api: { createRuntime: (options: object) => Promise<Runtime> } })
    .api;
  const boot = (data: string): Promise<Runtime> =>
    createRuntime({ project: { 'src/main.lua': main }, data, lean: true });
  const settled = ({ engine }: Runtime): Promise<void> => (engine.files.saves as BrowserSaveStore).settled();
  const figures: Figures = {};
  const note = (row: string, name: string, value: number): number => ((figures[row] ??= {})[name] ??= []).push(value);

  for (const [name, bytes] of Object.entries(cases)) {
    const runtime = await boot(name);
    for (let i = 1; i <= parts; i++) {
      runtime.call('fill', i, bytes / parts);
      await settled(runtime);
    }
    runtime.dispose();
  }
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(cases)) {
      let start = performance.now();
      const runtime = await boot(name);
      note('start the game, ms', name, performance.now() - start);
      for (const [call, title] of Object.entries({
        integer: 'set an integer',
        file: 'write a small file',
        line: 'append a line',
      })) {
        start = performance.now();
        runtime.call('times', 1000, call);
        note(`${title}: the call, µs`, name, performance.now() - start);
        await settled(runtime);
        start = performance.now();
        runtime.call(call);
        await settled(runtime);
        note(`${title}: until on disk, ms`, name, performance.now() - start);
      }
      start = performance.now();
      runtime.call('read', 20 + round);
      note('first read of a file (100 B, 1 MB), ms', name, performance.now() - start);
      runtime.dispose();
    }
  }
  return figures;
}

const profile = mkdtempSync(join(tmpdir(), 'moonstage-saves-'));
const host = await hostFolder('dist/browser');
const context = await chromium.launchPersistentContext(profile, { executablePath: await findChromium() });
try {
  const page = await context.newPage();
  await page.goto(`${host.url}index.js`);
  await page.evaluate(`import('./index.js').then((api) => { window.api = api; })`);
  const figures = await page.evaluate(measure, [MAIN, CASES, PARTS, ROUNDS] as const);
  const rows = Object.entries(figures).map(([title, times]) => {
    const [little, much] = Object.values(times).map(median);
    return [title, little.toFixed(1), much.toFixed(1), title.includes('read') ? '' : `${(much / little).toFixed(2)}x`];
  });
  printTable([['beside', ...Object.keys(CASES), 'ratio'], ...rows]);
} finally {
  await context.close();
  host.close();
  rmSync(profile, { recursive: true });
}
