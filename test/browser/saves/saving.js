import { expect, test } from 'vitest';
import { gameSite } from '../../support/tabs.js';

const ALL_BYTES = 'local t = {} for i = 0, 255 do t[i + 1] = string.char(i) end bytes = table.concat(t) ';

/** What must hold of saves in every browser. */
export function savingTests(browser) {
  async function twoTabs(main) {
    const site = await gameSite(browser);
    return [await site.open(main), await site.open(main)];
  }

  test('what is set in event_come_to_background, with no flush, outlasts the page', async () => {
    const site = await gameSite(browser);
    const main = `on("event_come_to_background", function()
      if not playing then return end
      defaults:setIntegerForKey("gold", defaults:getIntegerForKey("gold") + 50)
      append("log", "left\\n")
    end)`;
    const page = await site.open(main, { draws: true });
    await page.lua('playing = true');
    await page.reload(main, { draws: true });
    expect(await page.get('{ defaults:getIntegerForKey("gold"), read("log") }')).toEqual([50, 'left\n']);
    await page.lua('playing = true');
    await page.close();
    const next = await site.open();
    await expect
      .poll(() => next.get('{ defaults:getIntegerForKey("gold"), read("log") }'))
      .toEqual([100, 'left\nleft\n']);
  });

  test('event_come_to_background is sent again if the browser stopped it, and otherwise once', async () => {
    const site = await gameSite(browser);
    const page = await site.open('calls = 0 on("event_come_to_background", function() calls = calls + 1 end)', {
      draws: true,
    });
    await page.run(() => {
      const { dispatcher } = window.runtime.engine;
      dispatcher.dispatch = () => {
        delete dispatcher.dispatch;
        throw new Error('stopped');
      };
      for (let i = 0; i < 3; i++) window.dispatchEvent(new Event('pagehide'));
      log.errors.pop();
    });
    expect(await page.get('calls')).toBe(1);
  });

  test("two tabs that add to a key in turn each see the other's write", async () => {
    const tabs = await twoTabs();
    for (let turn = 0; turn < 16; turn++) {
      await expect.poll(() => tabs[turn % 2].get('defaults:getIntegerForKey("n")')).toBe(turn);
      await tabs[turn % 2].lua('defaults:setIntegerForKey("n", defaults:getIntegerForKey("n") + 1)');
    }
    await tabs[1].reload();
    expect(await tabs[1].get('defaults:getIntegerForKey("n")')).toBe(16);
  });

  test('two tabs that write 200 keys and 200 lines each keep all 400', async () => {
    const tabs = await twoTabs(`log = io.open(root .. "log", "a")
      function add(name) defaults:setIntegerForKey(name, 1):flush() log:write(name, "\\n") log:flush() end`);
    const play = (tab) => {
      window.played = (async () => {
        for (let i = 0; i < 200; i++) {
          window.runtime.call('add', tab + i);
          if (i % 10 === 0) await window.runtime.engine.files.saves.settled();
        }
        await window.runtime.engine.files.saves.settled();
      })();
    };
    await Promise.all(tabs.map((page, i) => page.run(play, 'ab'[i])));
    for (const page of tabs) await page.run(() => window.played);
    await tabs[0].reload();
    const names = ['a', 'b'].flatMap((tab) => Array.from({ length: 200 }, (_, i) => tab + i));
    const lines = (await tabs[0].get('read("log")')).trim().split('\n');
    expect(['a', 'b'].flatMap((tab) => lines.filter((line) => line[0] === tab))).toEqual(names);
    const { values } = JSON.parse(await tabs[0].get('read("UserDefault.json")'));
    expect(Object.keys(values).sort()).toEqual(names.sort());
  });

  test('two handles that append to one file keep all their lines', async () => {
    const page = await (await gameSite(browser)).open();
    await page.save(`write("log", "0")
      local a, b = io.open(root .. "log", "a"), io.open(root .. "log", "a+")
      a:write("1") a:flush() b:write("2") b:flush() a:write("3") b:write("4") a:close() b:close()`);
    await page.reload();
    expect(await page.get('read("log")')).toBe('01234');
  });

  test('files of more than 5 MB, and of any bytes, are read back at once after a reload', async () => {
    const main = `${ALL_BYTES} big = "\\255\\254" .. bytes:rep(24 * 1024)`;
    const page = await (await gameSite(browser)).open(main);
    await page.save(`write("big", big) append("big", bytes) write("marked", "\\239\\187\\191" .. bytes:rep(200))
      write("gone", "x") os.remove(root .. "gone") defaults:setStringForKey(bytes, bytes)`);
    await page.reload(main);
    expect(
      await page.get(`{ read("big") == big .. bytes, read("marked") == "\\239\\187\\191" .. bytes:rep(200), read("gone"),
        defaults:getStringForKey(bytes) == bytes, files:getFileSize(root .. "big") }`),
    ).toEqual([true, true, false, true, 6 * 2 ** 20 + 258]);
    expect(await page.warnings()).toEqual([]);
  });
}
