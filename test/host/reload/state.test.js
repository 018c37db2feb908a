import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playModules } from './support.js';

const COUNTER = `local M = {}
  local STEP = 1
  local count = 0
  function M.bump() count = count + STEP return count end
  return M`;

test('one patch changes a local constant and keeps a local counter, and the report lists both', async () => {
  const game = await playModules({ counter: COUNTER }, 'M = require("counter") M.bump() M.bump()');
  const report = game.edit('counter', 'STEP = 1', 'STEP = 10', 'count = 0', 'count = 500');
  expect(game.get('M.bump()')).toBe(12);
  expect(report).toMatchObject({ changed: ['counter: STEP'], kept: ['counter: count'] });
});

test('a local that a function assigns is state, even while it has its first value', async () => {
  const game = await playModules({ counter: COUNTER }, 'M = require("counter")');
  game.edit('counter', 'count = 0', 'count = 500');
  expect(game.get('M.bump()')).toBe(1);
});

test('a new function shares the running locals, and a new local starts at its value', async () => {
  const game = await playModules({ counter: COUNTER }, 'M = require("counter") M.bump()');
  game.edit('counter', 'return M', 'local bonus = 5 function M.peek() return count + bonus, M end return M');
  expect(game.get('{ M.bump(), M.peek() == 7, select(2, M.peek()) == M }')).toEqual([2, true, true]);
});

test('a field takes an edit unless the game has changed it, at any depth, and tables stay the same tables', async () => {
  const config = 'return { speed = 1, score = 0, gone = 1, items = { sword = { damage = 5, worn = 0 } } }';
  const game = await playModules(
    { config },
    'C = require("config") sword = C.items.sword C.score = 7 sword.worn = 3 C.own = true',
  );
  const edits = [
    'speed = 1',
    'speed = 2',
    'score = 0',
    'score = 1',
    'gone = 1',
    'new = {1}',
    'damage = 5',
    'damage = 6',
  ];
  const report = game.edit('config', ...edits);
  expect(game.get('C')).toEqual({ speed: 2, score: 7, new: [1], own: true, items: { sword: { damage: 6, worn: 3 } } });
  expect(game.get('sword == C.items.sword')).toBe(true);
  expect(report).toMatchObject({
    changed: ['config: speed', 'config: items.sword.damage'],
    added: ['config: new'],
    removed: ['config: gone'],
    kept: ['config: score', 'config: items.sword.worn'],
  });
});

test('a list takes edits until the game changes its length', async () => {
  const game = await playModules(
    { m: 'return { fixed = { 1, 2, 3 }, bag = { "a" } }' },
    'M = require("m") M.bag[2] = "b"',
  );
  game.edit('m', '1, 2, 3', '1, 3', '{ "a" }', '{}');
  expect(game.get('M')).toEqual({ fixed: [1, 3], bag: ['a', 'b'] });
});

test('an edited choice between two tables moves the name and leaves the tables alone', async () => {
  const m = `local EASY, HARD = { hp = 1 }, { hp = 9 } local MODE = EASY
    return { mode = function() return MODE end, both = function() return EASY, HARD end }`;
  const game = await playModules({ m }, 'M = require("m") easy, hard = M.both()');
  game.edit('m', 'MODE = EASY', 'MODE = HARD');
  expect(game.get('{ M.mode() == hard, M.both() == easy, easy.hp }')).toEqual([true, true, 1]);
});

test('a module that copied a constant gets the new value, through other modules and through globals', async () => {
  const game = await playModules(
    {
      config: 'LIMIT = 3 return { SPEED = 1 }',
      hero: 'local SPEED = require("config").SPEED * 2 return { TOP = SPEED + 1, run = function() return SPEED end }',
      race: 'local top = require "hero".TOP print("race loads") return function() return top end',
      gate: 'local limit = LIMIT return function() return limit end',
    },
    'race, hero, gate = require("race"), require("hero"), require("gate")',
  );
  const report = game.edit('config', 'SPEED = 1', 'SPEED = 5', 'LIMIT = 3', 'LIMIT = 4');
  expect(game.get('{ hero.run(), race(), gate() }')).toEqual([10, 11, 4]);
  expect(report.modules).toEqual(['config', 'hero', 'race', 'gate']);
  expect(game.printed).toEqual(['race loads']);
});

test('a migration hook runs once for each reload, on the running state, and never at the first load', async () => {
  const bag = `local M, gold = {}, 5
    function M.add(n) gold = gold + n return gold end
    require("moonstage.reload").onReload(function() gold = gold * 100 print("migrated") scene:setTag(gold) end)
    return M`;
  const game = await playModules({ bag }, 'M = require("bag") M.add(1)');
  expect(game.printed).toEqual([]);
  game.edit('bag', '* 100', '* 10');
  expect([game.get('M.add(0)'), game.get('scene:getTag()'), game.printed]).toEqual([60, 60, ['migrated']]);
});

test('a hook that raises an error undoes the reload and its own work', async () => {
  const game = await playModules({ counter: COUNTER }, 'M = require("counter") scene:setTag(1)');
  const hook = 'require("moonstage.reload").onReload(function() count = 99 scene:setTag(2) error("no") end) return M';
  const result = game.tryEdit('counter', 'STEP = 1', 'STEP = 2', 'return M', hook);
  expect(result).toMatchObject({ ok: false, restart: false, message: expect.stringContaining('counter.lua:5: no') });
  expect(game.get('{ M.bump(), scene:getTag() }')).toEqual([1, 1]);
});

test.each([
  [
    'says so',
    'require("moonstage.reload").needsRestart("a new layout") return M',
    /counter needs a restart: a new layout/,
  ],
  ['returns another type', 'return M.bump', /returned a table, and now returns a function/],
])('a module that %s needs a restart, and is left as it was', async (_, ending, message) => {
  const game = await playModules({ counter: COUNTER }, 'M = require("counter")');
  const result = game.tryEdit('counter', 'STEP = 1', 'STEP = 2', 'return M', ending);
  expect(result).toEqual({ ok: false, restart: true, message: expect.stringMatching(message) });
  expect(game.get('M.bump()')).toBe(1);
});

test('a file that was saved half way is refused', async () => {
  const game = await playModules({ counter: COUNTER }, 'M = require("counter") M.bump()');
  expect(game.runtime.reload('counter', '').message).toBe('src/counter.lua returned a table, and now returns nothing');
  game.edit('counter', 'STEP = 1', 'STEP = 2');
  expect(game.get('M.bump()')).toBe(3);
});

test('untouched data ends up as a fresh load would make it, whatever the edits', async () => {
  const { data } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.integer({ min: 0, max: 3 }), fc.boolean(), tie('data'), tie('list')),
    list: fc.array(tie('value'), { minLength: 1, maxLength: 3 }),
    data: fc.dictionary(fc.constantFrom('a', 'b', 'c'), tie('value'), { minKeys: 1 }),
  }));
  const write = (value) => {
    if (typeof value !== 'object') return String(value);
    const items = Object.entries(value).map(([key, each]) => (Array.isArray(value) ? '' : `${key}=`) + write(each));
    return `{${items.join()}}`;
  };
  const game = await playModules({ m: 'return {}' }, 'M = require("m")');
  fc.assert(
    fc.property(data, (value) => {
      expect(game.runtime.reload('m', `return ${write(value)}`).ok).toBe(true);
      expect(game.get('M')).toEqual(value);
    }),
    { seed: 4, numRuns: 200 },
  );
});

test.each([
  'require "config"',
  'require(\n  -- the settings\n  "config")',
  'require [[config]]',
  'require(root .. "config")',
])('a constant that was copied through %j follows an edit', async (call) => {
  const user = `\ufefflocal root = "" local SPEED = (${call}).SPEED return function() return SPEED end`;
  const game = await playModules({ config: 'return { SPEED = 1 }', user }, 'speed = require("user")');
  game.edit('config', 'SPEED = 1', 'SPEED = 2');
  expect(game.get('speed()')).toBe(2);
});
