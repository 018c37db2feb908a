import type { Browser, Page } from 'playwright-core';
import type { PageRun, Player } from '../../devtools/page/player.ts';
import { launchChromium } from './chromium.ts';
import { DevServer } from '../dev/dev-server.ts';
import { writeAtomically } from '../../host/node/disk.ts';
import { FolderSaveStore } from '../../host/node/folder-saves.ts';
import { FolderUpdateStore } from '../../host/node/folder-updates.ts';
import { type Relay, relayUpdates } from './update-relay.ts';
import type { RuntimeOptions } from '../../host/options.ts';
import { serializeSaves, restoreSaves } from '../../devtools/automation/saves.ts';
import { exposeStore, type RemoteUpdateStore } from '../../devtools/automation/remote-updates.ts';
import { engineFolder } from '../common/package-folders.ts';

export interface RunResult {
  readonly failure: string | undefined;
  readonly exitCode: number;
}

interface BrowserFlags extends Pick<RuntimeOptions, 'vm' | 'platform' | 'data'> {
  readonly allowHost?: readonly string[];
}

async function exposeUpdates(page: Page, data: string): Promise<void> {
  const calls = Object.entries(exposeStore(new FolderUpdateStore(data)));
  await Promise.all(calls.map(([name, call]) => page.exposeFunction(`updates_${name}`, call)));
  await page.evaluate(
    (names) => {
      const remote = Object.fromEntries(names.map((name) => [name, Reflect.get(window, `updates_${name}`)]));
      (window as unknown as { moonstage: Player }).moonstage.updates = remote as RemoteUpdateStore;
    },
    calls.map(([name]) => name),
  );
}

/** Plays a run in headless Chromium, passing its output on, and saves the last frame. */
export async function runInChromium(
  folder: string,
  plan: PageRun,
  png: string,
  { allowHost: allowHosts = [], data, vm, platform }: BrowserFlags,
): Promise<RunResult> {
  const store = data ? new FolderSaveStore(data) : undefined;
  const server = await DevServer.start({
    folder,
    engineFolder: engineFolder(),
    allowHosts,
    vm,
    platform,
    isPlain: true,
  });
  let browser: Browser | undefined;
  let relay: Relay | undefined;
  try {
    relay = plan.update && (await relayUpdates(plan.update.url, new URL(server.url).origin));
    const update = plan.update && relay && { ...plan.update, url: relay.url };
    browser = await launchChromium();
    const page = await browser.newPage();
    page.on('console', (message) => {
      // The browser's own messages have no arguments.
      if (message.args().length > 0) (message.type() === 'log' ? console.log : console.error)('%s', message.text());
    });
    await page.goto(`${server.url}?manual`);
    if (update && data) await exposeUpdates(page, data);
    const { image, saves, ...outcome } = await page.evaluate(
      (run) => (window as unknown as { moonstage: Player }).moonstage.run(run),
      { ...plan, update, saves: store && serializeSaves(store) },
    );
    if (store) restoreSaves(saves, store);
    writeAtomically(png, Buffer.from(image.slice(image.indexOf(',') + 1), 'base64'));
    return outcome;
  } finally {
    await browser?.close();
    relay?.close();
    await server.close();
  }
}
