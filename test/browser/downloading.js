import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { largeGame, largeStudio, MAP_SIZE } from '../host/update/downloads/support.js';
import { version } from '../host/update/support.js';
import { gameSite } from '../support/tabs.js';

const EVERY_BYTE = Uint8Array.from({ length: 70_000 }, (_, i) => i);
/** A browser would decode these by their first bytes. */
const MARKED = { 'res/utf8.bin': [0xef, 0xbb, 0xbf], 'res/utf16.bin': [0xff, 0xfe] };
const MORE = {
  ...Object.fromEntries(
    Object.entries(MARKED).map(([path, mark]) => [path, Uint8Array.from([...mark, ...EVERY_BYTE])]),
  ),
  'res/bytes.bin': EVERY_BYTE,
  'res/movie.bin': new Uint8Array(4 * 2 ** 20 + 1).fill(65),
};
const READ_ALL = `local function sum(name)
    local text, total = io.open("res/" .. name, "rb"):read("*a"), 0
    for i = 1, #text do total = total + text:byte(i) end
    return total
  end
  return { require("late2"), #read("map.tmx"), sum("bytes.bin"), sum("utf8.bin"), sum("utf16.bin") }`;
const sum = (bytes) => bytes.reduce((total, byte) => total + byte, 0);
const expected = (n) => [
  `late2 ${n}`,
  MAP_SIZE,
  ...['bytes', 'utf8', 'utf16'].map((name) => sum(MORE[`res/${name}.bin`])),
];

/** Steps frames until the background download has ended. */
export const finishDownload = (page) =>
  page.run(async () => {
    const { engine } = window.runtime;
    while (engine.frames < 7 || engine.background.needsRealTime) {
      window.runtime.step();
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  });

/** What differs between browsers in downloading a game while it runs. Call it where `browser` is. */
export function downloadingTests(browser) {
  test('a late file is fetched as it is read, byte for byte, and later read from the disk with its site down', async () => {
    const s = await largeStudio('site');
    const options = { project: s.host.url };
    await s.publish(largeGame(2, MORE));
    const page = await (await gameSite(browser)).open('', options);
    expect(await page.lua(READ_ALL)).toEqual(expected(2));
    await finishDownload(page);

    // One of the files that were stored together is replaced.
    await s.publish(largeGame(2, { ...MORE, 'src/late2.lua': 'return "late2 3"' }));
    await finishDownload(await page.reload('', options));
    s.host.fail({ match: 'blobs', fault: 404 });
    await page.reload('', options);
    expect([await page.lua(READ_ALL), await page.get('require("late1")'), await page.warnings()]).toEqual([
      expected(3),
      'late1 2',
      [],
    ]);
    expect(await page.get('{ downloads.status().complete, #read("movie.bin") }')).toEqual([true, 4 * 2 ** 20 + 1]);
  });
}

/** The tests that one browser is enough for. */
export function storeTests(browser) {
  test('a store of format 1 in a browser opens whole', async () => {
    const { publicKey, data } = JSON.parse(
      readFileSync(new URL('../host/update/format-1.json', import.meta.url), 'utf8'),
    );
    const page = await (await gameSite(browser)).visit();
    await page.run(async (files) => {
      const opening = indexedDB.open('moonstage.updates.1/game', 1);
      opening.onupgradeneeded = () => {
        const [blobs, state] = ['blobs', 'state'].map((name) => opening.result.createObjectStore(name));
        for (const [path, text] of Object.entries(files)) {
          if (path.endsWith('state.json')) state.put(text, 'state');
          else blobs.put(new TextEncoder().encode(text), path.slice(-64));
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    }, data);
    await page.boot('', { files: version(1), update: { url: './none/', publicKey, atStart: false } });
    expect([await page.get('require("a") .. require("b")'), await page.warnings()]).toEqual(['22', []]);
  });

  test('where the policy forbids blob:, a release is still whole with its site down, and a group is removed', async () => {
    const s = await largeStudio('release');
    await s.publish(largeGame(2, { 'moonstage.json': '{"groups": {"two": ["src/late1.lua", "src/late2.lua"]}}' }));
    const site = await gameSite(browser, { headers: { 'content-security-policy': 'connect-src http:' } });
    const options = { update: { url: s.host.url, publicKey: s.publicKey } };
    const page = await site.open('', options);
    await page.lua('downloads.download("two", type)');
    await finishDownload(page);
    await s.host.stop();
    await page.reload('', options);
    expect(await page.get('{ require("late2"), #read("map.tmx") }')).toEqual(['late2 2', MAP_SIZE]);
    await page.lua('downloads.remove("two")');
    await page.run(() => window.runtime.engine.background.settled());
    await page.reload('', options);
    expect(await page.get('{ downloads.status("two").missing, require("late3") }')).toEqual([32, 'late3 2']);
  });
}
