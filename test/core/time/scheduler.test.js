import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

const SETUP = `scheduler = director:getScheduler() log = {}
  function note(name) return function() log[#log + 1] = name end end `;

async function started(main) {
  const game = await play(SETUP);
  game.step();
  game.lua(main);
  return game;
}

test('updates run by priority, then in the order scheduled, and timers run last', async () => {
  const game = await started(`scheduler:scheduleScriptFunc(note("timer"), 0, false)
    for _, each in ipairs({ { "late", 5 }, { "first", 0 }, { "second", 0 }, { "early", -5 } }) do
      scene:addChild(cc.Node:create():scheduleUpdateWithPriorityLua(note(each[1]), each[2]))
    end`);
  game.step();
  expect(game.get('log')).toEqual(['early', 'first', 'second', 'late', 'timer']);
});

test('an interval is kept without drift, also when a frame spans several', async () => {
  const game = await started(
    'total = 0 scheduler:scheduleScriptFunc(function(dt) total = total + dt end, 0.25, false)',
  );
  game.step(59);
  expect(game.get('total')).toBe(0.75);
  game.step(541);
  expect(game.get('total')).toBe(10);
  game.step(1, 1);
  expect(game.get('total')).toBe(11);
});

test('a tiny interval cannot stall a frame', async () => {
  const game = await started('scheduler:scheduleScriptFunc(note(1), 1e-12, false)');
  game.step();
  expect(game.get('#log')).toBeLessThanOrEqual(1000);
});

test('a timer may unschedule itself and another, and schedule a third, while it runs', async () => {
  const game = await started(`local a, b
    a = scheduler:scheduleScriptFunc(function()
      scheduler:unscheduleScriptEntry(a):unscheduleScriptEntry(b):unscheduleScriptEntry(b)
      scheduler:scheduleScriptFunc(note("c"), 0, false)
    end, 0, false)
    b = scheduler:scheduleScriptFunc(note("b"), 0, false)`);
  game.step(3);
  expect(game.get('log')).toEqual(['c', 'c']);
  expect(game.runtime.stats().handlers).toBe(1);
});

test('the time scale, a paused director and a paused node are obeyed', async () => {
  const game = await started('total = 0 scene:scheduleUpdateWithPriorityLua(function(dt) total = total + dt end, 0)');
  const gained = (chunk) => (game.lua(`total = 0 ${chunk}`), game.step(1, 1), game.get('total'));
  expect(
    ['scheduler:setTimeScale(2)', 'director:pause()', 'director:resume() scene:pause()', 'scene:resume()'].map(gained),
  ).toEqual([2, 0, 0, 2]);
});

test('removal with cleanup ends an update, and removal without only rests it', async () => {
  const game = await started(`for name, cleanup in pairs({ ended = true, rested = false }) do
      local node = cc.Node:create():scheduleUpdateWithPriorityLua(note(name), 0)
      scene:addChild(node):removeChild(node, cleanup):addChild(node)
    end`);
  game.step();
  expect(game.get('log')).toEqual(['rested']);
});

test('an error in one update is reported with its traceback, and the next update and frame still run', async () => {
  const game = await play(`${SETUP}
    local function explode() error("boom") end
    scheduler:scheduleScriptFunc(function() explode() end, 0, false)
    scheduler:scheduleScriptFunc(note("after"), 0, false)`);
  game.step(2);
  expect(game.get('log')).toEqual(['after', 'after']);
  const error = expect.stringMatching(
    /^src\/main.lua:3: boom\nstack traceback:[^]*main.lua:3: in .*'explode'[^]*main.lua:4/,
  );
  expect(game.takeErrors()).toEqual([error, error]);
});
