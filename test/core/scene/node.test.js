import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { play } from '../../support/game.js';

const near = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 6)]));

describe('placement', () => {
  const BOX = 'box = cc.Node:create():setContentSize(40, 20):setPosition(100, 100) scene:addChild(box) ';

  test.each([
    ['by its corner at first', '', { x: 100, y: 100, width: 40, height: 20 }],
    ['around its anchor', 'box:setAnchorPoint(0.5, 1)', { x: 80, y: 80, width: 40, height: 20 }],
    ['scaled about its anchor', 'box:setAnchorPoint(0.5, 0.5):setScale(2, 3)', { x: 60, y: 70, width: 80, height: 60 }],
    ['turned clockwise', 'box:setRotation(90)', { x: 100, y: 60, width: 20, height: 40 }],
    ['skewed', 'box:setSkewX(45)', { x: 100, y: 100, width: 60, height: 20 }],
    ['with one axis turned', 'box:setRotationSkewY(90)', { x: 100, y: 60, width: 0, height: 60 }],
    [
      'by its corner, but scaled about its anchor, when it ignores the anchor',
      'box:setAnchorPoint(0.5, 0.5):setIgnoreAnchorPointForPosition(true):setScale(2)',
      { x: 80, y: 90, width: 80, height: 40 },
    ],
  ])('a node is placed %s', async (_, change, box) => {
    const game = await play(BOX + change);
    expect(game.get('box:getBoundingBox()')).toEqual(near(box));
  });

  test('points convert through every ancestor, without waiting for a frame', async () => {
    const game = await play(`${BOX} box:setRotation(90):setScale(2)
      child = cc.Node:create():setPosition(10, 0):setContentSize(4, 4):setAnchorPoint(0.5, 0.5) box:addChild(child)`);
    expect(game.get('child:convertToWorldSpace(cc.p(2, 2))')).toEqual(near({ x: 100, y: 80 }));
    expect(game.get('child:convertToWorldSpaceAR(cc.p(1, 0))')).toEqual(near({ x: 100, y: 78 }));
    expect(game.get('child:convertToNodeSpaceAR(cc.p(100, 78))')).toEqual(near({ x: 1, y: 0 }));
  });

  test('converting to world space and back gives the same point', async () => {
    const game = await play(`function roundTrip(chain, point)
      local node = scene
      for _, s in ipairs(chain) do
        local child = cc.Node:create():setPosition(s.x, s.y):setRotation(s.turn):setScale(s.scale, -s.scale / 2)
        node:addChild(child:setSkewX(s.skew):setContentSize(30, 50):setAnchorPoint(0.3, 0.8))
        node = child
      end
      return node:convertToNodeSpace(node:convertToWorldSpace(point))
    end`);
    const range = (min, max) => fc.integer({ min, max });
    const point = fc.record({ x: range(-500, 500), y: range(-500, 500) });
    const link = fc.record({
      x: range(-99, 99),
      y: range(-99, 99),
      turn: range(0, 720),
      scale: range(1, 3),
      skew: range(0, 40),
    });
    const holds = (chain, at) => {
      expect(game.runtime.call('roundTrip', chain, at)).toEqual(near(at));
    };
    fc.assert(fc.property(fc.array(link, { minLength: 1, maxLength: 4 }), point, holds), { seed: 1 });
  });
});

describe('colour and opacity', () => {
  const FAMILY = `parent, child, grandchild = cc.Node:create(), cc.Node:create(), cc.Node:create()
    scene:addChild(parent:addChild(child:addChild(grandchild)))
    parent:setOpacity(128):setColor(cc.c3b(255, 128, 0)) child:setOpacity(128) `;
  const OPACITIES = '{ child:getDisplayedOpacity(), grandchild:getDisplayedOpacity() }';

  test('cascade one level for each node that passes them on', async () => {
    const game = await play(FAMILY);
    expect(game.get(OPACITIES)).toEqual([128, 255]);
    game.lua('parent:setCascadeOpacityEnabled(true)');
    expect(game.get(OPACITIES)).toEqual([64, 255]);
    game.lua('child:setCascadeOpacityEnabled(true) parent:setCascadeColorEnabled(true)');
    expect(game.get(OPACITIES)).toEqual([64, 64]);
    expect(game.get('child:getDisplayedColor()')).toEqual({ r: 255, g: 128, b: 0 });
    expect(game.get('grandchild:getDisplayedColor()')).toEqual({ r: 255, g: 255, b: 255 });
  });

  test('stay behind when a node leaves its parent', async () => {
    const game = await play(`${FAMILY} parent:setCascadeOpacityEnabled(true) child:retain():removeFromParent()`);
    expect(game.get('child:getDisplayedOpacity()')).toBe(128);
  });
});

describe('the tree', () => {
  test('children are found and removed by tag and by name', async () => {
    const game = await play(`a, b = cc.Node:create(), cc.Node:create() scene:addChild(a, 0, 7):addChild(b, 0, "门")`);
    expect(game.get('{ scene:getChildByTag(7) == a, scene:getChildByName("门") == b, b:getScene() == scene }')).toEqual(
      [true, true, true],
    );
    expect(game.get('scene:removeChildByTag(7):removeChildByName("门"):removeChildByTag(99):getChildrenCount()')).toBe(
      0,
    );
  });

  test('enumerateChildren follows a path of patterns, and stops at true', async () => {
    const game = await play(`for i = 1, 2 do
        scene:addChild(cc.Node:create():setName("row" .. i):addChild(cc.Node:create():setName("icon"):setTag(i)))
      end
      function tags(path, stop)
        local found = {}
        scene:enumerateChildren(path, function(node) found[#found + 1] = node:getTag() return stop end)
        return found
      end`);
    expect(game.get('{ tags("row[0-9]/icon"), tags("//icon"), tags("icon"), tags("//icon", true) }')).toEqual([
      [1, 2],
      [1, 2],
      [],
      [1],
    ]);
  });

  test.each([
    ['scene:addChild(a)', 'already has a parent'],
    ['a:addChild(scene)', 'to itself or to one of its descendants'],
    ['local n = cc.Node:create() n:addChild(n)', 'to itself'],
  ])('%s is refused', async (chunk, cause) => {
    const game = await play('a = cc.Node:create() scene:addChild(a)');
    expect(() => game.lua(chunk)).toThrow(cause);
    expect(game.get('a:getParent() == scene')).toBe(true);
  });
});

describe('node events', () => {
  const LOGGED = `log = {}
    function logged(name)
      return cc.Node:create():registerScriptHandler(function(event) log[#log + 1] = name .. " " .. event end)
    end `;

  test("come in Cocos's order", async () => {
    const game = await play(`${LOGGED} panel = logged("panel"):addChild(logged("child")) scene:addChild(panel)`);
    expect(game.get('log')).toEqual([]);
    game.step();
    game.lua('panel:removeFromParent()');
    expect(game.get('log')).toEqual([
      ...['enter', 'enterTransitionFinish', 'exitTransitionStart', 'exit'].flatMap((event) => [
        `child ${event}`,
        `panel ${event}`,
      ]),
      'panel cleanup',
      'child cleanup',
    ]);
  });

  test.each(['enter', 'enterTransitionFinish', 'exitTransitionStart', 'exit', 'cleanup'])(
    'a node may remove itself at %s, and hears each event at most once',
    async (when) => {
      const game = await play(`heard = {}
        local node = cc.Node:create()
        scene:addChild(node:registerScriptHandler(function(event)
          heard[event] = (heard[event] or 0) + 1
          if event == "${when}" then node:removeFromParent() end
        end))`);
      game.step();
      game.lua('scene:removeAllChildren()');
      expect(new Set(Object.values(game.get('heard')))).toEqual(new Set([1]));
      expect(game.get('heard.cleanup')).toBe(1);
      expect(game.runtime.stats()).toMatchObject({ nodes: 1, handlers: 0 });
    },
  );

  test('a sibling added while the parent enters, enters once', async () => {
    const game = await play(`${LOGGED} scene:addChild(cc.Node:create():registerScriptHandler(function(event)
      if event == "enter" then scene:addChild(logged("late")) end
    end))`);
    game.step();
    expect(game.get('log')).toEqual(['late enter', 'late enterTransitionFinish']);
  });

  test('a child may destroy its parent as it leaves', async () => {
    const game = await play(`panel, child = cc.Node:create(), cc.Node:create() scene:addChild(panel:addChild(child))
      child:registerScriptHandler(function(event) if event == "exit" then panel:removeFromParent() end end)`);
    game.step();
    game.lua('child:removeFromParent()');
    expect(game.runtime.stats()).toMatchObject({ nodes: 1, handlers: 0 });
  });
});
