import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../../../cli/run/chromium.ts';
import { headlessShell, tabOf } from '../../support/drivers/chromium.js';
import { folder } from '../../support/files.js';
import { gameSite } from '../../support/tabs.js';

/** Long enough for Chromium to be holding back its writes of `localStorage`, which it does from the fifth second. */
const SECONDS = 12;

test('a browser that is killed while 200 kB is flushed each second loses at most the last second', async () => {
  const [profile, executablePath] = [folder(), headlessShell() ?? (await findChromium())];
  let context = await chromium.launchPersistentContext(profile, { executablePath });
  const site = await gameSite({ newTab: async () => ({ ...tabOf(await context.newPage()), close: () => {} }) });
  onTestFinished(() => context.close());
  const page = await site.open(`function save(second)
    local text = ("%10d"):format(second):rep(10000)
    defaults:setStringForKey("slot", text):flush()
    write("slot", text)
  end`);
  const session = await context.browser().newBrowserCDPSession();
  await page.run(async (seconds) => {
    for (let second = 1; second <= seconds; second++) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      window.runtime.call('save', second);
    }
  }, SECONDS);
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  // The browser's own process is listed first, and goes last, so that none of the others has ended by itself.
  for (const { id } of processInfo.reverse()) process.kill(id, 'SIGKILL');
  await context.close();

  context = await chromium.launchPersistentContext(profile, { executablePath });
  const [value, file] = await (await site.open()).get('{ defaults:getStringForKey("slot"), read("slot") }');
  expect(Number(value.slice(0, 10))).toBeGreaterThanOrEqual(SECONDS - 1);
  expect([value, file].map((text) => text === value.slice(0, 10).repeat(10000))).toEqual([true, true]);
});
