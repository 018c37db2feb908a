import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { play } from '../support/game.js';

const NODE = 'node = cc.Node:create() scene:addChild(node) ';

describe('handles', () => {
  test('an object has one handle, which keeps its fields', async () => {
    const game = await play(`${NODE} node.gold = 5 node:setName("n") node = nil`);
    game.step();
    expect(game.get('{ type(scene:getChildByName("n")), scene:getChildren()[1].gold }')).toEqual(['userdata', 5]);
  });

  test('a child that is absent is nil', async () => {
    const game = await play();
    expect(game.get('scene:getChildByName("absent") == nil and scene:getParent() == nil')).toBe(true);
  });

  test('a method that Lua adds to cc.Node reaches every subclass, and a field overrides a method', async () => {
    const game = await play(`sprite = cc.Sprite:create() function cc.Node:kind() return tolua.type(self) end
      function sprite:getTag() return cc.Node.getTag(self) * 10 end`);
    expect(game.get('{ sprite:kind(), scene:kind(), sprite:setTag(4):getTag() }')).toEqual([
      'cc.Sprite',
      'cc.Scene',
      40,
    ]);
  });

  test('tolua answers for objects, classes and other values', async () => {
    const game = await play('layer = cc.LayerColor:create()');
    expect(game.get('{ tolua.type(layer), tolua.type(cc.Node), tolua.type({}), tolua.type(nil) }')).toEqual([
      'cc.LayerColor',
      'table',
      'table',
      'nil',
    ]);
    expect(
      game.get(
        '{ tolua.iskindof(layer, "cc.Node"), tolua.iskindof(layer, "cc.Sprite"), tolua.iskindof(5, "cc.Node") }',
      ),
    ).toEqual([true, false, false]);
    expect(game.get('{ tolua.isnull(layer), tolua.isnull(nil), tolua.cast(layer, "cc.Node") == layer }')).toEqual([
      false,
      true,
      true,
    ]);
  });

  test("lookup follows the peer's metatable, and then the class", async () => {
    const game = await play(`${NODE} assert(tolua.getpeer(node) == nil)
      peer = setmetatable({}, { __index = function(_, key) if key == "answer" then return 42 end end })
      tolua.setpeer(node, peer) node.gold = 1`);
    expect(game.get('{ node.answer, node:getTag(), peer.gold, tolua.getpeer(node) == peer }')).toEqual([
      42,
      -1,
      1,
      true,
    ]);
  });
});

describe('arguments', () => {
  test.each([
    ['node:setScale(nil)', "bad argument #1 to 'setScale' (number expected, got nil)"],
    ['node:setScale()', "bad argument #1 to 'setScale' (number expected, got no value)"],
    ['node:setScale(1, "wide")', "bad argument #2 to 'setScale' (number expected, got string)"],
    ['node:setPosition(1)', "bad argument #2 to 'setPosition' (number expected, got no value)"],
    ['node:setPosition(true)', "bad argument #1 to 'setPosition' (cc.Point or number expected, got boolean)"],
    ['node:setPosition({ x = "left" })', "bad argument #1 to 'setPosition' (field 'x': number expected, got string)"],
    ['node:addChild(director)', "bad argument #1 to 'addChild' (cc.Node expected, got cc.Director)"],
    ['node:addChild(cc.Node:create(), 0, {})', "bad argument #3 to 'addChild' (integer or string expected, got table)"],
    ['node:setVisible(1)', "bad argument #1 to 'setVisible' (boolean expected, got number)"],
    ['node:registerScriptHandler("f")', "bad argument #1 to 'registerScriptHandler' (function expected, got string)"],
    ['node.setTag(5)', "calling 'setTag' on bad self (cc.Node expected, got number; call it with a colon)"],
    ['cc.Sprite.setFlippedX(node, true)', "calling 'setFlippedX' on bad self (cc.Sprite expected, got cc.Node)"],
    ['cc.Sprite.create("a.png")', 'call cc.Sprite:create() with a colon, not a dot'],
  ])('%s names its file, line and fault', async (call, message) => {
    const game = await play(`${NODE}\n${call}`);
    expect(game.takeErrors().map((error) => error.split('\n')[0])).toEqual([`src/main.lua:2: ${message}`]);
  });

  test('overloads go by number and type, and a method with no result chains', async () => {
    const game = await play(NODE);
    expect(game.get('{ node:setPosition(1, 2):getPosition() }')).toEqual([1, 2]);
    expect(game.get('{ node:setPosition(cc.p(3, 4), nil):getPosition() }')).toEqual([3, 4]);
  });

  test('numbers and strings stand for each other, and a fraction is truncated for an integer', async () => {
    const game = await play(NODE);
    expect(
      game.get(
        '{ node:setName(10 / 2):getName(), node:setTag(-7.9):getTag(), node:setRotation("0x10"):getRotation() }',
      ),
    ).toEqual(['5', -7, 16]);
  });

  test("a table's fields may be absent or inherited, and it is copied", async () => {
    const game = await play(`${NODE} local size = setmetatable({}, { __index = { width = 3 } })
      node:setContentSize(size) size.width = 9 node:getContentSize().height = 9`);
    expect(game.get('node:getContentSize()')).toEqual({ width: 3, height: 0 });
  });

  test('any bytes come back as they went in', async () => {
    const game = await play(`${NODE} function survives(bytes)
      local name = string.char(unpack(bytes)) .. "é中"
      return node:setName(name):getName() == name
    end`);
    const byte = fc.oneof(
      fc.nat(255),
      fc.constantFrom(0xc3, 0xe4, 0xed, 0xef, 0xf0, 0x80, 0xa0, 0xb2, 0xbb, 0xbd, 0xbf),
    );
    fc.assert(
      fc.property(fc.array(byte), (bytes) => game.runtime.call('survives', bytes)),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('lifetime', () => {
  test.each([
    ['lost = cc.Sprite:create()', 'nothing owned it at the end of the frame'],
    [
      'lost = cc.Sprite:create() scene:addChild(lost) driver.wait() lost:removeFromParent()',
      'it was removed from its parent',
    ],
    [
      'lost = cc.Sprite:create() scene:addChild(lost) driver.wait() director:replaceScene(cc.Scene:create())',
      'its parent was destroyed',
    ],
    ['lost = cc.Sprite:create():retain() driver.wait() lost:release()', 'a script called release() on it'],
  ])('after %s, a call is a catchable error that says why, and frames go on', async (chunk, cause) => {
    const game = await play();
    await game.drive(`${chunk} driver.wait() before = director:getTotalFrames()
      ok, problem = pcall(function() lost:setPosition(1, 1) end) driver.wait(2)`);
    expect(game.get('problem')).toContain(`driver.lua:2: cannot call 'setPosition' on a dead cc.Sprite: ${cause}`);
    expect(game.get('{ ok, tolua.isnull(lost), director:getTotalFrames() - before }')).toEqual([false, true, 2]);
    expect(() => game.lua('cc.Node:create():addChild(lost)')).toThrow(`got a dead cc.Sprite: ${cause}`);
  });

  test('a retained node lives on, until its autorelease at the end of a frame', async () => {
    const game = await play('kept = cc.Node:create():retain()');
    game.step();
    expect(game.get('kept:autorelease():getReferenceCount()')).toBe(1);
    game.step();
    expect(game.get('tolua.isnull(kept)')).toBe(true);
  });

  test("a script cannot release its parent's hold", async () => {
    const game = await play(NODE);
    game.step();
    expect(() => game.lua('node:release()')).toThrow('release() has no retain() to match it');
    expect(game.get('tolua.isnull(node)')).toBe(false);
  });

  test('a listener added and then removed is not called', async () => {
    const game = await play(`calls = 0 dispatcher = director:getEventDispatcher()
      listener = dispatcher:addCustomEventListener("ping", function() calls = calls + 1 end)
      dispatcher:dispatchCustomEvent("ping"):removeEventListener(listener):dispatchCustomEvent("ping")`);
    game.step();
    expect(game.get('dispatcher:removeEventListener(listener):dispatchCustomEvent("ping") and calls')).toBe(1);
    expect(game.runtime.stats().handlers).toBe(0);
  });

  test('after opening and closing a panel 1,000 times, node and handler counts are back where they began', async () => {
    const game = await play(`Panel = class("Panel", cc.Layer)
      function Panel:ctor()
        local function hear() return self.never end
        self:enableNodeEvents():scheduleUpdateWithPriorityLua(hear, 0):registerScriptTouchHandler(hear):setTouchEnabled(true)
        self:addChild(cc.Sprite:create():addChild(cc.Node:create()))
        self:runAction(cc.RepeatForever:create(cc.Sequence:create(cc.DelayTime:create(1), cc.CallFunc:create(hear))))
        self:getEventDispatcher():addEventListenerWithSceneGraphPriority(cc.EventListenerCustom:create("gold", hear), self)
      end`);
    await game.drive(`driver.wait() before = driver.stats()
      for _ = 1, 1000 do
        local panel = Panel.new() scene:addChild(panel) driver.wait()
        open = driver.stats()
        panel:removeFromParent()
      end
      driver.wait() after = driver.stats()`);
    expect(game.get('{ open.nodes - before.nodes, open.handlers - before.handlers }')).toEqual([3, 5]);
    expect(game.get('after')).toEqual(game.get('before'));
  });
});

test('a class that the engine lacks takes additions, and names itself when it is used', async () => {
  const game = await play('cc.Terrain.Kind = { FLAT = 0 } function cc.Terrain:helper() return 1 end');
  expect(game.get('{ cc.Terrain.Kind.FLAT, cc.Terrain:helper() }')).toEqual([0, 1]);
  expect(() => game.lua('cc.Terrain:create()')).toThrow('evaluate:1: cc.Terrain is not supported');
  expect(() => game.lua('class("Hill", cc.Terrain).new()')).toThrow('cc.Terrain is not supported');
});
