import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stepInertia } from '../../../core/ui/scroll/inertia.ts';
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
  test('the content follows a drag along its axis, also when the view is scaled', async () => {
    const game = await stage(VIEW);
    game.drag(200, 150, 230, 250);
    game.step(30);
    expect([game.get('content:getPositionX()'), scrolled(game)]).toEqual([0, 100]);
    game.lua('view:setScale(2)');
    game.drag(200, 150, 200, 250);
    expect(scrolled(game)).toBe(150);
  });

  test('inertia follows a flick and slows to rest, and a touch stops it', async () => {
    const game = await stage(VIEW);
    game.flick(200, 150, 200, 210);
    const positions = [0, 20, 20, 200, 20].map((frames) => (game.step(frames), scrolled(game)));
    expect(positions[1] - positions[0]).toBeGreaterThan(positions[2] - positions[1]);
    expect(positions[3]).toBeGreaterThan(300);
    expect(positions[4]).toBe(positions[3]);

    game.flick(200, 150, 200, 210);
    game.tap(200, 200);
    const stopped = scrolled(game);
    game.step(20);
    expect(scrolled(game)).toBe(stopped);
  });

  test('past an end it resists and springs back, or without bounce it stops', async () => {
    const game = await stage(VIEW);
    game.drag(200, 250, 200, 150);
    expect(scrolled(game)).toBeCloseTo(-49, 0);
    game.step(60);
    expect(scrolled(game)).toBe(0);
    game.lua('setBounces(view, false)');
    game.move(200, 250, 200, 150);
    expect(scrolled(game)).toBe(0);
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

  describe.each([
    ['button', 'put(button("click"), 100, y, put(cc.Node:create(), 0, 0, view))'],
    ['button that does not swallow', 'put(button("click"), 100, y, view):setSwallowTouches(false)'],
    [
      'menu item',
      'put(cc.Menu:create(cc.MenuItemImage:create("wide.png"):registerScriptTapHandler(function() note("click") end)), 100, y, view)',
    ],
  ])('a %s in it', (_name, add) => {
    test('takes a shaky tap, is cancelled by a drag, and takes no touch while clipped away', async () => {
      const game = await stage(`${VIEW} for _, y in ipairs({ 900, 750 }) do ${add} end`);
      game.tap(200, 50);
      expect(game.heard()).toEqual([]);
      game.drag(200, 200, 203, 204);
      expect([game.heard(), scrolled(game)]).toEqual([['click'], 0]);
      game.drag(200, 200, 200, 260);
      expect([game.heard(), scrolled(game)]).toEqual([[], 60]);
    });
  });

  test('a drag goes on when the button that it began on is removed', async () => {
    const game = await stage(`${VIEW} b = put(watch(button("click")), 100, 900, view)`);
    game.move(200, 200, 200, 220, 1);
    game.lua('b:removeFromParent()');
    game.touch('moved', 200, 290);
    expect([game.heard(), scrolled(game)]).toEqual([['began', 'moved', 'canceled'], 90]);
  });

  test('a slider in it keeps its drag, and so does a button that does not propagate', async () => {
    const game = await stage(`${VIEW} slider = put(ccui.Slider:create("wide.png", "square.png"), 100, 900, view)
      put(button(""), 100, 830, view):setPropagateTouchEvents(false)`);
    game.drag(200, 200, 220, 260);
    game.drag(200, 130, 200, 260);
    expect([game.get('slider:getPercent()'), scrolled(game)]).toEqual([70, 0]);
  });

  test.each(['view:setTouchEnabled(false)', 'b:setPropagateTouchEvents(false)'])(
    'after %s, a button that is held keeps its touch',
    async (lock) => {
      const game = await stage(`${VIEW} b = put(button("click"), 100, 900, view)`);
      game.touch('began', 200, 190);
      game.lua(lock);
      game.touch('moved', 200, 215);
      game.touch('ended', 200, 215);
      expect([game.heard(), scrolled(game)]).toEqual([['click'], 0]);
    },
  );

  test('a touch whose end was lost leaves no trace after the next', async () => {
    const game = await stage(VIEW);
    const { dispatcher } = game.runtime.engine;
    const listeners = dispatcher.listeners().length;
    game.move(200, 150, 200, 200);
    game.lua('director:getEventDispatcher():setEnabled(false)');
    game.touch('ended', 200, 200);
    game.lua('director:getEventDispatcher():setEnabled(true)');
    game.drag(200, 150, 200, 200);
    expect([scrolled(game), dispatcher.listeners().length]).toEqual([100, listeners]);
  });

  test('a horizontal list in it takes horizontal drags, and leaves it the others and the wheel', async () => {
    const game = await stage(`${VIEW} strip = put(ccui.ScrollView:create(), 0, 800, view):setContentSize(200, 200)
      strip:setDirection(ccui.ScrollViewDir.horizontal):setInnerContainerSize(cc.size(900, 200))`);
    game.drag(250, 200, 150, 230);
    game.drag(250, 200, 240, 240);
    game.wheel(200, 250, 1);
    expect([game.get('strip:getInnerContainerPosition().x'), scrolled(game)]).toEqual([-100, 100]);
  });

  test('without touch it neither drags nor wheels', async () => {
    const game = await stage(`${VIEW} view:setTouchEnabled(false) put(button(""), 100, 900, view)`);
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

  test('a pull past the top reports each stage', async () => {
    const game = await stage(`${VIEW} ${LISTEN}`);
    game.drag(200, 250, 200, 150);
    game.step(60);
    expect([...new Set(game.heard())]).toEqual([
      'scrollingBegan',
      'bounceTop',
      'scrollToTop',
      'containerMoved',
      'scrolling',
      'scrollingEnded',
      'autoscrollEnded',
    ]);
  });

  test('inertia reports once that it reached the bottom', async () => {
    const game = await stage(`${VIEW} view:jumpToPercentVertical(80) ${LISTEN}`);
    game.flick(200, 150, 200, 250);
    game.step(120);
    expect(game.heard().filter((event) => event === 'scrollToBottom')).toHaveLength(1);
    expect(scrolled(game)).toBe(800);
  });

  test('its bar shows while it moves, and then fades', async () => {
    const game = await stage(VIEW);
    const quads = [game.runtime.stats().quads];
    game.drag(200, 150, 200, 250);
    quads.push(game.runtime.stats().quads);
    game.step(30);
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

test('inertia always comes to rest within the limits, at the same place at any frame rate', () => {
  const rest = (state, seconds, bounces) => {
    for (let elapsed = 0; elapsed < 5; elapsed += seconds) {
      state = stepInertia(state, seconds, { min: -1000, max: 0 }, bounces);
      if (state.velocity === 0) return state.position;
    }
    return NaN;
  };
  const start = fc.record({
    position: fc.integer({ min: -1200, max: 200 }),
    velocity: fc.integer({ min: -8000, max: 8000 }),
  });
  fc.assert(
    fc.property(start, fc.boolean(), (state, bounces) => {
      const [fast, slow] = [rest(state, 1 / 144, bounces), rest(state, 1 / 30, bounces)];
      expect(fast >= -1000 && fast <= 0).toBe(true);
      if (state.position >= -1000 && state.position <= 0) expect(Math.abs(fast - slow)).toBeLessThan(1);
    }),
    { seed: 1 },
  );
});
