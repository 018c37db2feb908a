/** Runs a comparison of engines in a page of Chromium. */

import type { Browser } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import { fengariPlugin } from '../../tools/fengari-plugin.ts';
import type { Result } from './compare.ts';

/** Of the pixels drawn on. Engines round the edges of turned sprites differently. */
const MAX_DIFFERING = 0.002;
const MIN_COVERED = 5000;
/** Without them, the page's clock counts in tenths of a millisecond. */
export const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

export async function bundlePage(entry: string, alias: Record<string, string> = {}): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    plugins: [fengariPlugin()],
    resolve: { alias },
    build: {
      write: false,
      minify: false,
      target: 'es2022',
      lib: { entry, formats: ['iife'], name: 'bench' },
      // As in the package's build.
      rolldownOptions: { output: { topLevelVar: false } },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

/** The process fails if an engine's pixels are not Moonstage's. */
export async function compareInPage(browser: Browser, script: string, call: string, name: string): Promise<Result[]> {
  const page = await browser.newPage();
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', headers: ISOLATED, body: '' }));
  await page.goto('http://localhost/');
  await page.addScriptTag({ content: script });
  const results = await page.evaluate<Result[]>(call);
  await page.close();
  for (const { engine, covered, differing } of results) {
    if (covered >= MIN_COVERED && differing <= MAX_DIFFERING * covered) continue;
    console.error(`${name}: ${engine} drew on ${covered} pixels, and ${differing} differ from Moonstage's`);
    process.exitCode = 1;
  }
  return results;
}
