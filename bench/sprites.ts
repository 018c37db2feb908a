/** CPU time per frame for moving sprites in Chromium, beside PixiJS, frame and frame about. */

import { build, type Rolldown } from 'vite';
import { launchChromium } from '../host/node/chromium.ts';
import { fengariPlugin } from '../tools/fengari-plugin.ts';
import type { Comparison } from './pages/sprites.ts';
import { median, printTable, verdict } from './support/measure.ts';

const BAR = 1.5;

const [{ output }] = (await build({
  configFile: false,
  logLevel: 'error',
  plugins: [fengariPlugin()],
  build: { write: false, target: 'es2022', lib: { entry: 'bench/pages/sprites.ts', formats: ['iife'], name: 'bench' } },
})) as Rolldown.RolldownOutput[];

const browser = await launchChromium();
const rows = [['moving sprites', 'Moonstage ms', 'PixiJS ms', 'ratio', `bar: ${BAR}x`, 'ratio with rasterising']];
try {
  for (const count of [10_000, 50_000]) {
    const page = await browser.newPage();
    await page.addScriptTag({ content: output[0].code });
    const { moonstage, pixi, covered, differing } = await page.evaluate<Comparison>(`compare(${count})`);
    await page.close();
    if (covered < 0.1 || differing > 0)
      throw new Error(`the scenes are not the same: ${covered} drawn, ${differing} differs`);
    const [ours, theirs] = [median(moonstage.cpu), median(pixi.cpu)];
    const whole = median(moonstage.whole) / median(pixi.whole);
    rows.push([
      `${count}`,
      ours.toFixed(1),
      theirs.toFixed(1),
      `${(ours / theirs).toFixed(2)}x`,
      verdict(ours <= BAR * theirs),
      `${whole.toFixed(2)}x`,
    ]);
  }
} finally {
  await browser.close();
}
printTable(rows);
