import { expect, test } from 'vitest';
import { Evaluator } from '../../devtools/evaluate.ts';
import { Log, MAX_ENTRIES } from '../../devtools/log.ts';
import { play } from '../support/game.js';

async function open(main) {
  const [game, log] = [await play(main), new Log()];
  const evaluator = new Evaluator(game.runtime.lua, log);
  /** What follows the echo of the source. */
  function type(source, selected) {
    log.clear();
    evaluator.run(source, selected);
    return log.entries[1] && `${log.entries[1].level}: ${log.entries[1].text}`;
  }
  return { ...game, log, evaluator, type };
}

test('expressions show their values, and statements change the game', async () => {
  const { type, get } = await open();
  expect(type('1 + 1, "月", nil')).toBe('result: 2, "月", nil');
  expect(type('last * 2')).toBe('result: 4');
  expect(type('gold = 5 for i = 1, 2 do gold = gold + i end')).toBeUndefined();
  expect(type('(function() gold = gold * 2 end)() return gold')).toBe('result: 16');
  expect(get('{ gold, selected == nil, last == nil }')).toEqual([16, true, true]);
});

test('the selected node is at hand, under the name of its Lua class', async () => {
  const { type, get } = await open('hero = class("Hero", cc.Node).new():setName("ada") scene:addChild(hero)');
  expect(type('selected:setTag(3)', get('hero'))).toBe('result: <Hero "ada">');
  expect([get('hero:getTag()'), type('selected, scene')]).toEqual([3, 'result: nil, <cc.Scene>']);
});

test("errors are shown with their line, and are not the game's", async () => {
  const { type, log, runtime } = await open();
  expect(type('x = = 1')).toMatch(/^error: console:1: .*near '='/);
  expect(type('local t\nreturn t.x')).toMatch(/^error: console:2: attempt to index/);
  expect([log.entries[1].details, runtime.errorCount]).toEqual([expect.stringContaining('stack traceback'), 0]);
});

test('source that stops short is known from source that is wrong', async () => {
  const { evaluator } = await open();
  const sources = ['if x then', '1 +', '{ 1,', 'x', 'x = 1', 'x = )'];
  expect(sources.map((source) => evaluator.isUnfinished(source))).toEqual([true, true, true, false, false, false]);
});

test('a table is shown within bounds, and none of its code runs', async () => {
  const { type } = await open('loop = setmetatable({ 7 }, { __index = error, __tostring = error }) loop["a b"] = loop');
  expect(type('loop')).toBe('result: { 7, ["a b"] = { itself } }');
  expect(type('local t = {} for i = 1, 5000 do t[i] = i end return t')).toMatch(/100,\n {2}\.\.\. 4900 more\n}$/);
  expect(type('_G').length).toBeLessThan(21_000);
});

test('a log counts repeats, and keeps only its latest entries', () => {
  const log = new Log();
  for (let i = 0; i < 2000; i++) log.add('plain', String(i >> 1));
  expect([log.entries.length, log.entries.at(-1)]).toMatchObject([MAX_ENTRIES, { text: '999', count: 2 }]);
});
