import { describe, expect, test } from 'vitest';
import { stage } from './stage.js';

/** A window of 200 by 200 at (100, 100), on content 1,000 high, showing its top. */
const FAMILIES = {
  'ccui.ScrollView': `view = put(ccui.ScrollView:create(), 100, 100):setContentSize(200, 200)
    view:setInnerContainerSize(cc.size(200, 1000)):setBounceEnabled(true)
    content, setBounces = view:getInnerContainer(), view.setBounceEnabled`,
  'cc.ScrollView': `view = put(cc.ScrollView:create(cc.size(200, 200)), 100, 100):setContentSize(200, 1000)
    view:setDirection(cc.SCROLLVIEW_DIRECTION_VERTICAL):setContentOffset(view:minContainerOffset())
    content, setBounces = view:getContainer(), view.setBounceable`,
};
const scrolled = (game) => game.get('content:getPositionY()') + 800;

describe.each(Object.entries(FAMILIES))('%s', (_, VIEW) => {
  test('inertia follows a flick and slows to rest, and a touch stops it', async () => {
    const game = await stage(VIEW);
    game.flick(200, 150, 200, 190);
    const positions = [0, 20, 20, 300, 20].map((frames) => (game.step(frames), scrolled(game)));
    expect(positions[1] - positions[0]).toBeGreaterThan(positions[2] - positions[1]);
    expect(positions[3]).toBeGreaterThan(200);
    expect(positions[4]).toBe(positions[3]);

    game.flick(200, 150, 200, 190);
    game.tap(200, 200);
    const stopped = scrolled(game);
    game.step(20);
    expect(scrolled(game)).toBe(stopped);
  });

  test('the wheel scrolls the view under the pointer, unless an overlay covers it', async () => {
    const game = await stage(VIEW);
    game.wheel(200, 200, 2);
    game.wheel(50, 50, 2);
    expect(scrolled(game)).toBe(120);
    game.wheel(200, 200, -9);
    expect(scrolled(game)).toBe(0);
    game.lua('put(box(960, 640), 0, 0):setTouchEnabled(true)');
    game.wheel(200, 200, 2);
    expect(scrolled(game)).toBe(0);
  });

  test.each([
    'put(button("click"), 100, y, view)',
    'put(cc.Menu:create(cc.MenuItemImage:create("wide.png"):registerScriptTapHandler(function() note("click") end)), 100, y, view)',
  ])('what is clipped away takes no touch: %s', async (add) => {
    const game = await stage(`${VIEW} for _, y in ipairs({ 900, 750 }) do ${add} end`);
    game.tap(200, 50);
    expect(game.heard()).toEqual([]);
    game.drag(200, 200, 202, 202);
    expect(game.heard()).toEqual(['click']);
  });

  test('a touch whose end was lost leaves no trace after the next', async () => {
    const game = await stage(VIEW);
    const { dispatcher } = game.runtime.engine;
    const listeners = dispatcher.listeners().length;
    game.move(200, 150, 200, 200);
    game.lua('director:getEventDispatcher():setEnabled(false)');
    game.touch('ended', 200, 200);
    game.lua('director:getEventDispatcher():setEnabled(true)');
    game.drag(200, 150, 200, 200);
    expect(scrolled(game)).toBeGreaterThanOrEqual(90);
    expect(dispatcher.listeners()).toHaveLength(listeners);
  });

  test('a horizontal list in it leaves it the wheel', async () => {
    const game = await stage(`${VIEW} strip = put(ccui.ScrollView:create(), 0, 800, view):setContentSize(200, 200)
      strip:setDirection(ccui.ScrollViewDir.horizontal):setInnerContainerSize(cc.size(900, 200))`);
    game.wheel(200, 250, 1);
    expect([game.get('strip:getInnerContainerPosition().x'), scrolled(game)]).toEqual([0, 60]);
  });

  test('without touch it neither drags nor wheels', async () => {
    const game = await stage(`${VIEW} view:setTouchEnabled(false)`);
    game.drag(200, 200, 200, 260);
    game.wheel(200, 200, 1);
    expect(scrolled(game)).toBe(0);
  });
});

describe('ccui.ScrollView alone', () => {
  const VIEW = FAMILIES['ccui.ScrollView'];
  const LISTEN = 'view:addEventListener(function(_, event) note(nameOf(ccui.ScrollviewEventType, event)) end)';

  test('children go to the inner container, and are found through the view', async () => {
    const game = await stage(`${VIEW} view:addChild(button(""), 0, "ok")`);
    expect(game.get('{ view:getChildByName("ok"):getParent() == content, view:getChildrenCount() }')).toEqual([
      true,
      1,
    ]);
    expect(game.get('view:removeAllChildren():getInnerContainer():getChildrenCount()')).toBe(0);
  });

  test('it jumps and scrolls to ends and percentages', async () => {
    const game = await stage(`${VIEW} view:jumpToPercentVertical(25)`);
    expect([scrolled(game), game.get('view:getScrolledPercentVertical()')]).toEqual([200, 25]);
    game.lua('view:scrollToBottom(1, false)');
    game.step(30);
    expect(scrolled(game)).toBeCloseTo(500);
    game.step(31);
    expect([scrolled(game), game.get('view:isAutoScrolling()')]).toEqual([800, false]);
  });

  test('a button that is removed in mid-drag leaves the view at rest', async () => {
    const game = await stage(`${VIEW} b = put(button("click"), 100, 900, view) ${LISTEN}`);
    game.move(200, 200, 200, 150);
    game.lua('b:removeFromParent()');
    game.step(90);
    expect([game.heard().at(-1), scrolled(game)]).toEqual(['containerMoved', 0]);
  });

  test('its bar shows while it moves, and then fades', async () => {
    const game = await stage(VIEW);
    const quads = [game.runtime.stats().quads];
    game.drag(200, 150, 200, 250);
    quads.push(game.runtime.stats().quads);
    game.step(300);
    expect([...quads, game.runtime.stats().quads].map(Boolean)).toEqual([false, true, false]);
  });

  test('a callback may remove the view in mid-drag', async () => {
    const game = await stage(`${VIEW} view:addEventListener(function() view:removeFromParent() end)`);
    game.flick(200, 150, 200, 250);
    expect(game.get('tolua.isnull(view)')).toBe(true);
  });
});

describe('cc.ScrollView alone', () => {
  test('two fingers zoom about the point between them, within the limits', async () => {
    const game = await stage(`view = put(cc.ScrollView:create(cc.size(200, 200), box(400, 400)), 0, 0):setMaxScale(3)
      view:registerScriptHandler(function() note(view:getZoomScale()) end, cc.SCROLLVIEW_SCRIPT_ZOOM)`);
    game.touch('began', 80, 100, 0);
    game.touch('began', 120, 100, 1);
    game.runtime.engine.input.touch('moved', 0, { x: 60, y: 100 });
    game.touch('moved', 140, 100, 1);
    expect(game.get('view:getContentOffset()')).toEqual({ x: -100, y: -100 });
    game.lua('view:setZoomScale(9)');
    expect(game.heard()).toEqual(['2', '3']);
  });

  test('node events still reach it', async () => {
    const game = await stage(
      'scene:addChild(cc.TableView:create():onNodeEvent("enter", function() note("entered") end))',
    );
    expect(game.heard()).toEqual(['entered']);
  });
});
