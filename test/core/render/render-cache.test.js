import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { VertexStore } from '../../../core/render/vertex-store.ts';
import { MIN_CACHED_CHILDREN } from '../../../core/scene/cache/cacheable.ts';
import { SpriteCache } from '../../../core/scene/cache/sprite-cache.ts';
import { TreeCache } from '../../../core/scene/cache/tree-cache.ts';
import { Sprite } from '../../../core/scene/sprite.ts';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { drawnQuads, drawnTriangles } from '../../support/quads.js';

const IMAGES = { 'res/a.png': png(8, 8), 'res/b.png': png(16, 4) };
const SPRITES = MIN_CACHED_CHILDREN + 24;

/**
 * Of `sprites`, the first is alone, the second has the third in it, and that has the fourth behind it. So it goes on.
 * Nothing lies exactly on an edge of the screen, where a rounding error would decide whether it is culled.
 */
const SCENE = `
  function restart()
    scene:removeAllChildren()
    for _, sprite in ipairs(sprites or {}) do sprite:release() end
    holder, other, sprites = cc.Sprite:create("b.png"):setPosition(9.3, 9.3), cc.Node:create(), {}
    scene:addChild(holder):addChild(other)
    frame = cc.SpriteFrame:create("a.png", cc.rect(0, 0, 4, 4))
    for i = 1, ${SPRITES} do
      sprites[i] = i % 3 == 0 and cc.Sprite:createWithSpriteFrame(frame) or cc.Sprite:create("b.png")
      sprites[i]:retain()
      if i % 8 == 3 or i % 8 == 4 then
        sprites[i - 1]:addChild(sprites[i]:setPosition(7, 3), i % 8 == 4 and -1 or 0)
      else
        holder:addChild(sprites[i]:setPosition(15 * i, 10 * i))
      end
    end
  end`;

/** Each changes the sprite `s` by a number `n`, from -3 to 12. */
const CHANGES = [
  's:setPosition(100 * n, 50)',
  's:setPositionX(s:getPositionX() + n)',
  's:setNormalizedPosition(cc.p(n, 0.5)) holder:setContentSize(n + 9, 9)',
  's:setRotation(90 * n)',
  's:setRotationSkewX(45 * n)',
  's:setRotation3D({ x = 15 * n, y = 0, z = 0 })',
  's:setScaleX(n)',
  's:setSkewY(5 * n)',
  's:setAnchorPoint(n, 1)',
  's:setIgnoreAnchorPointForPosition(n > 4)',
  's:setContentSize(n + 4, 8)',
  's:setVisible(n > 4)',
  's:setFlippedX(n > 4)',
  's:setFlippedY(n > 4)',
  's:setColor(cc.c3b(n + 9, 0, 0))',
  's:setOpacity(n + 9)',
  's:setBlendFunc(gl.ONE, gl.ONE)',
  's:setTexture("a.png")',
  's:setTextureRect(cc.rect(0, 0, 2, 2))',
  's:setLocalZOrder(n)',
  's:setGlobalZOrder(n % 3 - 1)',
  's:setGLProgramState(cc.GLProgramState:getOrCreateWithGLProgramName("ShaderUIGrayScale"))',
  's:addChild(cc.Sprite:create("a.png"), n)',
  's:removeFromParent()',
  's:removeFromParent() holder:addChild(s, n)',
  's:removeFromParent() other:addChild(s)',
  'for i = 1, 3 * n do sprites[i]:removeFromParent() end',
  'for _, each in ipairs(sprites) do if not each:getParent() then holder:addChild(each) end end',
  'holder:removeAllChildren()',
  's:removeAllChildren()',
  's:addChild(cc.LayerColor:create(cc.c4b(9, 9, 9, 9), 5, 5):addChild(cc.Sprite:create("b.png")), n)',
  's:addChild(cc.Node:create():setScale(2):addChild(cc.Sprite:create("b.png")), n)',
  'for i = 1, 4 * n do s:addChild(cc.Sprite:create("a.png"):setPosition(i, 0):addChild(cc.Sprite:create("b.png"))) end',
  'for i, child in ipairs(s:getChildren()) do if i > n then child:removeFromParent() end end',
  's:setCascadeColorEnabled(true):setColor(cc.c3b(0, n + 9, 0))',
  'holder:setPositionX(0.3 - 50 * n)',
  'holder:setVisible(n > 0)',
  'scene:addChild(cc.Sprite:create("a.png"), -1)',
  'scene:addChild(cc.DrawNode:create():drawSolidRect(cc.p(0, 0), cc.p(9, 9), cc.c4f(1, 1, 1, 1)), -1, 7)',
  'scene:removeChildByTag(7)',
  'holder:setTexture(n > 4 and "a.png" or "b.png")',
  'holder:setBlendFunc(gl.ONE, n > 4 and gl.ONE or gl.ONE_MINUS_SRC_ALPHA)',
  'holder:setRotation(10 * n):setScale(1 + n / 16)',
  'holder:setCascadeOpacityEnabled(true):setOpacity(n + 99)',
  'if not tolua.isnull(frame) then frame:setRect(cc.rect(n % 4, 1, 4, 4)) end',
];

function expectSameTriangles(actual, expected) {
  const withoutPlaces = (triangles) =>
    triangles.map(({ corners, ...rest }) => ({ ...rest, attributes: corners.map(({ u, v, color }) => [u, v, color]) }));
  expect(withoutPlaces(actual)).toEqual(withoutPlaces(expected));
  const places = (triangles) => triangles.flatMap(({ corners }) => corners.flatMap(({ x, y }) => [x, y]));
  const wanted = places(expected);
  expect(places(actual).filter((length, i) => !(Math.abs(length - wanted[i]) < 1e-3))).toEqual([]);
}

async function twins() {
  const games = [await play(SCENE, IMAGES), await play(SCENE, IMAGES)];
  // The second is the reference.
  games[1].runtime.engine.renderer.cacheEnabled = false;
  for (const game of games) game.step();
  return (changes) => {
    for (const game of games) game.lua('restart()');
    const [cached, walked] = games;
    const draw = () => games.forEach((game) => game.runtime.engine.draw());
    draw();
    for (const [change, sprite, n, draws] of changes) {
      for (const game of games) game.lua(`local s, n = sprites[${sprite}], ${n} ${change}`);
      if (draws) draw();
    }
    expectSameTriangles(drawnTriangles(cached), drawnTriangles(walked));
    expect(cachesOf(walked)).toEqual(new Set());
  };
}

/** The classes of the caches that the scene's nodes are attached to. */
function cachesOf(game) {
  const subtree = (node) => [node, ...node.allChildren.flatMap(subtree)];
  const nodes = subtree(game.runtime.engine.director.runningScene);
  return new Set(nodes.flatMap(({ renderCache }) => renderCache?.constructor ?? []));
}

test('the switch decides whether a still frame visits sprites and writes vertices, and may be flipped at any time', async () => {
  const game = await play(`${SCENE} restart()`, IMAGES);
  const { renderer } = game.runtime.engine;
  const visits = vi.spyOn(Sprite.prototype, 'draw');
  const writes = vi.spyOn(VertexStore.prototype, 'setAttributes');
  onTestFinished(() => vi.restoreAllMocks());
  game.step();
  const picture = drawnTriangles(game);
  const stillFrame = (cacheEnabled) => {
    renderer.cacheEnabled = cacheEnabled;
    game.step(2);
    vi.clearAllMocks();
    expectSameTriangles(drawnTriangles(game), picture);
    return { caches: cachesOf(game), visits: visits.mock.calls.length, writes: writes.mock.calls.length };
  };
  // The parent of the sprites is itself a sprite, which no cache holds.
  const cached = { caches: new Set([SpriteCache, TreeCache]), visits: 1, writes: 0 };
  expect(stillFrame(true)).toEqual(cached);
  expect(stillFrame(false)).toEqual({ caches: new Set(), visits: SPRITES + 1, writes: SPRITES + 1 });
  expect(stillFrame(true)).toEqual(cached);
});

test('each change to a cached sprite shows in the next frame', async () => {
  const compare = await twins();
  for (const change of CHANGES) for (const sprite of [2, 3, 4, 6]) compare([[change, sprite, 3, false]]);
});

test('the caches draw what a plain walk would, whatever is done between frames', async () => {
  const compare = await twins();
  const sprite = fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: SPRITES }));
  const change = fc.tuple(fc.constantFrom(...CHANGES), sprite, fc.integer({ min: -3, max: 12 }), fc.boolean());
  fc.assert(fc.property(fc.array(change, { minLength: 5, maxLength: 25 }), compare), {
    seed: 1,
    numRuns: 150,
  });
});

test.each([3, 5])('the position of sprite %i reads back exactly, while it is cached and afterwards', async (sprite) => {
  const game = await play(`${SCENE} restart()`, IMAGES);
  game.step();
  game.lua(`s = sprites[${sprite}]:setPosition(1e9 + 0.1, -0.3)`);
  expect(game.get('{ s:getPosition() }')).toEqual([1e9 + 0.1, -0.3]);
  game.lua('s:removeFromParent()');
  game.step();
  game.lua('holder:removeAllChildren()');
  expect(game.get('{ s:getPosition() }')).toEqual([1e9 + 0.1, -0.3]);
});

test('children are counted, found and drawn in order through any adding and removing', async () => {
  const game = await play('', IMAGES);
  game.step();
  const step = fc.tuple(fc.constantFrom('add', 'add', 'remove', 'remove', 'reorder', 'draw'), fc.nat(99), fc.nat(2));
  const property = fc.property(fc.array(step, { minLength: 60, maxLength: 200 }), (steps) => {
    game.lua('scene:removeAllChildren() parent = cc.Sprite:create("a.png"):setPosition(4, 4) scene:addChild(parent)');
    let [model, lastTag] = [[], 0];
    for (const [kind, index, level] of steps) {
      const [z, chosen] = [level - 1, model[index % model.length]];
      if (kind === 'draw') game.step();
      else if (kind === 'add') {
        model.push({ tag: ++lastTag, z });
        game.lua(`parent:addChild(cc.Sprite:create("a.png"):setPosition(${lastTag + 4}, 4), ${z}, ${lastTag})`);
      } else if (chosen) {
        model = model.filter((each) => each !== chosen).concat(kind === 'reorder' ? { ...chosen, z } : []);
        const child = `parent:getChildByTag(${chosen.tag})`;
        game.lua(kind === 'reorder' ? `parent:reorderChild(${child}, ${z})` : `${child}:removeFromParent()`);
      }
    }
    const order = [{ tag: 0, z: -0.5 }, ...model].toSorted((a, b) => a.z - b.z).map(({ tag }) => tag);
    expect(drawnQuads(game).map(({ corners }) => corners[0].x)).toEqual(order);
    expect(game.get('parent:getChildrenCount()')).toBe(model.length);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('the memory of many sprites that have gone is given back', async () => {
  const game = await play('for i = 1, 5000 do scene:addChild(cc.Sprite:create("a.png")) end', IMAGES);
  game.step();
  const { director, renderer } = game.runtime.engine;
  const [store] = renderer.batch.stores;
  expect(store.capacity).toBeGreaterThanOrEqual(5000);
  game.lua('scene:removeAllChildren():addChild(cc.Sprite:create("a.png"))');
  game.step(600);
  expect(store.capacity).toBeLessThan(100);
  expect(director.runningScene.childList.caches).toBeUndefined();
  expect(drawnQuads(game).map(({ corners }) => corners[2])).toEqual([{ x: 4, y: 4, u: 1, v: 0, color: -1 }]);
});

test('characters that come and go leave no records behind', async () => {
  const game = await play(
    `scene:scheduleUpdateWithPriorityLua(function()
      for _ = 1, 10 do scene:addChild(cc.Node:create():addChild(cc.Sprite:create("a.png"):setPosition(9, 9))) end
      for i = 1, scene:getChildrenCount() - 100 do scene:getChildren()[1]:removeFromParent() end
    end, 0)`,
    IMAGES,
  );
  game.step(100);
  expect(game.runtime.stats().quads).toBe(100);
  expect(game.runtime.engine.director.runningScene.childList.caches.trees.nodes.length).toBeLessThan(600);
});

test('a script that takes a character apart while it is drawn leaves the rest of it whole', async () => {
  const game = await play(
    `${SCENE} restart()
    local hook, doomed = cc.GLNode:create(), cc.Sprite:create("a.png")
    hook:registerScriptDrawHandler(function() if armed then armed = doomed:removeFromParent() and false end end)
    sprites[2]:addChild(hook, -3):addChild(doomed, -2)`,
    IMAGES,
  );
  game.step();
  const { quads } = game.runtime.stats();
  game.lua('armed = true');
  for (const _ of ['as it goes', 'afterwards']) {
    game.step();
    expect(game.runtime.stats().quads).toBe(quads - 1);
  }
});
