import { expect, test } from 'vitest';
import { gameSite, useTabs } from '../../support/tabs.js';
import { installFaults } from './faults.js';

const browser = useTabs('Chromium');

const MAIN = `function big(letter) return letter:rep(300000) end
  function before() defaults:setIntegerForKey("gold", 1) write("slot", big("a")) write("log", "1") write("from", big("m")) end
  function play() defaults:setIntegerForKey("gold", 2) write("slot", big("b")) append("log", "2") os.rename(root .. "from", root .. "to") end
  function leave() defaults:setIntegerForKey("gems", 3) write("note", "bye") end
  function state()
    local function letter(name) local text = read(name) return text and (text == big(text:sub(1, 1)) and text:sub(1, 1) or "torn") end
    return { gold = defaults:getIntegerForKey("gold"), gems = defaults:getIntegerForKey("gems"), log = read("log"),
      note = read("note"), slot = letter("slot"), from = letter("from"), to = letter("to") }
  end`;
const OLD = { gold: 1, gems: 0, log: '1', note: false, slot: 'a', from: 'm', to: false };
const NEW = { gold: 2, gems: 3, log: '12', note: 'bye', slot: 'b', from: false, to: 'm' };

test.each(['once', 'refused', 'crash'])(
  'each storage write fails in turn (%s), and nothing is torn or silently lost',
  async (kind) => {
    const page = await (await gameSite(browser)).visit();
    await page.run(installFaults);
    let n = 1;
    for (; ; n++) {
      const options = { data: `game${n}` };
      await page.boot(MAIN, options);
      await page.save('before()');
      const { reached, told } = await page.run(
        async (...fault) => {
          const { runtime } = window;
          const { saves } = runtime.engine.files;
          const [end, names] = [window.breakWrite(...fault), []];
          saves.onFailure = ({ key, path }) => names.push(key ?? path);
          runtime.call('play');
          await saves.settled();
          runtime.call('leave');
          runtime.dispose();
          await saves.settled();
          return { reached: end(), told: names };
        },
        n,
        kind,
      );
      await page.boot(MAIN, options);
      const state = await page.get('state()');
      await page.run(() => window.runtime.dispose());
      const expected = Object.entries(NEW).map(([name, value]) => [name, told.includes(name) ? OLD[name] : value]);
      // After a crash, the journal may still hold a write that was reported as failed.
      if (kind === 'crash')
        for (const entry of expected) if (state[entry[0]] === NEW[entry[0]]) entry[1] = NEW[entry[0]];
      expect([n, state]).toEqual([n, Object.fromEntries(expected)]);
      expect(state.from || state.to).toBe('m');
      if (kind === 'once') expect(told).toEqual([]);
      if (kind === 'refused') expect([[], ['slot'], ['slot', 'from'], ['log'], ['to', 'from']]).toContainEqual(told);
      if (!reached) break;
    }
    expect(n).toBeGreaterThan(15);
  },
);

test("the journal alone saves a closing page's writes, and never replaces a later one", async () => {
  const site = await gameSite(browser);
  const page = await site.open('defaults:setIntegerForKey("gold", 1)');
  await page.save();
  await page.run(() => {
    IDBTransaction.prototype.commit = function () {
      this.addEventListener('abort', (event) => event.stopImmediatePropagation(), { capture: true });
      this.abort();
    };
    addEventListener('pagehide', () =>
      window.runtime.evaluate(
        'defaults:setIntegerForKey("gold", 2):setStringForKey("name", "\\255") append("log", "x")',
      ),
    );
  });
  await page.load();
  const journal = await page.run(() => Object.entries(localStorage));
  expect(journal).toHaveLength(3);
  await page.boot();
  expect(await page.get('{ defaults:getIntegerForKey("gold"), defaults:getStringForKey("name"):byte() }')).toEqual([
    2, 255,
  ]);
  await page.save('defaults:setIntegerForKey("gold", 3)');
  expect(await page.run(() => localStorage.length)).toBe(0);

  await page.load();
  await page.run((items) => items.forEach((item) => localStorage.setItem(...item)), journal);
  await page.boot();
  expect(await page.get('{ defaults:getIntegerForKey("gold"), read("log") }')).toEqual([3, 'x']);
});

test('a write wins over an earlier one when the clock has been put back', async () => {
  const page = await (await gameSite(browser)).open();
  await page.save('defaults:setIntegerForKey("gold", 1)');
  await page.load();
  await page.run('() => { Date.now = () => 1e12; }');
  await page.boot();
  await page.save('defaults:setIntegerForKey("gold", 2)');
  await page.reload();
  expect(await page.get('defaults:getIntegerForKey("gold")')).toBe(2);
});
