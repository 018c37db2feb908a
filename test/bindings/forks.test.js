import { expect, test } from 'vitest';
import { play } from '../support/game.js';

test.each([12, 41])("a project's own numbers for cc.Handler are followed, from %i", async (first) => {
  const game = await play(`log = {}
    for i, name in ipairs({ "BEGAN", "MOVED", "ENDED", "CANCELLED" }) do cc.Handler["EVENT_TOUCH_" .. name] = ${first} + i - 1 end
    local listener = cc.EventListenerTouchOneByOne:create()
    listener:registerScriptHandler(function() table.insert(log, "began") return true end, cc.Handler.EVENT_TOUCH_BEGAN)
    ScriptHandlerMgr:getInstance():registerScriptHandler(listener, function() table.insert(log, "ended") end, cc.Handler.EVENT_TOUCH_ENDED)
    director:getEventDispatcher():addEventListenerWithFixedPriority(listener, 1)`);
  await game.drive('driver.tap(5, 5)');
  expect(game.get('log')).toEqual(['began', 'ended']);
});

test('tolua.getcfunction gives the method that a script has replaced', async () => {
  const game = await play(`function cc.Node:setTag(tag) tolua.getcfunction(self, "setTag")(self, tag + 1) end
    sprite = cc.Sprite:create() sprite:setTag(1)`);
  expect(game.get('{ sprite:getTag(), tolua.getcfunction(sprite, "nothing") == nil }')).toEqual([2, true]);
  expect(game.get('tolua.getcfunction(cc.Sprite, "getTag") == cc.Node.getTag')).toBe(true);
});

test('tolua.inherit lets a table stand for a node', async () => {
  const game = await play(`node = cc.Node:create() proxy = setmetatable({}, { __index = cc.Node })
    tolua.inherit(proxy, node) proxy:setTag(5) scene:addChild(proxy)`);
  expect(game.get('scene:getChildByTag(5) == node')).toBe(true);
});

test('a page view has the methods that it had before it was a list', async () => {
  const game = await play(`view = ccui.PageView:create()
    for _, index in ipairs({ 0, 0, 5 }) do view:addWidgetToPage(ccui.Widget:create(), index, true) end`);
  expect(game.get('{ #view:getPages(), view:getPage(0):getChildrenCount() }')).toEqual([2, 2]);
});

test('the cache of 3D models can be purged with the others', async () => {
  const game = await play('cache = cc.Sprite3DCache:getInstance() cache:removeAllSprite3DData()');
  expect(game.get('tolua.type(cache)')).toBe('cc.Sprite3DCache');
});
