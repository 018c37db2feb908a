import { expect, test } from 'vitest';
import { playModules } from './support.js';

const PANEL = `local Panel = class("Panel")
  local RATE = 100
  local function button(title, onClick) buttons[title] = onClick end
  function Panel:ctor(name)
    local taps, secret = 0, "!"
    button("buy", function() taps = taps + 1 return "buy " .. name .. taps end)
    button("sell", function() return "sell " .. taps end)
    button("help", handler(self, self.onHelp))
  end
  function Panel:onHelp() return "help" end
  return Panel`;

const playPanel = () => playModules({ panel: PANEL }, 'buttons = {} panel = require("panel").new("a")');

test.each([
  ['a first call', 0],
  ['compiled code', 300],
])('a callback that a constructor made takes its new body in %s, and keeps its variables', async (_, calls) => {
  const game = await playPanel();
  game.lua(`for _ = 1, ${calls} do buttons.buy() end held = buttons.buy`);
  const report = game.edit('panel', 'taps + 1', 'taps + 10', '"sell "', '"sold "');
  expect(game.get('{ buttons.buy(), buttons.sell(), held == buttons.buy }')).toEqual([
    `buy a${calls + 10}`,
    `sold ${calls + 10}`,
    true,
  ]);
  expect(report).toMatchObject({ changed: ['panel: Panel.ctor'], stale: [], needsRestart: [] });
});

test('closures of every earlier source follow, each with its own variables, also inside a coroutine', async () => {
  const game = await playPanel();
  for (const n of [1, 2, 3]) {
    game.lua(`made${n} = buttons.buy require("panel").new("p${n}")`);
    game.edit('panel', `"buy${n - 1 || ''} "`, `"buy${n} "`);
  }
  expect(game.get('{ made1(), made2(), coroutine.wrap(made3)() }')).toEqual(['buy3 a1', 'buy3 p11', 'buy3 p21']);
});

test("a closure may start to use the module's locals, old and new", async () => {
  const game = await playPanel();
  game.edit('panel', 'local RATE', 'local TAX = 7 local RATE', '"sell " .. taps', 'RATE + TAX');
  game.edit('panel', 'TAX = 7', 'TAX = 8');
  expect(game.get('buttons.sell()')).toBe(108);
});

test('after a typo is fixed its error is gone, and the variable that it had hidden is back', async () => {
  const game = await playPanel();
  game.lua('buttons.buy()');
  game.edit('panel', '"sell " .. taps', '"sell " .. tpas');
  expect(() => game.lua('buttons.sell()')).toThrow("src/panel.lua:7: attempt to concatenate global 'tpas'");
  expect(game.edit('panel', 'tpas', 'taps').needsRestart).toEqual([]);
  expect(game.get('buttons.sell()')).toBe('sell 1');
});

test('each callback keeps its own body when others are put before it, moved, or given its text', async () => {
  const game = await playPanel();
  const [buy, sell] = PANEL.split('\n').slice(5, 7);
  game.edit(
    'panel',
    `${buy}\n${sell}`,
    `button("new", function() return "sell " .. taps end)\n${sell.replace('"sell "', '"s"')}\n${buy}`,
  );
  expect(game.get('{ buttons.buy(), buttons.sell() }')).toEqual(['buy a1', 's1']);
});

test('callbacks that are passed alike are told by their text and their order', async () => {
  const m = `return function(list)
    table.insert(list, function() return "one", 1 end) table.insert(list, function() return "two" .. 2 end) end`;
  const game = await playModules({ m }, 'list = {} require("m")(list)');
  game.edit('m', '"one"', '"uno"', '"two"', '"dos"');
  game.edit('m', 'table.insert', 'table.insert(list, function() while true do end end) table.insert', '"dos"', '"due"');
  expect(game.get('{ (list[1]()), list[2]() }')).toEqual(['uno', 'due2']);
});

test('a closure that needs a local which it did not capture is named as stale, until an edit mends that', async () => {
  const game = await playPanel();
  expect(game.edit('panel', '"sell " .. taps', '"sold" .. secret')).toMatchObject({
    stale: ['panel: the function at line 7 in Panel.ctor'],
    needsRestart: [expect.stringContaining("it now uses 'secret', which the running closure did not capture")],
  });
  expect(game.get('buttons.sell()')).toBe('sell 0');
  expect(game.edit('panel', 'RATE = 100', 'RATE = 1').stale).toHaveLength(1);
  expect(game.edit('panel', '.. secret', '.. taps').stale).toEqual([]);
  expect(game.get('buttons.sell()')).toBe('sold0');
});

test('a closure whose text is the same is stale if a global in it has become a local', async () => {
  const game = await playPanel();
  game.edit('panel', '"sell " .. taps', 'price');
  expect(game.edit('panel', 'local taps,', 'local price = 1 local taps,').stale).toHaveLength(1);
});

test('a deleted callback is stale while the game holds it, and follows again when it is put back', async () => {
  const game = await playPanel();
  const sell = PANEL.split('\n')[6];
  expect(game.edit('panel', sell, '--gone').stale).toEqual(['panel: the function at line 7 in Panel.ctor']);
  expect(game.edit('panel', '--gone', sell.replace('"sell "', '"back "')).stale).toEqual([]);
  expect(game.get('buttons.sell()')).toBe('back 0');
  game.lua('buttons.sell = nil');
  expect(game.edit('panel', sell.replace('"sell "', '"back "'), '').stale).toEqual([]);
});

test.each([
  ['alone', '"help" end', 'help'],
  ['and edited', '"hint" end', 'hint'],
])('a method behind handler that is renamed %s follows, then and later', async (_, body, first) => {
  const game = await playPanel();
  const report = game.edit('panel', 'self.onHelp', 'self.onHint', ':onHelp', ':onHint', '"help" end', body);
  expect(report).toMatchObject({ added: [], removed: [], stale: [] });
  expect(report.changed).toContain('panel: Panel.onHelp, which is now Panel.onHint');
  expect(game.get('{ buttons.help(), panel.onHelp == nil }')).toEqual([first, true]);
  game.edit('panel', body, '"later" end');
  expect(game.get('buttons.help()')).toBe('later');
});

test('a deleted method behind handler is stale', async () => {
  const game = await playPanel();
  const report = game.edit(
    'panel',
    'function Panel:onHelp() return "help" end',
    '',
    'handler(self, self.onHelp)',
    'print',
  );
  expect([report.stale, game.get('buttons.help()')]).toEqual([['panel: Panel.onHelp'], 'help']);
});

test('a reload that fails leaves closures with the bodies that they had', async () => {
  const game = await playPanel();
  game.edit('panel', '"sell "', '"one "');
  const hook = 'require("moonstage.reload").onReload(function() error(buttons.sell()) end) return Panel';
  expect(game.tryEdit('panel', '"one "', '"two "', 'return Panel', hook).message).toContain('two 0');
  expect(game.get('buttons.sell()')).toBe('one 0');
});

test('a closure that a paused call makes after the reload has the new body, and a closure keeps its environment', async () => {
  const m = 'return function() local n = 1 coroutine.yield() return function() return "old" .. n .. word end end';
  const game = await playModules({ m }, 'go = coroutine.wrap(require("m")) go()');
  game.edit('m', 'old', 'new');
  game.lua('made = setfenv(go(), { word = "!" })');
  game.edit('m', 'new', 'newer');
  expect(game.get('made()')).toBe('newer1!');
});

test('a closure is stale if a variable that it captured now starts with another type', async () => {
  const game = await playPanel();
  const edits = ['secret = 0,', 'secret = { n = 0 },', 'taps = taps + 1', 'taps.n = taps.n + 1'];
  expect(game.edit('panel', ...edits).needsRestart).toEqual([expect.stringContaining("'taps' now starts as a table")]);
  expect(game.get('buttons.buy()')).toBe('buy a1');
});
