import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

test('a framework that has constants of its own is not misled into skipping them', async () => {
  const game = await play('', { 'src/framework/cocos2dx/NodeEx.lua': '', 'src/framework/cocos2dx/Cocos2d.lua': '' });
  expect(game.get('cc.p')).toBeUndefined();
});

test("quick's cjson reads null as nil, and gives a message for bad input", async () => {
  const game = await play('cjson = require "cjson"', { 'src/framework/cocos2dx/NodeEx.lua': '' });
  expect(game.get(`{ next(cjson.decode('{"a": null}')) == nil, type(select(2, cjson.decode("{"))) }`)).toEqual([
    true,
    'string',
  ]);
  expect(game.lua('cjson.decode_lua_nil(false) return cjson.decode("null") == cjson.null')).toBe(true);
});

test.each([
  [{}, true],
  [{ 'src/framework/cocos2dx/NodeEx.lua': '' }, false],
])('with the files %j, whether two bodies that are not dynamic report a contact is %s', async (files, reports) => {
  const game = await play(
    `local stage, listener = cc.Scene:createWithPhysics(), cc.EventListenerPhysicsContact:create()
    director:replaceScene(stage)
    for _ = 1, 2 do
      local body = cc.PhysicsBody:createBox(cc.size(9, 9)):setDynamic(false):setContactTestBitmask(1)
      stage:addChild(cc.Node:create():setPhysicsBody(body))
    end
    listener:registerScriptHandler(function() met = true end, cc.Handler.EVENT_PHYSICS_CONTACT_BEGIN)
    director:getEventDispatcher():addEventListenerWithFixedPriority(listener, 1)`,
    files,
  );
  game.step(5);
  expect(game.get('met == true')).toBe(reports);
});

test('the framework finds two classes by their older names', async () => {
  const game = await play('', { 'src/framework/cocos2dx/NodeEx.lua': '' });
  expect(game.get('{ tolua.type(cc.ClippingRegionNode:create()), cc.EditBox == ccui.EditBox }')).toEqual([
    'cc.ClippingRectangleNode',
    true,
  ]);
});

test("a body stays at its node's position when the node is given a size later", async () => {
  const game = await play(
    `local stage = cc.Scene:createWithPhysics() director:replaceScene(stage)
    node = cc.Node:create():setPhysicsBody(cc.PhysicsBody:createCircle(5):setDynamic(false))
    stage:addChild(node:setPosition(100, 200):setContentSize(40, 40))`,
    { 'src/framework/cocos2dx/NodeEx.lua': '' },
  );
  game.step(3);
  expect(game.get('{ node:getPhysicsBody():getPosition(), node:getAnchorPoint() }')).toEqual([
    { x: 100, y: 200 },
    { x: 0.5, y: 0.5 },
  ]);
});
