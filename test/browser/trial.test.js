import { join } from 'node:path';
import { expect, test } from 'vitest';
import { studio } from '../host/update/support.js';
import { useBrowser } from '../support/browser.js';
import { moonstage } from '../support/cli.js';
import { folder } from '../support/files.js';
import { STAGE } from '../support/game.js';
import { serveSentry } from '../support/sentry.js';
import { serveSite } from '../support/static-site.js';

const browser = useBrowser();

test("a built site's tester may close a release on trial, and one that hangs is rolled back and reported", async () => {
  const [s, sentry] = [await studio(), await serveSentry()];
  const game = (name, more = '') => ({
    'src/main.lua': `${STAGE} director:getScheduler():scheduleScriptFunc(function() print("is ${name}") ${more} end, 0, false)`,
  });
  await moonstage(['build', folder(game('bundled')), '--out', s.site, '--public-key', join(s.keys, 'public.pem')]);
  const { url, served } = await serveSite(s.site);
  async function visit(query = '') {
    const page = await browser.newPage();
    const playing = page.waitForEvent('console', (message) => message.text().startsWith('is '));
    await page.goto(url + query, { waitUntil: 'commit' });
    const name = (await playing).text().slice(3);
    await page.close();
    return name;
  }
  const hasSdk = () => [...served.values()].some((bytes) => Buffer.from(bytes).includes('sentry_key'));

  s.release({ ...game('good'), ...sentry.settings }, { channel: 'beta' });
  expect([await visit(), hasSdk()]).toEqual(['bundled', false]);
  const tried = [await visit('?update-channel=beta'), await visit(), await visit()];
  expect([...tried, hasSdk()]).toEqual(['good', 'good', 'good', true]);
  s.release({ ...game('hung', 'while true do end'), ...sentry.settings }, { channel: 'beta' });
  expect([await visit(), await visit(), await visit()]).toEqual(['hung', 'hung', 'good']);
  await expect
    .poll(() => sentry.ofKind('rolled-back'))
    .toMatchObject([{ release: 'release+2', environment: 'beta', message: expect.stringContaining('it hung') }]);
});
