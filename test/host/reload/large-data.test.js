import { expect, test, vi } from 'vitest';
import { playModules } from './support.js';

const ROWS = Array.from(
  { length: 700 },
  (_, i) =>
    `{ id = ${i + 1}, name = "item ${i + 1}", price = ${i + 1}000, drops = { { 1, ${i + 1} } }, text = "a row" }`,
);
const LIST = `{\n${ROWS.join(',\n')} }`;

/** The game holds the seventh row. `edit` also gives the size of the largest source that the reload compiled. */
async function playData(source, others = {}, main = '') {
  const game = await playModules(
    { items: source, ...others },
    `M = require("items") held = (Items or M.rows or M)[7] ${main}`,
  );
  function edit(...pairs) {
    const load = vi.spyOn(game.runtime.lua.vm, 'load');
    const report = game.edit('items', ...pairs);
    const compiled = Math.max(...load.mock.calls.map(([text]) => text.length));
    load.mockRestore();
    return { ...report, isWhole: compiled > 50_000 };
  }
  return { ...game, edit };
}

test.each([
  ['a returned list', `\ufeffreturn ${LIST}`, '[7]'],
  ['a global', `Items = ${LIST} return {}`, 'Items[7]'],
  [
    'statements',
    `local t = { rows = {} }\n${ROWS.map((row, i) => `t.rows[${i + 1}] = ${row}`).join('\n')} return t`,
    'rows[7]',
  ],
  [
    'a list with defaults, an index and a function',
    `local t = ${LIST} local base, named = { __index = { level = 1 } }, {}
    for _, row in pairs(t) do named[row.name] = setmetatable(row, base) end
    function t.cost(name) return named[name].price end return t`,
    '[7]',
  ],
])('an edit of one row of %s runs that row alone, and reaches those who copied it', async (_, source, label) => {
  const shop =
    'local M = require("items") local price = (Items or M.rows or M)[7].price return function() return price end';
  const game = await playData(source, { shop }, 'shop = require("shop")');
  expect(game.edit('price = 7000', 'price = 1')).toMatchObject({
    modules: ['items', 'shop'],
    changed: [`items: ${label}.price`, 'shop: price'],
    isWhole: false,
  });
  expect(game.edit('price = 1, drops = { { 1, 7 } }', 'price = 2, drops = { { 1, 8 } }, rare = true').isWhole).toBe(
    false,
  );
  expect(game.get('{ held.price, held.drops, held.rare, shop() }')).toEqual([2, [[1, 8]], true, 2]);
  game.edit('{ id = 7,', '{ id = 7, sold = 1,', 'price = 9000', 'price = 3', 'price = 700000', 'price = 4');
  expect(game.get('{ held.price, held.sold }')).toEqual([2, 1]);
});

test.each([
  ['by its name', 'for _, row in ipairs(t) do t.sum = t.sum + row.price end'],
  ['by a key from a list', 'for _, key in ipairs({ "price" }) do t.sum = t[7][key] end'],
  ['in a loop over the row', 'for key, value in pairs(t[7]) do if key == "price" then t.sum = value end end'],
  ['in a function', 'local function add(row) t.sum = row.price end add(t[7])'],
])('a top level that reads the edited field %s runs whole', async (_, code) => {
  const game = await playData(`local t = ${LIST} t.sum = 0 ${code} return t`);
  const before = game.get('M.sum');
  game.edit('price = 7000', 'price = 7001');
  expect(game.get('{ held.price, M.sum }')).toEqual([7001, before + 1]);
});

test('a row that is replaced, or that the game has moved, is not taken for the one at its place', async () => {
  const game = await playData(`return ${LIST}`);
  game.edit('id = 7, name = "item 7"', 'id = 9999, name = "egg"');
  expect(game.get('{ held.name, M[7].name }')).toEqual(['item 7', 'egg']);
  game.lua('M[1], M[2] = M[2], M[1]');
  game.edit('price = 1000', 'price = 5');
  expect(game.get('{ M[1].price, M[2].price }')).toEqual([2000, 5]);
});

test('a syntax error in a row names its line, and an edit that closes the row early is no edit of that row', async () => {
  const game = await playData(`return ${LIST}`);
  expect(game.tryEdit('items', 'price = 7000', 'price = = 7').message).toMatch(/^src\/items.lua:8: /);
  game.edit('price = 7000,', 'price = 7000 }, { id = 0,');
  expect(game.get('{ #M, held.drops == nil }')).toEqual([701, true]);
});
