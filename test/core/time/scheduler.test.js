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
  game.step(2);
  expect(game.get('log').slice(4)).toEqual(['early', 'first', 'second', 'late', 'timer']);
});

test('a timer makes up for a long frame in the frames that follow, with one call in each', async () => {
  const game = await started(
    'total = 0 scheduler:scheduleScriptFunc(function(dt) total = total + dt end, 0.25, false)',
  );
  const after = (frames, seconds) => (game.step(frames, seconds), game.get('total'));
  expect([after(1, 5), after(1, 1), after(2, 0), after(9, 0)]).toEqual([0, 0.25, 0.75, 1]);
});

test('a wait of an hour does not drift, though short ones are counted in single precision', async () => {
  const game = await started('scheduler:scheduleScriptFunc(print, 3600, false)');
  const { scheduler } = game.runtime.engine;
  let frames = 0;
  for (; game.printed.length === 0; frames++) scheduler.update(1 / 60);
  expect(Math.abs(frames - 3600 * 60)).toBeLessThanOrEqual(2);
});

test('a timer may unschedule itself and another, and schedule a third, while it runs', async () => {
  const game = await started(`local a, b
    b = scheduler:scheduleScriptFunc(note("b"), 0, false)
    a = scheduler:scheduleScriptFunc(function()
      scheduler:unscheduleScriptEntry(a):unscheduleScriptEntry(b):unscheduleScriptEntry(b)
      scheduler:scheduleScriptFunc(note("c"), 0, false)
    end, 0, false)`);
  game.step(5);
  expect(game.get('log')).toEqual(['c', 'c']);
  expect(game.runtime.stats().handlers).toBe(1);
});

test('updates that schedule themselves again cannot stall a frame', async () => {
  const game = await started(`for _ = 1, 3 do
      local node = cc.Node:create()
      local function again() log[#log + 1] = 1 node:scheduleUpdateWithPriorityLua(again, 0) end
      scene:addChild(node:scheduleUpdateWithPriorityLua(again, 0))
    end`);
  game.step();
  expect(game.get('#log')).toBeLessThanOrEqual(6);
});

test("a game's own scheduler and action manager run a battle at their own speed", async () => {
  const game = await started(`battle, actions = cc.Scheduler:new():setTimeScale(2), cc.ActionManager:new()
    hero = cc.Node:create():setScheduler(battle):setActionManager(actions)
    scene:addChild(hero:scheduleUpdateWithPriorityLua(function(dt) actions:update(dt) end, 0))
    battle:scheduleScriptFunc(note("timer"), 1, false)
    hero:runAction(cc.MoveBy:create(10, cc.p(100, 0)))`);
  const after = (chunk) => (game.lua(chunk), game.step(1, 1), game.get('{ hero:getPositionX(), #log }'));
  expect(after('')).toEqual([0, 0]);
  expect(after('battle:update(0) battle:update(1)')).toEqual([expect.closeTo(20), 1]);
  expect(after('hero:removeFromParent() hero = scene battle:update(1)')).toEqual([0, 2]);
  expect(game.get('actions:getNumberOfRunningActions()')).toBe(0);
});

test('stopAnimation stops updates, and the frame after startAnimation takes no time', async () => {
  const game = await started('scene:scheduleUpdateWithPriorityLua(function(dt) log[#log + 1] = dt end, 0)');
  for (const call of ['stopAnimation()', 'startAnimation()', 'setNextDeltaTimeZero(true)']) {
    game.lua(`director:${call}`);
    game.step(2, 1);
  }
  expect(game.get('log')).toEqual([0, 1, 0, 1]);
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
  game.step(3);
  expect(game.get('log')).toEqual(['after', 'after']);
  const error = expect.stringMatching(
    /^src\/main.lua:3: boom\nstack traceback:[^]*main.lua:3: in .*'explode'[^]*main.lua:4/,
  );
  expect(game.takeErrors()).toEqual([error, error]);
});
