import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playModules } from './support.js';

const POTION = '{ name = "Potion", price = 5 }';
const EGG = '{ name = "Dragon egg", price = 900 }';
const ITEMS = `return { ${POTION}, { name = "Sword", price = 50 } }`;

test('a row that is inserted at the top leaves a held row as it is, and in its new place', async () => {
  const game = await playModules({ items: ITEMS }, 'Items = require("items") held = Items[1]');
  const report = game.edit('items', POTION, `${EGG}, { name = "Potion", price = 6 }`);
  expect(game.get('{ held, held == Items[2], Items[1].name, #Items }')).toEqual([
    { name: 'Potion', price: 6 },
    true,
    'Dragon egg',
    3,
  ]);
  expect(report).toMatchObject({ added: ['items: [1]'], removed: [], needsRestart: [] });
  expect(report.changed).toContain('items: [2].price');
});

/** How a sheet may be written. `isKnown` says that an edited row can still be told. */
const STYLES = {
  'an id': { isKnown: true, row: (r) => `{ id = ${100 + 3 * r.uid}, name = "n${r.uid}", price = ${r.price} }` },
  'an id that is its key': {
    isKnown: true,
    row: (r) => `[${100 + 3 * r.uid}] = { name = "n${r.uid}", price = ${r.price} }`,
  },
  'a name': { isKnown: true, row: (r) => `{ kind = "item", name = "n${r.uid}", price = ${r.price} }` },
  'a name and its line as its key': {
    isKnown: true,
    row: (r, i) => `["${i + 1}"] = { name = "n${r.uid}", price = ${r.price} }`,
  },
  'a name, in a table that was there before': {
    isKnown: true,
    row: (r, i) => `Shared[${i + 1}] = { name = "n${r.uid}", price = ${r.price} }`,
    module: (rows) => `${rows.join(' ')} return Shared`,
  },
  'a name, and a word and its line as its key': {
    isKnown: true,
    row: (r, i) => `row${i + 1} = { name = "n${r.uid}", price = ${r.price} }`,
  },
  'an id, and such a key in a table that was there before': {
    isKnown: true,
    row: (r, i) => `Shared.row${i + 1} = { id = ${100 + 3 * r.uid}, name = "n${r.uid}", price = ${r.price} }`,
    module: (rows) => `${rows.join(' ')} return Shared`,
  },
  'a string in a list': { isKnown: true, row: (r) => `{ "n${r.uid}", price = ${r.price} }` },
  'its line as its id': { isKnown: false, row: (r, i) => `{ id = ${i + 1}, name = "n${r.uid}", price = ${r.price} }` },
  'numbers alone': { isKnown: false, row: (r) => `{ ${r.uid}, price = ${r.price} }` },
};

const step = fc.record({
  kind: fc.constantFrom('insert', 'remove', 'move', 'edit'),
  at: fc.nat(7),
  to: fc.nat(7),
  price: fc.nat(3),
});

test.each(Object.keys(STYLES))('no held row turns into another, where a row has %s', async (style) => {
  const { row, isKnown, module = (rows) => `return { ${rows.join(', ')} }` } = STYLES[style];
  const game = await playModules(
    { m: 'return {}' },
    `function uid(row) return tonumber(tostring(row.name or row[1]):match("%d+")) end
    function at(i) return M[i] or M[tostring(i)] or M["row" .. i] end
    function find(wanted) for _, row in pairs(M) do if uid(row) == wanted then return row end end end`,
  );
  const write = (rows) => module(rows.map(row));
  fc.assert(
    fc.property(
      fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { maxLength: 3 }),
      fc.boolean(),
      (saves, sorts) => {
        let rows = [2, 1, 4, 3].map((uid) => ({ uid, price: uid % 2 }));
        let lastUid = 4;
        game.lua('package.loaded.m, Shared = nil, {}');
        game.runtime.reload('m', write(rows));
        game.lua('M, held = require("m"), {}');
        const isSorted = sorts && !style.includes('key');
        if (isSorted) game.lua('table.sort(M, function(a, b) return uid(a) > uid(b) end)');
        for (const steps of saves) {
          game.lua('for _, row in pairs(M) do held[row] = held[row] or uid(row) end');
          const before = rows;
          rows = rows.map((each) => ({ ...each }));
          for (const { kind, at, to, price } of steps) {
            // A new row at the line of one that goes in the same save cannot be told from a renamed one.
            if (kind === 'insert')
              rows.splice(at, 0, { uid: ++lastUid, price: style.includes('as its id') ? 9 + lastUid : price });
            else if (kind === 'remove') rows.splice(at, 1);
            else if (kind === 'move') rows.splice(to, 0, ...rows.splice(at, 1));
            else if (rows[at]) rows[at].price = price;
          }
          const { report } = game.runtime.reload('m', write(rows));
          expect(game.lua('for row, was in pairs(held) do if uid(row) ~= was then return was end end')).toBeUndefined();
          if (isSorted && report.needsRestart.length > 0) return;
          if (isKnown && !isSorted && rows.every(({ uid }) => uid <= 4)) expect(report.needsRestart).toEqual([]);
          rows.forEach(({ uid, price }, i) => {
            expect(game.get(`find(${uid}).price`)).toBe(price);
            if (!isSorted && style !== 'an id that is its key') expect(game.get(`uid(at(${i + 1}))`)).toBe(uid);
            const isSameTable = game.get(`held[find(${uid})] ~= nil`);
            if (!before.some((each) => each.uid === uid)) expect(isSameTable).toBe(false);
            else if (isKnown || report.needsRestart.length === 0) expect(isSameTable).toBe(true);
          });
          expect(game.lua('local n = 0 for _ in pairs(M) do n = n + 1 end return n')).toBe(rows.length);
        }
      },
    ),
    { seed: 21, numRuns: 80 },
  );
});

test('a row with an id follows a change of its name, and one without asks for a restart if it is held', async () => {
  const withIds = 'return { { id = 1, name = "Potoin", price = 5 }, { id = 2, name = "Sword", price = 50 } }';
  const game = await playModules({ withIds, items: ITEMS }, 'a, b = require("withIds")[1], require("items")[1]');
  expect(game.edit('withIds', 'Potoin', 'Potion').needsRestart).toEqual([]);
  expect(game.edit('items', 'Sword', 'Blade').needsRestart).toEqual([]);
  expect(game.edit('items', 'Potion', 'Elixir').needsRestart).toEqual([
    'items: [1] has no id that tells whether it was edited or replaced, and the game holds the old row',
  ]);
  expect(game.get('{ a.name, b.name, require("items")[1].name }')).toEqual(['Potion', 'Potion', 'Elixir']);
});

test.each([
  ['a local', 'local first = rows[1] function M.first() return first end'],
  ['a field', 'M.one = rows[1] function M.first() return M.one end'],
  ['a call', 'local function top() return rows[1] end local first = top() function M.first() return first end'],
  [
    'an index',
    'local of = {} for i = #rows, 1, -1 do of[rows[i].kind] = rows[i] end function M.first() return of.a end',
  ],
])('%s that names a row by its position moves on, and the row stays', async (_, alias) => {
  const m = `local rows = { { name = "Potion", kind = "a", drops = { gold = 1 } }, { name = "Sword", kind = "b" } }
    local M = { all = { rows = rows } } ${alias} local drops = rows[1].drops function M.drops() return drops end return M`;
  const game = await playModules({ m }, 'M = require("m") held = M.first()');
  game.edit('m', '{ { name', '{ { name = "Egg", kind = "a", drops = { gold = 9 } }, { name');
  expect(game.get('{ held.name, held.drops.gold, M.first().name, M.drops().gold }')).toEqual(['Potion', 1, 'Egg', 9]);
  game.lua('egg = M.first()');
  game.edit('m', '"Egg", kind = "a", drops = { gold = 9 }', '"Axe", kind = "a", drops = { gold = 3 }');
  expect(game.get('{ egg.name, egg.drops.gold, M.first().name, M.drops().gold }')).toEqual(['Egg', 9, 'Axe', 3]);
});

test('a selection that the game has moved to another row does not take the edit of the first', async () => {
  const m = `local M = { data = { rows = { { name = "A", price = 1 }, { name = "B", price = 1 } } } }
    M.selected = M.data.rows[1] return M`;
  const game = await playModules({ m }, 'M = require("m") M.selected = M.data.rows[2]');
  game.edit('m', 'price = 1', 'price = 2');
  expect(game.get('{ M.data.rows[1].price, M.selected }')).toEqual([2, { name: 'B', price: 1 }]);
});

test('a table that has a name of its own goes by it, though a list holds it too', async () => {
  const m = `local a, b = { hp = 1 }, { hp = 2 } return { all = { a, b }, get = function() return a, b end }`;
  const game = await playModules({ m }, 'M = require("m") a, b = M.get() a.worn = true');
  expect(game.edit('m', 'hp = 2', 'hp = 3', 'hp = 1', 'hp = 2').needsRestart).toEqual([]);
  expect(game.get('{ a, b.hp, M.all[1] == a, M.all[2] == b }')).toEqual([{ hp: 2, worn: true }, 3, true, true]);
});

test('a held function of a list stays itself when another is put before it', async () => {
  const m = `local function say(word) return function() return word end end
    return { function() return "walk" end, say("run") }`;
  const game = await playModules({ m }, 'M = require("m") walk, run = M[1], M[2]');
  game.edit('m', 'return { ', 'return { function() error("no") end, say("fly"), ');
  expect(game.get('{ walk(), run(), M[2](), M[3] == walk, M[4] == run }')).toEqual(['walk', 'run', 'fly', true, true]);
});

test('rows that refer to one another are compared in little time, and stay the same tables', async () => {
  const m = `local cells = {} for i = 1, 300 do cells[i] = { x = i, all = cells } end
    for i, cell in ipairs(cells) do cell.near = { cells[i - 1] or cell, cells[i + 1] or cell } end
    return { cells = cells, speed = 1 }`;
  const game = await playModules({ m }, 'M = require("m") held = M.cells[7] held.seen = true');
  expect(game.edit('m', 'speed = 1', 'speed = 2')).toMatchObject({ changed: ['m: speed'], needsRestart: [] });
  expect(game.get('held == M.cells[7]')).toBe(true);
});

test('tables whose names end in a number go by those names while no row moves', async () => {
  const m = `Spawn1, Spawn2 = { x = 1, y = 2 }, { x = 3, y = 4 }
    return { button1 = { text = "OK", x = 1 }, button2 = { text = "No", x = 2 }, vec2 = { id = 1 } }`;
  const game = await playModules({ m }, 'M = require("m") held = { Spawn2, M.button1, M.vec2 }');
  expect(game.edit('m', 'x = 3, y = 4', 'x = 5, y = 6', 'OK', 'Yes', 'id = 1', 'id = 2').needsRestart).toEqual([]);
  expect(game.get('held')).toEqual([{ x: 5, y: 6 }, { text: 'Yes', x: 1 }, { id: 2 }]);
});

test.each([
  ['its id', (n) => `id = ${n}, name = "item_${n}",`, 1],
  ['its position', (n) => `name = "item_${n}",`, 0],
])('a name that is made from %s does not tell which row is which', async (_, naming, restarts) => {
  const sheet = (...icons) => `return { ${icons.map((icon, i) => `{ ${naming(i + 1)} icon = "${icon}" }`).join()} }`;
  const game = await playModules({ m: sheet('potion', 'sword') }, 'M = require("m") held = M[1]');
  const { report } = game.runtime.reload('m', sheet('egg', 'potion', 'sword'));
  expect([game.get('held.icon'), game.get('M[1].icon'), report.needsRestart.length]).toEqual([
    'potion',
    'egg',
    restarts,
  ]);
});
