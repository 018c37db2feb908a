/** CPU time per frame in Chromium, beside PixiJS and Phaser. `SCENES=tree,labels` runs just those. */

import type { Browser } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import { launchChromium } from '../cli/run/chromium.ts';
import { fengariPlugin } from '../tools/fengari-plugin.ts';
import type { Result } from './scenes/compare.ts';
import type { SceneName } from './scenes/plan.ts';
import { median, printTable, verdict } from './support/measure.ts';

/** The bar and the goal are against the first peer. */
const SCENES: Record<SceneName, [title: string, bar: number, goal: number]> = {
  moving: ['50,000 sprites moved from TypeScript', 0.7, 0.3],
  movingFromLua: ['The same, moved from compiled Lua', 1, 0.5],
  still: ['50,000 still sprites, 1% moving', 1, 0.5],
  tree: ['10,000 rotating nodes, 5 deep, 8 textures', 0.8, 0.5],
  world: ['200,000 sprites, 5% seen, camera moving', 0.5, 0.2],
  labels: ['1,000 labels, 100 changing', 1, 0.5],
  actions: ['10,000 running actions', 0.7, 0.4],
  patrols: ['The same, each an endless sequence', 0.7, 0.4],
  churn: ['500 nodes made and destroyed, from Lua', 1, 0.7],
};
/** Of the pixels drawn on. Engines round the edges of turned sprites differently. */
const MOST_DIFFERING = 0.002;
const FEWEST_COVERED = 5000;
/** Without them, the page's clock counts in tenths of a millisecond. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

const [{ output }] = (await build({
  configFile: false,
  logLevel: 'error',
  plugins: [fengariPlugin()],
  build: {
    write: false,
    minify: false,
    target: 'es2022',
    lib: { entry: 'bench/peers/page.ts', formats: ['iife'], name: 'bench' },
  },
})) as Rolldown.RolldownOutput[];

async function measure(browser: Browser, name: SceneName, varied: boolean): Promise<Result[]> {
  const page = await browser.newPage();
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', headers: ISOLATED, body: '' }));
  await page.goto('http://localhost/');
  await page.addScriptTag({ content: output[0].code });
  const results = await page.evaluate<Result[]>(`compare('${name}', ${varied})`);
  await page.close();
  for (const { engine, covered, differing } of results) {
    if (covered >= FEWEST_COVERED && differing <= MOST_DIFFERING * covered) continue;
    console.error(`${name}: ${engine} drew on ${covered} pixels, and ${differing} differ from Moonstage's`);
    process.exitCode = 1;
  }
  return results;
}

function rowOf(name: SceneName, ours: Result, peer: Result, judged: boolean): string[] {
  const [title, ...aims] = SCENES[name];
  const ratio = median(ours.cpu) / median(peer.cpu);
  return [
    title,
    median(ours.cpu).toFixed(2),
    peer.engine,
    median(peer.cpu).toFixed(2),
    `${ratio.toFixed(2)}x`,
    ...aims.map((aim) => (judged ? `${aim}x ${verdict(ratio <= aim)}` : '')),
    `${(median(ours.whole) / median(peer.whole)).toFixed(2)}x`,
    `${peer.differing} of ${peer.covered}`,
  ];
}

const browser = await launchChromium();
const columns = ['ms', 'peer', 'its ms', 'ratio', 'bar', 'goal', 'ratio with rasterising', 'pixels differing'];
try {
  for (const varied of [false, true]) {
    const rows = [[varied ? 'after eight kinds of node' : 'in a fresh page', ...columns]];
    for (const name of (process.env.SCENES?.split(',') ?? Object.keys(SCENES)) as SceneName[]) {
      const [ours, ...peers] = await measure(browser, name, varied);
      rows.push(...peers.map((peer) => rowOf(name, ours, peer, peer === peers[0])));
    }
    printTable(rows);
  }
} finally {
  await browser.close();
}
