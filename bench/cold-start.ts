/** From navigation to the first drawn frame of a built site on loopback, each time in a new Chromium with no cache. */

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../cli/run/chromium.ts';
import { writeAtomically } from '../host/node/disk.ts';
import { median, printTable } from './support/measure.ts';
import { buildSite, hostFolder, MINIMAL_GAME, openUntilDrawn } from './support/sites.ts';

const ROUNDS = 5;
/** Names a site from another build, to be measured in turn with these. */
const OTHER_SITE = process.env.MOONSTAGE_BENCH_SITE;

interface Start {
  readonly ms: number;
  /** Of all the browser's processes. Unlike `ms`, it changes little on a busy machine. */
  readonly cpuMs: number;
  readonly requests: number;
}

async function start(site: string): Promise<Start> {
  const [host, browser] = [await hostFolder(site), await launchChromium()];
  try {
    const page = await browser.newPage();
    // A player's browser is open already, with its GPU process up.
    await page.evaluate(`void document.createElement('canvas').getContext('webgl2')`);
    await sleep(1000);
    const session = await browser.newBrowserCDPSession();
    const processes = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo;
    const before = new Map((await processes()).map(({ id, cpuTime }) => [id, cpuTime]));
    const ms = await openUntilDrawn(page, host.url);
    const seconds = (await processes()).reduce((sum, { id, cpuTime }) => sum + cpuTime - (before.get(id) ?? 0), 0);
    return { ms, cpuMs: 1000 * seconds, requests: host.served.size };
  } finally {
    await browser.close();
    host.close();
  }
}

const work = mkdtempSync(join(tmpdir(), 'moonstage-start-'));
try {
  writeAtomically(join(work, 'minimal/src/main.lua'), MINIMAL_GAME);
  const builds = {
    'the demo': ['scripts/game'],
    'the demo, compiled': ['scripts/game', '--vm', 'compiled'],
    'a minimal game': [join(work, 'minimal')],
  };
  const sites = Object.entries(builds).map(([name, [project, ...flags]]) => {
    buildSite(project, join(work, name), ...flags);
    return [name, join(work, name)];
  });
  if (OTHER_SITE) sites.push([OTHER_SITE, OTHER_SITE]);
  const cases = sites.map(([name, site]) => ({ name, site, starts: [] as Start[] }));
  for (let round = 0; round < ROUNDS; round++) for (const { site, starts } of cases) starts.push(await start(site));
  const columns = ['ms', 'cpuMs', 'requests'] as const;
  printTable([
    ['first frame of', 'ms', 'CPU ms', 'requests'],
    ...cases.map(({ name, starts }) => [
      name,
      ...columns.map((key) => median(starts.map((each) => each[key])).toFixed(0)),
    ]),
  ]);
} finally {
  rmSync(work, { recursive: true });
}
