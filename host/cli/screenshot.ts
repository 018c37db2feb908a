import type { Browser } from 'playwright-core';
import type { PageRun, Player } from '../browser/player.ts';
import { launchChromium } from '../node/chromium.ts';
import { DevServer } from '../node/dev-server.ts';
import { writeAtomically } from '../node/disk.ts';
import { engineFolder } from './common.ts';

export interface Outcome {
  readonly failure: string | undefined;
  readonly exitCode: number;
}

/** Plays a run in headless Chromium, passing its output on, and saves the last frame. */
export async function runInChromium(
  folder: string,
  plan: PageRun,
  png: string,
  allowHosts: readonly string[],
): Promise<Outcome> {
  const server = await DevServer.start({ folder, engineFolder: engineFolder(), allowHosts });
  let browser: Browser | undefined;
  try {
    browser = await launchChromium();
    const page = await browser.newPage();
    page.on('console', (message) => {
      // The browser's own remarks come with no arguments.
      if (message.args().length > 0) (message.type() === 'log' ? console.log : console.error)('%s', message.text());
    });
    await page.goto(`${server.url}?manual`);
    const { image, ...outcome } = await page.evaluate(
      (run) => (window as unknown as { moonstage: Player }).moonstage.run(run),
      plan,
    );
    writeAtomically(png, Buffer.from(image.slice(image.indexOf(',') + 1), 'base64'));
    return outcome;
  } finally {
    await browser?.close();
    await server.close();
  }
}
