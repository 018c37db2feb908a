import { expect, test } from 'vitest';
import { defineNamespace, t } from '../../host/node/index.ts';
import { play } from '../support/game.js';

test("Cocos's classes read a nil string as empty, and say so once", async () => {
  const game = await play(`label = cc.Label:createWithSystemFont("gold", "", 20)
    label:setString(nil):setString(nil)
    found = scene:getChildByName(nil)`);
  expect(game.get('{ label:getString(), found == nil }')).toEqual(['', true]);
  expect(game.warnings).toEqual([
    expect.stringContaining('main.lua:2: cc.Label:setString() got nil for a string, and reads it as ""'),
    expect.stringContaining('cc.Node:getChildByName() got nil'),
  ]);
});

test.each([
  ['scene:setName()', "bad argument #1 to 'setName' (string expected, got no value)"],
  ['scene:setName(false)', "bad argument #1 to 'setName' (string expected, got boolean)"],
  ['scene:setTag(nil)', "bad argument #1 to 'setTag' (number expected, got nil)"],
  ['scene:enumerateChildren(nil, 1)', "bad argument #2 to 'enumerateChildren' (function expected, got number)"],
])('%s is still an error', async (source, message) => {
  const game = await play();
  expect(() => game.lua(source)).toThrow(message);
});

test("Lua's libraries and an embedder's functions refuse a nil string, whatever their names", async () => {
  const bindings = [defineNamespace('cc.Shop', '').func('buy', '', [t.string], t.none, () => undefined)];
  const game = await play('', {}, { bindings });
  for (const call of ['cc.Shop.buy(nil)', 'require("lfs").mkdir(nil)', 'json.decode(nil)']) {
    expect(() => game.lua(call)).toThrow('(string expected, got nil)');
  }
});

test('the types of all overloads are listed, whatever punctuation their names have', async () => {
  const [item, name] = [t.record('shop:item; sold', {}), t.string];
  const shop = defineNamespace('shop', '');
  for (const type of [item, name]) shop.func('buy', '', [type], t.none, () => undefined);
  const game = await play('', {}, { bindings: [shop] });
  expect(() => game.lua('shop.buy(true)')).toThrow('(shop:item; sold or string expected, got boolean)');
});

test('removeChild passes over nil and a dead node, and refuses anything else', async () => {
  const game = await play('gone = cc.Node:create()');
  game.step();
  expect(game.get('scene:removeChild(nil):removeChild(gone, true) == scene')).toBe(true);
  expect(() => game.lua('scene:removeChild(1)')).toThrow('cc.Node expected, got number');
});

test.each([
  'node:runAction(cc.MoveBy:create(0.1, cc.p(5, 0)))',
  'scene:addChild(node) node:runAction(cc.MoveBy:create(0.1, cc.p(5, 0))) node:removeFromParent(false)',
  'scene:addChild(node) node:runAction(cc.MoveBy:create(0.1, cc.p(5, 0))) scene:removeAllChildren(false)',
  'director:getActionManager():addAction(cc.MoveBy:create(0.1, cc.p(5, 0)), node, true)',
])('after %s, the action keeps the node alive until it has a parent', async (source) => {
  const game = await play(`node = cc.Node:create() ${source}`);
  game.step(10);
  game.lua('scene:addChild(node)');
  game.step(10);
  expect(game.get('node:getPositionX()')).toBe(5);
  expect(game.get('tolua.isnull(node:removeFromParent())')).toBe(true);
});

test('a node with no parent dies once its actions are stopped, and so do its busy children', async () => {
  const game = await play(`node, child = cc.Node:create(), cc.Node:create()
    for _, each in ipairs({ node, child }) do each:runAction(cc.DelayTime:create(1)) end
    node:addChild(child)`);
  game.step(2);
  game.lua('node:stopAllActions()');
  game.step();
  expect(game.get('{ tolua.isnull(node), tolua.isnull(child) }')).toEqual([true, true]);
});

test("version 2's constructors give tables, and new makes a node of its class", async () => {
  const game = await play();
  expect(game.get('{ CCRect(1, 2, 3, 4), CCPoint:new(5, 6), CCSize(), tolua.type(cc.Sprite:new()) }')).toEqual([
    { x: 1, y: 2, width: 3, height: 4 },
    { x: 5, y: 6 },
    { width: 0, height: 0 },
    'cc.Sprite',
  ]);
});

test('require finds source in a .luac, and names bytecode there', async () => {
  const game = await play('', { 'src/plain.luac': 'return 7', 'src/packed.luac': '\x1bLJ\x02' });
  expect(game.get('require "plain"')).toBe(7);
  expect(() => game.lua('require "packed"')).toThrow(/packed\.luac.*(bytecode|precompiled|binary)/);
});

test('a progress timer can be made with nil, and given its sprite later', async () => {
  const game = await play('timer = cc.ProgressTimer:create(nil):setSprite(cc.Sprite:create():setContentSize(8, 4))');
  expect(game.get('timer:getContentSize()')).toEqual({ width: 8, height: 4 });
});
