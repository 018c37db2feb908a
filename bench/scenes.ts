/** CPU time per frame in Chromium, beside PixiJS and Phaser. `SCENES=tree,labels` runs just those. */

import { launchChromium } from '../cli/run/chromium.ts';
import type { Result } from './scenes/compare.ts';
import { bundlePage, compareInPage } from './scenes/page.ts';
import type { SceneName } from './scenes/plan.ts';
import { median, percentile, printTable, verdict } from './support/measure.ts';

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

function rowOf(name: SceneName, ours: Result, peer: Result, judged: boolean): string[] {
  const [title, ...aims] = SCENES[name];
  const ratio = median(ours.cpu) / median(peer.cpu);
  return [
    title,
    median(ours.cpu).toFixed(2),
    percentile(ours.cpu, 0.99).toFixed(2),
    peer.engine,
    median(peer.cpu).toFixed(2),
    percentile(peer.cpu, 0.99).toFixed(2),
    `${ratio.toFixed(2)}x`,
    ...aims.map((aim) => (judged ? `${aim}x ${verdict(ratio <= aim)}` : '')),
    `${(median(ours.whole) / median(peer.whole)).toFixed(2)}x`,
    `${peer.differing} of ${peer.covered}`,
  ];
}

const script = await bundlePage('bench/peers/page.ts');
const browser = await launchChromium();
const columns = [
  'ms',
  '99th',
  'peer',
  'its ms',
  'its 99th',
  'ratio',
  'bar',
  'goal',
  'ratio with rasterising',
  'pixels differing',
];
try {
  for (const varied of [false, true]) {
    const rows = [[varied ? 'after eight kinds of node' : 'in a fresh page', ...columns]];
    for (const name of (process.env.SCENES?.split(',') ?? Object.keys(SCENES)) as SceneName[]) {
      const [ours, ...peers] = await compareInPage(browser, script, `compare('${name}', ${varied})`, name);
      rows.push(...peers.map((peer) => rowOf(name, ours, peer, peer === peers[0])));
    }
    printTable(rows);
  }
} finally {
  await browser.close();
}
