import { expect, test } from 'vitest';
import { Profile } from '../../devtools/profiler.ts';
import { Tally } from '../../vm/profile.ts';
import { play } from '../support/game.js';

const WORK = `local M = {}
function M.leaf() spend(2) end
function M.branch() M.leaf() M.leaf() spend(1) end
function M.fails() spend(3) error("no") end
function M.guard() pcall(M.fails) spend(5) end
function M.down(n) spend(1) if n > 1 then M.down(n - 1) end end
function M.tail() spend(7) return M.leaf() end
function M.worker() while true do M.leaf() coroutine.yield() spend(4) end end
function M.boss(worker) coroutine.resume(worker) spend(1) end
function M.order(a, b) spend(1) return a < b end
return M`;

/** Time passes only when Lua calls `spend`, so every figure is exact. */
async function open(main = '') {
  const game = await play(`M = require "work" ${main}`, { 'src/work.lua': WORK });
  const { lua } = game.runtime;
  let now = 0;
  const spend = (time) => void (now += time);
  lua.vm.rawSet(lua.vm.globals, 'spend', lua.vm.newFunction('spend', spend));
  const record = () => Profile.start(lua, new Tally(() => now));
  return { ...game, spend, record };
}

const figures = (profile) =>
  Object.fromEntries(
    profile
      .rows('self', 50)
      .filter(({ place }) => place.startsWith('src/work.lua'))
      .map(({ name, calls, self, total }) => [name, [calls, self, total]]),
  );

test('functions are ranked by their own time, by name and line, and time outside Lua is no one’s', async () => {
  const game = await open('scene:scheduleUpdateWithPriorityLua(M.branch, 0)');
  game.step();
  const profile = await game.record();
  for (let frame = 0; frame < 3; frame++) {
    game.step();
    game.spend(100);
  }
  expect([profile.frames, profile.rows('self', 2)]).toEqual([
    3,
    [
      { name: 'M.leaf', place: 'src/work.lua:2', calls: 6, self: 12, total: 12 },
      { name: 'M.branch', place: 'src/work.lua:3', calls: 3, self: 3, total: 15 },
    ],
  ]);
  expect(profile.rows('total', 1)[0].name).toBe('M.branch');
});

test('errors, recursion, tail calls and calls from the library are charged where they belong', async () => {
  const game = await open();
  const profile = await game.record();
  game.lua('M.guard() M.down(4) M.tail() table.sort({ 2, 1 }, M.order)');
  expect(() => game.lua('M.fails()')).toThrow('src/work.lua:4: no');
  game.spend(100);
  game.lua('M.leaf()');
  const { 'M.order': order, ...others } = figures(profile);
  expect(order).toEqual([order[0], order[0], order[0]]);
  expect(others).toEqual({
    'M.guard': [1, 5, 8],
    'M.fails': [2, 6, 6],
    'M.down': [4, 4, 4],
    'M.tail': [1, 7, 7],
    'M.leaf': [2, 4, 4],
  });
});

test('a coroutine is charged only while it runs, also one that began earlier', async () => {
  const game = await open();
  game.lua('worker = coroutine.create(M.worker) M.boss(worker)');
  const profile = await game.record();
  game.lua('M.boss(worker) spend(100) M.boss(worker) M.boss(coroutine.create(M.worker))');
  expect(figures(profile)).toEqual({ 'M.boss': [3, 3, 17], 'M.worker': [1, 8, 14], 'M.leaf': [3, 6, 6] });
});

test('a reload works during a recording, and its new code is measured', async () => {
  const game = await open();
  const profile = await game.record();
  game.lua('M.leaf()');
  expect(game.runtime.reload('work', WORK.replace('spend(2)', 'spend(20)')).ok).toBe(true);
  game.lua('M.leaf()');
  expect(figures(profile)['M.leaf']).toEqual([2, 22, 22]);
});

test('once stopped, it does not so much as read the clock', async () => {
  const game = await open();
  let readings = 0;
  const profile = await Profile.start(game.runtime.lua, new Tally(() => readings++));
  game.lua('worker = coroutine.create(M.worker) M.boss(worker) idle = coroutine.create(M.worker)');
  profile.stop();
  const before = readings;
  game.lua('M.branch() M.boss(worker) M.boss(idle)');
  expect([before > 0, readings, profile.recording]).toEqual([true, before, false]);
});
