import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GlyphAtlas } from '../../../core/text/glyph-atlas.ts';
import { KINDS, twins } from './twins.js';

/** The frames after which nothing is drawn again that need not be. */
const SETTLED = 3;

test.each(KINDS.map((kind, index) => [kind, index + 1]))('each call on %s shows at once', async (_, kind) => {
  const both = await twins(`
    function show()
      scene:removeAllChildren()
      node = make(${kind}):setPosition(100.3, 100.3)
      scene:addChild(node)
    end
    function apply(name, from)
      for index = from, #ARGUMENTS do if try(node, name, index) then return index end end
    end
    show()`);
  const changing = new Set();
  for (const name of both.lua('return methods(node)')) {
    both.lua('show()');
    let before = both.step(SETTLED);
    for (let index = 0; (index = both.lua('return apply(...)', name, index + 1));) {
      const after = both.step(2, `${name} with arguments ${index}`);
      if (!isDeepStrictEqual(after, before)) changing.add(name);
      before = after;
    }
  }
  for (const game of both.games) game.takeErrors();
  expect(changing.size).toBeGreaterThan(5);
});

test.each([
  [
    'pixels that arrive late',
    'node:setBlendFunc(gl.SRC_ALPHA, gl.ONE)',
    ({ texture }) => texture.setPixels(texture.pixels, !texture.isStraightInCocos),
  ],
  [
    'a frame that is read again',
    '',
    (frame) => frame.update(frame.texture, { rect: { x: 1, y: 1, width: 4, height: 4 } }),
  ],
  ['a texture that is resized', '', ({ texture }) => texture.resize(20, 20)],
  ['a new program in a state', 'node:setGLProgramState(grey)', 'grey:setGLProgram(shader)'],
])('a still sprite shows %s', async (_, setUp, change) => {
  const both = await twins(`node = sprite():setPosition(50.3, 50.3) scene:addChild(node) ${setUp}`);
  const before = both.step(SETTLED);
  if (typeof change === 'string') both.lua(change);
  else for (const game of both.games) change(game.get('node').frame);
  expect(both.step(2)).not.toEqual(before);
});

test.each([
  ['a triangle', 'cc.DrawNode:create():drawTriangle(cc.p(0, 0), cc.p(9, 0), cc.p(0, 9), ink)'],
  ['another image', 'sprite("b.png")'],
])('what follows stays right when %s and a block of as many quads take turns', async (_, other) => {
  const both = await twins(`a, b = ${other}, cc.LayerColor:create(cc.c4b(9, 9, 9, 255), 9, 9):setVisible(false)
    scene:addChild(make(5)):addChild(a):addChild(b):addChild(make(7)):addChild(sprite()):addChild(sprite("b.png"))`);
  const pictures = [1, 2, 3].map(() => {
    both.lua('a:setVisible(not a:isVisible()) b:setVisible(not b:isVisible())');
    return both.step(SETTLED);
  });
  expect(pictures.map((picture) => isDeepStrictEqual(picture, pictures[0]))).toEqual([true, false, true]);
});

test('a still map follows its tiles to another texture, as when they leave an atlas', async () => {
  const both = await twins(`map = cc.TMXTiledMap:create("level.tmx") scene:addChild(map)
    other = cc.Director:getInstance():getTextureCache():addImage("sheet.png")`);
  const before = both.step(SETTLED);
  for (const game of both.games) game.get('map:getLayer("ground")').tileCache.imageOf(1).update(game.get('other'));
  expect(both.step(2)).not.toEqual(before);
});

test('a hidden node takes its normalised position only once it is shown, as in Cocos', async () => {
  const both = await twins(
    `node = sprite():setVisible(false):setNormalizedPosition(cc.p(0.5, 0.5)) scene:addChild(node)`,
  );
  const places = () => both.games.map((game) => game.get('node:getPositionX()'));
  both.step(SETTLED);
  expect(places()).toEqual([0, 0]);
  both.lua('node:setVisible(true)');
  both.step(1);
  expect(places()).toEqual([480, 480]);
});

test('still text follows its glyphs to new pages', async () => {
  const both = await twins('scene:addChild(label():setPosition(50, 50))');
  const before = both.step(SETTLED);
  for (const game of both.games) game.runtime.engine.service(GlyphAtlas).dispose();
  expect(both.step(2)).toEqual(before);
});

/**
 * `holders` are a plain node, a sprite, a clipping panel, a stencil and a depth layer, in a `world` under a still `hud`.
 * Some of `nodes` are off screen, and some are clipped away.
 */
const STAGE = `
  function restart(kinds)
    scene:removeAllChildren()
    for _, node in ipairs(nodes or {}) do node:release() end
    local window = cc.LayerColor:create(cc.c4b(9, 9, 9, 255), 300, 300)
    holders = {
      cc.Node:create(),
      sprite("b.png"),
      ccui.Layout:create():setContentSize(300, 300):setClippingEnabled(true),
      cc.ClippingNode:create(window),
      cc.DepthLayer:create(),
    }
    world, hud, nodes = cc.Node:create():setPosition(0.3, 0.3), cc.Node:create(), { window:retain() }
    scene:addChild(world):addChild(hud:addChild(button():setPosition(50, 50)):addChild(make(7):setPosition(9, 9)):addChild(label()))
    for i, holder in ipairs(holders) do
      world:addChild(holder:setPosition(20 * i, 10 * i))
      nodes[#nodes + 1] = holder:retain()
    end
    for i, kind in ipairs(kinds) do
      nodes[#nodes + 1] = make(kind):setPosition(i * 83 % 500 - 100, i * 57 % 300):retain()
      holders[i % #holders + 1]:addChild(nodes[#nodes])
    end
    canvas = canvas or cc.RenderTexture:create(400, 400):retain()
  end
  function inside(node, ancestor) return node == ancestor or node:getParent() and inside(node:getParent(), ancestor) end`;

/** Each changes the node `s` by a number `n`, from -3 to 12. `t` is another node, and `r` any number. */
const EDITS = [
  's:setPosition(100 * n, 50)',
  's:setPositionX(s:getPositionX() + n)',
  's:setNormalizedPosition(cc.p(n / 9, 0.5)) t:setContentSize(30 * n + 99, 99)',
  's:setPosition(n > 4 and math.huge or 0 / 0, 1e20)',
  'if s.setLineWidth then s:setLineWidth(40 * n) end',
  's:setRotation(30 * n)',
  's:setRotationSkewX(20 * n)',
  's:setRotation3D({ x = 13 * n, y = 0, z = 0 })',
  's:setScaleX(n)',
  's:setScale(1 + n / 4)',
  's:setSkewY(5 * n)',
  's:setAnchorPoint(n, 1)',
  's:setContentSize(30 * n + 100, 80)',
  's:setVisible(not s:isVisible())',
  's:setOpacity(n + 9)',
  's:setCascadeColorEnabled(n > 0):setColor(cc.c3b(0, n + 9, 0))',
  's:setLocalZOrder(n)',
  's:setGlobalZOrder(n % 2)',
  'if goesBelow then s:setGlobalZOrder(-1) end',
  's:setGLProgramState(grey)',
  's:setGLProgram(shader)',
  'if s:getGLProgramState() ~= grey then s:setGLProgramState(cc.GLProgramState:create(grey:getGLProgram())) end',
  'if s.setBlendFunc then s:setBlendFunc(cc.blendFunc(gl.ONE, n > 4 and gl.ONE or gl.ONE_MINUS_SRC_ALPHA)) end',
  'if s.setString then s:setString(("a"):rep(n + 3)) end',
  'if s.getLetter and s:getLetter(0) then s:getLetter(0):setPositionY(n) end',
  'if s.getTileAt and s:getTileAt(cc.p(0, 0)) then s:getTileAt(cc.p(0, 0)):setPositionY(n) end',
  'if s.setFlippedX then s:setFlippedX(n > 4) end',
  'if s.jumpToPercentVertical then s:jumpToPercentVertical(8 * n) end',
  'if s.setContentOffset then s:setContentOffset(cc.p(0, -9 * n)) end',
  'try(s, methods(s)[r % #methods(s) + 1], r % #ARGUMENTS + 1)',
  'for i = 1, #ARGUMENTS do try(s, methods(s)[r % #methods(s) + 1], i) end',
  `pcall(s.addChild, s, make(r % ${KINDS.length} + 1):setPosition(40 * n, 9), n)`,
  'for i = 1, 4 * n do holders[r % 5 + 1]:addChild(sprite(i % 2 == 0 and "b.png"):setPosition(29 * i, 9)) end',
  'for i = 1, 70 * (n % 2) do hud:addChild(sprite():setBlendFunc(gl.ONE, i % 2 == 0 and gl.ONE or gl.ZERO), n) end',
  'for i = 1, 70 * (n % 2) do holders[r % 5 + 1]:addChild(make(9):setPosition(4 * i, 20), n) end',
  'for i, child in ipairs(holders[r % 5 + 1]:getChildren()) do if i % 3 == n % 3 then child:removeFromParent() end end',
  's:removeFromParent()',
  'if not inside(t, s) and s ~= nodes[1] then s:removeFromParent() pcall(t.addChild, t, s, n) end',
  'if s ~= nodes[1] then s:removeFromParent() hud:addChild(s) end',
  's:runAction(cc.MoveBy:create(0.1, cc.p(40 * n, 0)))',
  'if s.getGrid then s:runAction(cc.Sequence:create(cc.Waves3D:create(0.05, cc.size(2, 2), 1, 9), cc.StopGrid:create())) end',
  'world:setPositionX(0.3 - 90 * n)',
  'world:setPositionX(0.3)',
  'world:setPositionY(world:getPositionY() + n)',
  'world:setRotation(5 * n):setScale(1 + n / 16)',
  'world:setVisible(n > 0)',
  'canvas:begin() s:visit() canvas:endToLua()',
  'canvas:begin() scene:visit() canvas:endToLua()',
  'pcall(s.addChild, s, cc.GLNode:create():registerScriptDrawHandler(function() pcall(t.visit, t) end))',
  'director:getOpenGLView():setDesignResolutionSize(960 - 20 * n, 640, cc.ResolutionPolicy.SHOW_ALL)',
  'director:pushScene(cc.TransitionSlideInL:create(0.03, cc.Scene:create())) back = 5',
  'director:setNotificationNode(n > 4 and s or nil)',
  (engine) => engine.service(GlyphAtlas).dispose(),
  (engine, n) => engine.resize({ width: 960, height: 640 }, 1 + (n & 1)),
  (engine, n) => engine.whiteFrame.texture.setPixels(new Uint8Array(4), n > 4),
];

/** For a longer search, set these. */
const [SEED, RUNS] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 6)];

test.each([0, 1, 2, 3])('the cache draws what a plain walk would, whatever is done (series %i)', async (series) => {
  const both = await twins(`${STAGE}
    -- After one global Z below zero, no group is ever kept.
    goesBelow = ${series === 3}
    director:getScheduler():scheduleScriptFunc(function()
      back = back and back - 1
      if back == 0 then director:popToRootScene() end
    end, 0, false)`);
  const kinds = fc.array(fc.integer({ min: 1, max: KINDS.length }), { minLength: 12, maxLength: 12 });
  const node = fc.integer({ min: 1, max: 18 });
  const edit = fc.tuple(
    fc.constantFrom(...EDITS),
    node,
    node,
    fc.integer({ min: -3, max: 12 }),
    fc.nat(9999),
    fc.nat(3),
  );
  const cases = fc.tuple(kinds, fc.array(edit, { minLength: 30, maxLength: 30 }));
  for (const [chosen, edits] of fc.sample(fc.noBias(cases), { seed: 4 * SEED + series, numRuns: RUNS })) {
    both.lua(`director:setNotificationNode(nil) restart({ ${chosen.join()} })`);
    both.step(2 * SETTLED);
    const done = [chosen.map((kind) => KINDS[kind - 1]).join('\n')];
    for (const [change, s, t, n, r, frames] of edits) {
      const source = `local s, t, n, r = nodes[${s}], nodes[${t}], ${n}, ${r} ${String(change)}`;
      if (typeof change === 'string') both.lua(source);
      else for (const game of both.games) change(game.runtime.engine, n);
      done.push(`${source} -- then ${frames} frames`);
      both.step(frames, done.join('\n'));
    }
  }
  expect(both.games[0].takeErrors()).toEqual(both.games[1].takeErrors());
});

/** Each changes the node `s` by the numbers `x` and `y`, from -1 to 1. */
const MOVES = [
  's:setPosition(900 * x, 600 * y)',
  's:setPosition(900 * x, 600 * y)',
  's:setRotation(180 * x):setScale(1 + y / 2)',
  's:setContentSize(500 + 500 * x, 500 + 500 * y)',
  's:setVisible(x > -0.8)',
  'if s.drawLine then s:clear():setLineWidth(200 + 200 * x):drawLine(cc.p(0, 0), cc.p(900 * x, 600 * y), ink) end',
  'if s.setString then s:setString(("a"):rep(math.floor(60 + 60 * x))) end',
];

test('a subtree that has changed out of view shows when the camera reaches it', async () => {
  const both = await twins(`nodes = { cc.Node:create() }
    scene:addChild(nodes[1])
    for i = 2, 30 do
      nodes[i] = make(({ 1, 2, 5, 7, 19, 24, 26 })[i % 7 + 1])
      nodes[math.ceil(i / 3)]:addChild(nodes[i])
    end`);
  const fraction = fc.integer({ min: -999, max: 999 }).map((n) => n / 1001);
  const move = fc.tuple(fc.constantFrom(...MOVES), fc.integer({ min: 2, max: 30 }), fraction, fraction);
  for (const [change, s, x, y] of fc.sample(fc.noBias(move), { seed: SEED, numRuns: 80 * RUNS })) {
    const source = `local s, x, y = nodes[${s}], ${x}, ${y} ${change}`;
    both.lua(source);
    both.step(1, source);
    both.lua(`nodes[1]:setPosition(480 + 1500 * ${y}, 320 - 1000 * ${x})`);
    both.step(1, source);
  }
});
