import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gameSite, useTabs } from '../../support/tabs.js';
import { installFaults } from './faults.js';

const browser = useTabs('Chromium');

/** All of `localStorage`, as the first release left it after a game had saved the values of `SAVED`. */
const ITEMS = JSON.parse(readFileSync(new URL('format-1.json', import.meta.url), 'utf8'));
const OPTIONS = { data: '/games/月/' };
const PREFIX = `moonstage.saves.1/${encodeURIComponent(OPTIONS.data)}/`;
const STATE = `{ defaults:getIntegerForKey("gold"), defaults:getDoubleForKey("at"), defaults:getBoolForKey("__proto__"),
  defaults:getStringForKey("\\255") == "\\0\\200英雄", { read("存档/slot 1.bin"):byte(1, -1) }, read("empty"),
  files:isDirectoryExist(root .. "photos"), files:getValueMapFromFile(root .. "hero.plist") }`;
const SAVED = [3e9, 0.1 + 0.2, true, true, [...Array(256).keys()], '', true, { level: 7 }];

const store = (page, items) => page.run((all) => void Object.assign(localStorage, all), items);

/** A tab that stands for one with the first release in it, and so reads and writes `localStorage` alone. */
async function olderTab(items = ITEMS) {
  const site = await gameSite(browser);
  const older = await site.visit();
  await store(older, items);
  const file = JSON.parse(ITEMS[`${PREFIX}UserDefault.json`]);
  const set = (values) => {
    Object.assign(file.values, values);
    return store(older, { [`${PREFIX}UserDefault.json`]: JSON.stringify(file) });
  };
  return { site, older, set };
}

test('saves of format 1 open whole, stay for an older tab, and need not stay', async () => {
  const { site, older } = await olderTab();
  const page = await site.open('', OPTIONS);
  expect([await page.get(STATE), await page.warnings()]).toEqual([SAVED, []]);
  expect(await older.run(() => Object.fromEntries(Object.entries(localStorage)))).toEqual(ITEMS);
  await older.run(() => localStorage.clear());
  await page.reload('', OPTIONS);
  expect(await page.get(STATE)).toEqual(SAVED);
});

test('what is changed or removed after the migration does not come back', async () => {
  const page = await (await olderTab()).site.open('', OPTIONS);
  await page.save('defaults:setIntegerForKey("gold", 1):deleteValueForKey("at") os.remove(root .. "empty")');
  await page.reload('', OPTIONS);
  expect(
    await page.get('{ defaults:getIntegerForKey("gold"), defaults:getDoubleForKey("at"), read("empty") }'),
  ).toEqual([1, 0, false]);
});

test('a migration that is cut short at each write in turn shows all the saves, and is finished by the next start', async () => {
  const page = await (await gameSite(browser)).visit();
  await page.run(installFaults);
  let n = 0;
  for (let reached = true; reached;) {
    const data = `game${++n}`;
    const items = Object.entries(ITEMS).map(([item, text]) => [
      item.replace(PREFIX, `moonstage.saves.1/${data}/`),
      text,
    ]);
    await store(page, Object.fromEntries(items));
    await page.run((write) => void (window.endFault = window.breakWrite(write, 'crash')), n);
    for (const start of ['cut short', 'finishing', 'without format 1']) {
      await page.boot('', { data });
      expect([n, start, await page.get(STATE)]).toEqual([n, start, SAVED]);
      await page.run(() => window.runtime.dispose());
      if (start === 'cut short') reached = await page.run(() => window.endFault());
      else await page.run(() => localStorage.clear());
    }
  }
  expect(n).toBeGreaterThan(15);
});

test("an older tab's writes arrive, at once or at the next start, but never over a newer tab's", async () => {
  const { site, older, set } = await olderTab();
  const page = await site.open('', OPTIONS);
  const gold = () => page.get('defaults:getIntegerForKey("gold")');
  await set({ gold: '5' });
  await expect.poll(gold).toBe(5);
  await page.load();
  await set({ gold: '6' });
  await store(older, { [`${PREFIX}empty`]: 'filled' });
  await page.boot('', OPTIONS);
  expect([await gold(), await page.get('read("empty")')]).toEqual([6, 'filled']);

  await page.save('defaults:setIntegerForKey("gold", 16)');
  await set({ gold: '7', gems: '2' });
  await expect.poll(() => page.get('defaults:getIntegerForKey("gems")')).toBe(2);
  expect([await gold(), JSON.parse(await page.get('read("UserDefault.json.older-tab")')).values.gold]).toEqual([
    16,
    '7',
  ]);
  expect(await page.warnings()).toEqual([expect.stringContaining('its version is kept as UserDefault.json.older-tab')]);
});

test('a damaged UserDefault.json of format 1 is kept aside', async () => {
  const page = await (await olderTab({ [`${PREFIX}UserDefault.json`]: '{"format":1,"val' })).site.open('', OPTIONS);
  await page.save('defaults:setIntegerForKey("gold", 1)');
  await page.reload('', OPTIONS);
  expect(await page.get('{ read("UserDefault.json.kept-1"), defaults:getIntegerForKey("gold") }')).toEqual([
    '{"format":1,"val',
    1,
  ]);
});

test('a log of format 1 that fills localStorage gives way to the journal, and stays in the saves', async () => {
  const { site, older } = await olderTab();
  const length = await older.run((item) => {
    let text = '';
    for (let more = 2 ** 22; more >= 1; more /= 2) {
      try {
        localStorage.setItem(item, text + 'x'.repeat(more));
        text += 'x'.repeat(more);
      } catch {
        continue;
      }
    }
    return text.length;
  }, `${PREFIX}log`);
  const page = await site.open('', OPTIONS);
  await page.run(installFaults);
  await page.run(() => void window.breakWrite(2, 'refused'));
  await page.save('defaults:setIntegerForKey("gold", 1)');
  await page.reload('', OPTIONS);
  expect(await page.get('{ defaults:getIntegerForKey("gold"), files:getFileSize(root .. "log") }')).toEqual([
    1,
    length,
  ]);
});
