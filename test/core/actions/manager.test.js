import { expect, test } from 'vitest';
import { stage } from './stage.js';

const SLIDE = 'cc.MoveBy:create(1, cc.p(100, 0))';
const call = (body) => `cc.CallFunc:create(function(self) ${body} end)`;

test('actions are found, counted and stopped by tag and by flags', async () => {
  const game = await stage();
  game.lua(`for i, tag in ipairs { 1, 1, 1, 2, 3 } do log[i] = node:runAction(${SLIDE}):setTag(tag):setFlags(tag) end`);
  expect(game.get('node:getActionByTag(1) == log[1] and node:getActionByTag(9) == nil')).toBe(true);
  expect(game.get('node:stopActionByTag(1):getNumberOfRunningActionsByTag(1)')).toBe(2);
  expect(game.get('node:stopActionsByFlags(2):getNumberOfRunningActions()')).toBe(2);
  expect(game.get('node:stopAllActionsByTag(1):getNumberOfRunningActions()')).toBe(0);
});

test('a stopped action leaves the node where it is, and may be stopped again', async () => {
  const game = await stage();
  game.run(SLIDE);
  game.pass(0.5);
  game.lua('node:stopAction(action) node:stopAction(action) node:stopAction(nil)');
  game.pass(0.5);
  expect(game.get('{ node:getPositionX(), tolua.isnull(action) }')).toEqual([expect.closeTo(60), true]);
});

test.each([
  ['the node is paused', 'node:pause()', 'node:resume()'],
  ['the director is paused', 'director:pause()', 'director:resume()'],
  ['the node is off stage', 'node:retain():removeFromParent(false)', 'scene:addChild(node)'],
  ['the manager pauses the node', 'manager:pauseTarget(node)', 'manager:resumeTarget(node)'],
  ['the manager pauses all', 'paused = manager:pauseAllRunningActions()', 'manager:resumeTargets(paused)'],
  ['the time scale is 0', 'node:getScheduler():setTimeScale(0)', 'node:getScheduler():setTimeScale(1)'],
])('an action waits while %s', async (_, pause, resume) => {
  const game = await stage();
  game.run(SLIDE);
  game.lua(`manager = director:getActionManager() ${pause}`);
  game.pass(0.5);
  game.lua(resume);
  game.pass(0.25);
  game.expectNear('node:getPositionX()', [35]);
});

test("the manager's pause ends with the actions that it paused", async () => {
  const game = await stage();
  game.run(SLIDE);
  game.lua('node:getActionManager():pauseTarget(node) node:stopAllActions()');
  game.run('note "a"');
  expect(game.log()).toBe('a');
});

test('addAction runs an action on a node that is off stage', async () => {
  const game = await stage();
  game.lua('director:getActionManager():addAction(note "a", cc.Node:create():retain(), false)');
  game.step();
  expect(game.log()).toBe('a');
});

test('actions run before updates', async () => {
  const game = await stage();
  game.lua('node:scheduleUpdateWithPriorityLua(function() log[#log + 1] = "update" end, -1000)');
  game.run('note "action"');
  expect(game.log()).toBe('action update');
});

test.each(['cc.RemoveSelf:create()', call('self:removeFromParent()'), call('scene:removeAllChildren()')])(
  'after %s a node lives to the end of the step, and no longer',
  async (removal) => {
    const game = await stage();
    game.lua(
      `node:runAction(cc.Sequence:create(${removal}, ${call('log[1] = self:getPositionX()')}, ${SLIDE}, note "b"))`,
    );
    game.run('note "c"');
    game.pass(2);
    expect([game.log(), game.get('tolua.isnull(node)')]).toEqual(['10', true]);
  },
);

test('a callback may stop earlier and later actions, of its own node and of others', async () => {
  const game = await stage();
  game.lua(`other = cc.Node:create() scene:addChild(other)
    first = node:runAction(${SLIDE})
    node:runAction(${call('node:stopAction(first) node:stopAction(third) other:removeFromParent()')})
    third = node:runAction(note "third")
    node:runAction(note "fourth")
    other:runAction(note "other")`);
  game.step();
  expect([game.log(), game.get('director:getActionManager():getNumberOfRunningActions()')]).toEqual(['fourth', 0]);
});

test('a RepeatForever that stops itself completes that step, as in Cocos, and takes no other', async () => {
  const game = await stage();
  game.run(`cc.RepeatForever:create(cc.Sequence:create(note "a", ${SLIDE}, ${call('self:stopAllActions()')}))`);
  game.step(3, 1);
  expect([game.log(), game.get('node:getNumberOfRunningActions()')]).toEqual(['a a', 0]);
});

test('an action that its own callback runs again starts over', async () => {
  const game = await stage();
  game.run(`cc.Sequence:create(${SLIDE}, ${call('self:runAction(action)')}, note "never")`);
  game.step(3, 1);
  expect([game.log(), game.get('node:getPositionX()')]).toEqual(['', expect.closeTo(310)]);
});

test('an endless chain of instant actions cannot stall a frame', async () => {
  const game = await stage();
  game.lua('count = 0 function again() count = count + 1 node:runAction(cc.CallFunc:create(again)) end again()');
  game.step();
  const first = game.get('count');
  game.step();
  expect([first > 2, game.get('count') > first]).toEqual([true, true]);
});

test('one action given to two nodes moves both', async () => {
  const game = await stage();
  game.lua(`other = cc.Node:create() scene:addChild(other) slide = other:runAction(${SLIDE})`);
  game.run('slide');
  game.pass(1);
  game.expectNear('node:getPositionX(), other:getPositionX()', [110, 100]);
});

test('an error in a callback is reported, and the sequence goes on', async () => {
  const game = await stage();
  game.run(`cc.Sequence:create(${call('error("boom")')}, note "a")`);
  expect([game.log(), game.takeErrors()]).toEqual(['a', [expect.stringMatching(/boom/)]]);
});

test('an action that cannot run on its node is reported once and dropped', async () => {
  const game = await stage();
  game.run('cc.RepeatForever:create(cc.Sequence:create(cc.ProgressTo:create(1, 5)))');
  game.step(3);
  expect(game.takeErrors()).toEqual([expect.stringMatching(/ProgressTimer/)]);
});

test('nodes and callbacks are freed however their actions end', async () => {
  const game = await stage();
  const { nodes, handlers } = game.runtime.stats();
  game.lua(`local function busy()
      local each = cc.Node:create()
      each:runAction(cc.RepeatForever:create(cc.Sequence:create(${SLIDE}, note "a")):clone())
      return each
    end
    busy():stopAllActions()
    note "never run"
    pcall(function() cc.Sequence:create(note "a", cc.MoveTo:create(1, cc.p(0, 0))):reverse() end)
    layer = busy() layer:addChild(busy()) scene:addChild(layer)
    layer:runAction(cc.TargetedAction:create(layer, cc.DelayTime:create(99)))`);
  game.step(2, 1);
  game.lua('layer:removeFromParent()');
  game.step();
  expect(game.runtime.stats()).toMatchObject({ nodes, handlers });
});
