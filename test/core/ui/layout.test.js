import { describe, expect, test } from 'vitest';
import { stage } from './stage.js';

describe('linear layout', () => {
  const line = (type, gravity) => `panel = put(box(200, 200), 0, 0):setLayoutType(ccui.LayoutType.${type})
    a, b = button(""), box(30, 10):setScale(2)
    local parameter = ccui.LinearLayoutParameter:create():setGravity(ccui.LinearGravity.${gravity})
    panel:addChild(a):addChild(b:setLayoutParameter(parameter:setMargin({ left = 4, top = 6 })))`;

  test.each([
    ['VERTICAL', 'left', [4, 134]],
    ['VERTICAL', 'centerHorizontal', [74, 134]],
    ['VERTICAL', 'right', [144, 134]],
    ['HORIZONTAL', 'top', [104, 174]],
    ['HORIZONTAL', 'centerVertical', [104, 84]],
    ['HORIZONTAL', 'bottom', [104, -6]],
  ])('%s with gravity %s places boxes whatever their anchor and scale', async (type, gravity, corner) => {
    const game = await stage(line(type, gravity));
    expect([game.boxOf('a'), game.boxOf('b')]).toEqual([
      [0, 160, 100, 40],
      [...corner, 60, 20],
    ]);
  });

  test('it closes up when a widget leaves, and when told to after one shrinks', async () => {
    const game = await stage(line('VERTICAL', 'left'));
    game.lua('a:loadTextureNormal("square.png")');
    game.step();
    expect(game.boxOf('b')[1]).toBe(134);
    game.lua('panel:requestDoLayout()');
    game.step();
    expect(game.boxOf('b')[1]).toBe(154);
    game.lua('a:removeFromParent() panel:forceDoLayout()');
    expect(game.boxOf('b')[1]).toBe(174);
  });
});

describe('relative layout', () => {
  const RULE = `panel = put(ccui.RelativeBox:create(cc.size(200, 200)), 0, 0)
    function add(widget, align, name, beside)
      local rule = ccui.RelativeLayoutParameter:create():setAlign(ccui.RelativeAlign[align])
      rule:setRelativeName(name):setRelativeToWidgetName(beside):setMargin({ left = 1, top = 2, right = 3, bottom = 4 })
      return put(widget:setLayoutParameter(rule), 7, 7, panel)
    end`;
  const CORNERS = {
    alignParentTopLeft: [1, 188],
    alignParentTopCenterHorizontal: [90, 188],
    alignParentTopRight: [177, 188],
    alignParentLeftCenterVertical: [1, 95],
    centerInParent: [90, 95],
    alignParentRightCenterVertical: [177, 95],
    alignParentLeftBottom: [1, 4],
    alignParentBottomCenterHorizontal: [90, 4],
    alignParentRightBottom: [177, 4],
    locationAboveLeftAlign: [51, 124],
    locationAboveCenter: [90, 124],
    locationAboveRightAlign: [127, 124],
    locationLeftOfTopAlign: [27, 108],
    locationLeftOfCenter: [27, 95],
    locationLeftOfBottomAlign: [27, 84],
    locationRightOfTopAlign: [151, 108],
    locationRightOfCenter: [151, 95],
    locationRightOfBottomAlign: [151, 84],
    locationBelowLeftAlign: [51, 68],
    locationBelowCenter: [90, 68],
    locationBelowRightAlign: [127, 68],
  };

  test('every alignment finds its place, also beside a sibling that comes later', async () => {
    const names = Object.keys(CORNERS);
    const game =
      await stage(`${RULE} ${names.map((name) => `${name} = add(box(20, 10), "${name}", "", "middle")`).join(' ')}
      add(button(""), "centerInParent", "middle", "")`);
    expect(Object.fromEntries(names.map((name) => [name, game.boxOf(name).slice(0, 2)]))).toEqual(CORNERS);
  });

  test('a missing sibling and a circle are warnings', async () => {
    const game = await stage(`${RULE} lost = add(box(9, 9), "locationAboveCenter", "", "nobody")
      add(box(9, 9), "locationAboveCenter", "a", "b") add(box(9, 9), "locationAboveCenter", "b", "a")`);
    expect(game.warnings).toEqual([
      expect.stringContaining('"nobody", which is not there'),
      expect.stringContaining('"a", which waits on it in turn'),
      expect.stringContaining('"b", which waits on it in turn'),
    ]);
    expect(game.boxOf('lost')).toEqual([0, 4, 9, 9]);
  });
});

describe('LayoutComponent', () => {
  test.each([
    ['setHorizontalEdge(1):setLeftMargin(10)', [10, 40]],
    ['setHorizontalEdge(2):setRightMargin(10)', [350, 40]],
    ['setHorizontalEdge(3):setStretchWidthEnabled(true):setLeftMargin(10):setRightMargin(30)', [10, 360]],
    ['setHorizontalEdge(3):setPositionPercentX(0.5)', [180, 40]],
    [
      'setPositionPercentXEnabled(true):setPositionPercentX(0.25):setPercentWidthEnabled(true):setPercentWidth(0.5)',
      [0, 200],
    ],
    ['setHorizontalEdge(2):setActiveEnabled(false)', [30, 40]],
  ])('after %s a node follows its wider parent', async (rules, [x, width]) => {
    const game = await stage(`root = put(cc.Node:create(), 0, 0):setContentSize(100, 100)
      node = cc.Node:create():setContentSize(40, 20):setAnchorPoint(0.5, 0.5):setPosition(50, 50)
      ccui.LayoutComponent:bindLayoutComponent(node):${rules}
      ccui.Helper:doLayout(root:addChild(node):setContentSize(400, 100))`);
    expect(game.boxOf('node')).toEqual([x, 40, width, 20]);
  });

  test('the rules of descendants apply in turn', async () => {
    const game = await stage(`outer = put(box(10, 10), 0, 0) inner = put(box(10, 10), 0, 0, outer)
      ccui.LayoutComponent:bindLayoutComponent(outer):setPercentHeightEnabled(true):setPercentHeight(0.5)
      ccui.LayoutComponent:bindLayoutComponent(inner):setVerticalEdge(ccui.LayoutComponent.VerticalEdge.Top):setTopMargin(5)
      ccui.Helper:doLayout(scene)`);
    expect(game.boxOf('inner')).toEqual([0, 305, 10, 10]);
  });
});

test('Helper finds widgets at any depth, through lists and plain nodes', async () => {
  const game = await stage(`local list = put(ccui.ListView:create(), 0, 0, put(cc.Node:create(), 0, 0):setName("buy"))
    wanted = put(button(""), 0, 0, put(box(9, 9), 0, 0, list)):setName("buy"):setTag(7)`);
  expect(game.get('ccui.Helper:seekWidgetByName(scene, "buy") == wanted')).toBe(true);
  expect(game.get('ccui.Helper:seekWidgetByTag(scene, 7) == wanted')).toBe(true);
  expect(game.get('ccui.Helper:seekWidgetByName(scene, "sell")')).toBeUndefined();
  expect(game.get('ccui.Helper:getSubStringOfUTF8String("a月😀b", 1, 2)')).toBe('月😀');
});
