/** From navigation to the first drawn frame of a built site on loopback, each time in a new Chromium with no cache. */

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../host/node/chromium.ts';
import { writeAtomically } from '../host/node/disk.ts';
import { median, printTable } from './support/measure.ts';
import { buildSite, hostFolder, MINIMAL_GAME, openUntilDrawn } from './support/sites.ts';

const ROUNDS = 7;
/** Names a site from another build, to be measured in turn with these. */
const OTHER_SITE = process.env.MOONSTAGE_BENCH_SITE;

async function start(site: string): Promise<{ ms: number; requests: number }> {
  const [host, browser] = [await hostFolder(site), await launchChromium()];
  try {
    const page = await browser.newPage();
    // A player's browser is open already, with its GPU process up.
    await page.evaluate(`void document.createElement('canvas').getContext('webgl2')`);
    await sleep(1000);
    return { ms: await openUntilDrawn(page, host.url), requests: host.served.size };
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
  const cases = sites.map(([name, site]) => ({ name, site, times: [] as number[], requests: 0 }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const each of cases) {
      const { ms, requests } = await start(each.site);
      each.times.push(ms);
      each.requests = requests;
    }
  }
  printTable([
    ['first frame of', 'median ms', 'least ms', 'requests'],
    ...cases.map(({ name, times, requests }) => [
      name,
      median(times).toFixed(0),
      Math.min(...times).toFixed(0),
      requests,
    ]),
  ]);
} finally {
  rmSync(work, { recursive: true });
}
