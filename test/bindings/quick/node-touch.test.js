import { describe, expect, test } from 'vitest';
import { KEY_CODES } from '../../../core/events/key-codes.ts';
import { play } from '../../support/game.js';

const BOXES = `log = {}
  cc.NODE_EVENT, cc.NODE_ENTER_FRAME_EVENT, cc.NODE_TOUCH_EVENT, cc.KEYPAD_EVENT = 0, 1, 2, 6
  function box(name, parent, x, y, size)
    local node = cc.Node:create():setName(name):setPosition(x, y):setContentSize(size, size)
    parent:addChild(node)
    return node
  end
  function note(node, event) table.insert(log, node:getName() .. " " .. event.phase:sub(1, 1) .. " " .. event.name) end
  function taken() local all = log log = {} return table.concat(all, ", ") end `;

/** Stands for the framework of 3.3, which keeps the listeners itself. */
const DISPATCHER = `function cc.Node:EventDispatcher(kind, event)
    note(self, event) last, lastKind = event, kind
    if self.heard then self.heard(event) end
    return not self.refuses
  end `;

async function start(main, marker) {
  const game = await play(BOXES + main, { 'src/framework/cocos2dx/NodeEx.lua': marker });
  game.step();
  /** Gives what the nodes heard of one change in some fingers. */
  const touch = (phase, ...fingers) => {
    for (const [id, x, y] of fingers) game.runtime.engine.input.touch(phase, id, { x, y });
    game.step();
    return game.get('taken()');
  };
  return { ...game, touch, tap: (x, y) => [touch('began', [0, x, y]), touch('ended', [0, x, y])][0] };
}

describe('with the framework of 3.3', () => {
  const play33 = (main) => start(DISPATCHER + main, '-- removeTouchEvent');

  test('a touch is captured from the outside in, and then reaches its target', async () => {
    const game = await play33(`outer = box("outer", scene, 0, 0, 0):setTouchCaptureEnabled(true)
      inner = box("inner", box("plain", outer, 0, 0, 0), 100, 100, 50):setTouchEnabled(true)`);
    expect(game.touch('began', [0, 110, 120])).toBe('outer c began, inner c began, inner t began');
    expect(game.touch('moved', [0, 300, 320])).toBe('outer c moved, inner c moved, inner t moved');
    expect(game.get('last')).toEqual({
      name: 'moved',
      phase: 'targeting',
      mode: 1,
      x: 300,
      y: 320,
      prevX: 110,
      prevY: 120,
    });
    expect(game.get('lastKind == cc.NODE_TOUCH_EVENT')).toBe(true);
    expect(game.touch('ended', [0, 300, 320])).toBe('outer c ended, inner c ended, inner t ended');
    expect(game.tap(10, 10)).toBe('');
  });

  test('the node in front swallows, unless it is told not to, or a capture refuses', async () => {
    const game = await play33(`back = box("back", scene, 0, 0, 100):setTouchEnabled(true)
      front = box("front", scene, 0, 0, 100):setTouchEnabled(true)`);
    expect(game.tap(5, 5)).toBe('front c began, front t began');
    game.lua('front:setTouchSwallowEnabled(false)');
    expect(game.tap(5, 5)).toBe('front c began, front t began, back c began, back t began');
    game.lua('front:setTouchSwallowEnabled(true) front.refuses = true');
    expect(game.tap(5, 5)).toBe('front c began, back c began, back t began');
  });

  test.each([
    'parent:setVisible(false)',
    'parent:setTouchCaptureEnabled(false)',
    'node:setTouchEnabled(false)',
    'node:removeTouchEvent()',
    'node:retain():removeFromParent(false)',
  ])('a node is not touched after %s', async (change) => {
    const game = await play33(
      'parent = box("p", scene, 0, 0, 0) node = box("n", parent, 0, 0, 9):setTouchEnabled(true)',
    );
    expect(game.tap(5, 5)).toContain('n t began');
    game.lua(change);
    expect(game.tap(5, 5)).toBe('');
  });

  test('a node is hit anywhere in the box around its visible children', async () => {
    const game = await play33(`node = box("n", scene, 100, 100, 0):setScale(2):setTouchEnabled(true)
      box("a", node, 0, 0, 10) box("b", node, 40, 20, 10) box("hidden", node, 200, 0, 10):setVisible(false)`);
    expect(game.get('node:getCascadeBoundingBox()')).toEqual({ x: 100, y: 100, width: 100, height: 60 });
    expect([game.tap(150, 105), game.tap(505, 105)]).toEqual(['n c began, n t began', '']);
  });

  test('a target of all fingers at once hears them being added and removed', async () => {
    const game = await play33('box("n", scene, 0, 0, 100):setTouchEnabled(true):setTouchMode(cc.TOUCHES_ALL_AT_ONCE)');
    game.touch('began', [0, 5, 5]);
    expect(game.touch('began', [1, 400, 300])).toBe('n c added, n t added');
    expect(game.get('last.points["1"]')).toEqual({ id: '1', x: 400, y: 300, prevX: 400, prevY: 300 });
    expect(game.touch('ended', [0, 5, 5])).toBe('n c removed, n t removed');
    expect(game.touch('ended', [1, 400, 300])).toBe('n c ended, n t ended');
  });

  test('a target may remove itself, and a gesture whose end was missed does not block the next', async () => {
    const game = await play33(`box("stays", scene, 0, 0, 100):setTouchEnabled(true)
      goes = box("goes", scene, 0, 0, 50):setTouchEnabled(true)
      goes.heard = function(event) if event.phase == "targeting" then goes:removeFromParent() end end`);
    expect(game.tap(5, 5)).toBe('goes c began, goes t began');
    game.touch('began', [0, 5, 5]);
    game.lua('director:getEventDispatcher():setEnabled(false)');
    game.touch('ended', [0, 5, 5]);
    game.lua('director:getEventDispatcher():setEnabled(true)');
    expect(game.tap(5, 5)).toBe('stays c began, stays t began');
  });
});

describe('with the framework of 3.2', () => {
  const play32 = (main) => start(main, '');
  const LISTEN = `function listen(node, answer)
    return node:setTouchEnabled(true):addNodeEventListener(cc.NODE_TOUCH_EVENT, function(event) note(node, event) return answer end)
  end `;

  test('a listener that refuses a touch lets it through, and a layer swallows from the start', async () => {
    const game = await play32(
      `${LISTEN} listen(box("back", scene, 0, 0, 100), true) listen(box("front", scene, 0, 0, 100), false)`,
    );
    expect(game.touch('began', [0, 5, 5])).toBe('front t began, back t began');
    expect(game.touch('ended', [0, 5, 5])).toBe('back t ended');
    game.lua('cover = cc.LayerColor:create(cc.c4b(0, 0, 0, 100)) scene:addChild(cover)');
    expect(game.tap(5, 5)).toBe('');
    game.lua('cover:setTouchEnabled(false)');
    expect(game.tap(5, 5)).toBe('front t began, back t began');
  });

  test('listeners hear of the stage, frames and keys until they are removed', async () => {
    const game = await play32('');
    const before = game.runtime.stats().handlers;
    game.lua(`node = cc.Node:create()
      id = node:addNodeEventListener(cc.NODE_EVENT, function(event) table.insert(log, event.name) end)
      node:addNodeEventListener(cc.NODE_ENTER_FRAME_EVENT, function(seconds) table.insert(log, seconds) end, 7)
      node:addNodeEventListener(cc.KEYPAD_EVENT, function(event) table.insert(log, event.key) end)
      scene:addChild(node:scheduleUpdate():setKeyboardEnabled(true))`);
    game.step(1, 0.125);
    game.lua('node:removeNodeEventListenersByTag(7):removeNodeEventListener(id)');
    await game.drive(`driver.key(${KEY_CODES.KEY_BACK}) node:removeFromParent()`);
    expect(game.get('taken()')).toBe('enter, enterTransitionFinish, 0.125, back');
    expect(game.runtime.stats().handlers).toBe(before);
  });
});
