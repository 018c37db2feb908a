import type { Browser } from 'playwright-core';
import type { PageRun, Player } from '../browser/player.ts';
import { launchChromium } from '../node/chromium.ts';
import { DevServer } from '../node/dev-server.ts';
import { writeAtomically } from '../node/disk.ts';
import { FolderSaveStore } from '../node/folder-saves.ts';
import type { VmName } from '../options.ts';
import { packSaves, unpackSaves } from '../testing/saves.ts';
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
  { allowHost: allowHosts = [], data, vm }: { vm?: VmName; allowHost?: readonly string[]; data?: string | null },
): Promise<Outcome> {
  const store = data ? new FolderSaveStore(data) : undefined;
  const server = await DevServer.start({ folder, engineFolder: engineFolder(), allowHosts, vm });
  let browser: Browser | undefined;
  try {
    browser = await launchChromium();
    const page = await browser.newPage();
    page.on('console', (message) => {
      // The browser's own remarks come with no arguments.
      if (message.args().length > 0) (message.type() === 'log' ? console.log : console.error)('%s', message.text());
    });
    await page.goto(`${server.url}?manual`);
    const { image, saves, ...outcome } = await page.evaluate(
      (run) => (window as unknown as { moonstage: Player }).moonstage.run(run),
      { ...plan, saves: store && packSaves(store) },
    );
    if (store) unpackSaves(saves, store);
    writeAtomically(png, Buffer.from(image.slice(image.indexOf(',') + 1), 'base64'));
    return outcome;
  } finally {
    await browser?.close();
    await server.close();
  }
}
