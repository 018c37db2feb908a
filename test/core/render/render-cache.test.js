import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Batcher } from '../../../core/render/batcher.ts';
import { DrawNode } from '../../../core/drawing/draw-node.ts';
import { Dirty } from '../../../core/scene/dirty.ts';
import { Node } from '../../../core/scene/node.ts';
import { Sprite } from '../../../core/scene/sprite.ts';
import { Label } from '../../../core/text/label.ts';
import { TileLayer } from '../../../core/tiles/tile-layer.ts';
import { Scale9Sprite } from '../../../core/ui/scale9-sprite.ts';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { drawnQuads, drawnTriangles } from '../../support/quads.js';
import { FILES, MAKERS } from './twins.js';

const IMAGES = { 'res/a.png': png(8, 8), 'res/b.png': png(16, 4) };

/** A list of 100 rows, of which 4 are in view, between a tile map and some text. */
const SCREEN = `${MAKERS}
  list, titles = ccui.ListView:create():setContentSize(200, 90):setScrollBarEnabled(false), {}
  for row = 1, 100 do
    local item = ccui.Layout:create():setContentSize(200, 24):setClippingEnabled(row > 2)
    titles[row] = label():setPosition(99, 12)
    item:addChild(button():setPosition(20, 12)):addChild(titles[row]):addChild(sprite():setPosition(150, 12))
    list:pushBackCustomItem(item:addChild(cc.DrawNode:create():drawLine(cc.p(0, 9), cc.p(9, 9), ink)))
  end
  scene:addChild(cc.TMXTiledMap:create("level.tmx")):addChild(list):addChild(label():setPosition(300, 300))`;

/** Gives a function that runs some Lua and a frame, and counts the nodes that drew and the times that vertices were written. */
function meter(game) {
  const draws = [Label, Scale9Sprite, Sprite, DrawNode].map(({ prototype }) => vi.spyOn(prototype, 'draw'));
  draws.push(vi.spyOn(TileLayer.prototype, 'drawGroup'));
  const writes = vi.spyOn(Batcher.prototype, 'add');
  onTestFinished(() => vi.restoreAllMocks());
  game.step(30);
  return (source = '') => {
    vi.clearAllMocks();
    game.lua(source);
    game.step();
    return { draws: draws.reduce((sum, { mock }) => sum + mock.calls.length, 0), writes: writes.mock.calls.length };
  };
}

test('a still screen draws no node and writes no vertex, unless the cache is off, and the switch may be flipped at any time', async () => {
  const game = await play(SCREEN, FILES);
  const frame = meter(game);
  const { renderer } = game.runtime.engine;
  const [picture, stats] = [drawnTriangles(game), { ...renderer.stats }];
  for (const cacheEnabled of [true, false, true]) {
    renderer.cacheEnabled = cacheEnabled;
    game.step(3);
    const { draws, writes } = frame();
    expect([draws > 0, writes > 0]).toEqual([!cacheEnabled, !cacheEnabled]);
    expect([drawnTriangles(game), renderer.stats]).toEqual([picture, stats]);
  }
});

test('a still frame repeats every draw call, however many there are', async () => {
  const clipped = 'cc.ClippingRectangleNode:create(cc.rect(0, 0, 4, 4)):addChild(cc.Sprite:create("a.png"))';
  const game = await play(`for i = 1, 200 do scene:addChild(${clipped}:setPosition(i, 9)) end`, IMAGES);
  game.step(5);
  expect(drawnQuads(game).map(({ call, corners }) => corners[0].x - call)).toEqual(
    Array.from({ length: 200 }, () => -3),
  );
});

test('a label that changes in a still screen is all that is drawn', async () => {
  const frame = meter(await play(SCREEN, FILES));
  expect(frame('titles[2]:setString("ba")')).toEqual({ draws: 1, writes: 2 });
  expect(frame('titles[3]:setOpacity(9)')).toEqual({ draws: 1, writes: 2 });
});

test('a list that scrolls draws only the rows in view', async () => {
  const frame = meter(await play(SCREEN.replace('row > 2', 'false'), FILES));
  const { draws } = frame('list:getInnerContainer():setPositionY(-1000)');
  // Those that were in view find that they no longer are.
  expect(draws).toBeLessThan(12 * 4);
  expect(frame('list:getInnerContainer():setPositionY(-1001)').draws).toBeLessThan(8 * 4);
});

test.each([
  ['overrides draw alone is drawn in every frame', Node, false, [1, 1, 1, 1]],
  ['overrides the draw of a sprite is drawn in every frame', Sprite, false, [1, 1, 1, 1]],
  ['also gives its bounds is drawn when it has changed and may be in view', Node, true, [0, 1, 1, 0]],
])('a subclass that %s', async (_, Base, givesBounds, expected) => {
  const game = await play();
  game.step();
  const { engine } = game.runtime;
  let draws = 0;
  class Gauge extends Base {
    draw(renderer, world) {
      draws++;
      renderer.rect(renderer.white.texture, 0, world, 0, 0, 9, 9, renderer.white.uv, -1);
    }
  }
  if (givesBounds) Object.defineProperty(Gauge.prototype, 'drawBounds', { value: { x: 0, y: 0, width: 9, height: 9 } });
  const gauge = new Gauge(engine);
  engine.director.runningScene.addChild(gauge);
  game.step(2);
  const changes = [() => {}, () => gauge.invalidate(Dirty.Appearance), () => (gauge.x = -99), () => (gauge.x = -199)];
  const counts = changes.map((change) => {
    draws = 0;
    change();
    game.step();
    return draws;
  });
  expect(counts).toEqual(expected);
});

test('a draw that throws leaves no stale picture behind', async () => {
  const game = await play('a, b = cc.Node:create(), cc.Sprite:create("a.png") scene:addChild(a):addChild(b)', IMAGES);
  game.step(3);
  const faulty = Object.assign(new Node(game.runtime.engine), { draw: () => expect.fail('faulty') });
  game.get('a').addChild(faulty);
  game.lua('b:setPosition(54, 54)');
  game.step();
  expect(game.takeErrors()).toHaveLength(1);
  faulty.removeFromParent();
  expect(drawnQuads(game).map(({ corners }) => corners[0].x)).toEqual([50]);
});

test('a position reads back exactly while the node is cached, and after it has died', async () => {
  const game = await play('s = cc.Sprite:create("a.png") scene:addChild(s)', IMAGES);
  game.step();
  const sprite = game.get('s:setPosition(1e9 + 0.1, -0.3)');
  expect([sprite.x, sprite.y]).toEqual([1e9 + 0.1, -0.3]);
  game.lua('s:removeFromParent() scene:addChild(cc.Sprite:create("a.png"))');
  game.step(2);
  expect([sprite.dead, sprite.x, sprite.y]).toEqual([true, 1e9 + 0.1, -0.3]);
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
  expect(director.runningScene.renderCache.nodes.length).toBeLessThan(100);
  expect(drawnQuads(game).map(({ corners }) => corners[2])).toEqual([{ x: 4, y: 4, u: 1, v: 0, color: -1 }]);
});

test('characters that come and go leave no rows behind', async () => {
  const game = await play(
    `scene:scheduleUpdateWithPriorityLua(function()
      for _ = 1, 10 do scene:addChild(cc.Node:create():addChild(cc.Sprite:create("a.png"):setPosition(9, 9))) end
      for i = 1, scene:getChildrenCount() - 100 do scene:getChildren()[1]:removeFromParent() end
    end, 0)`,
    IMAGES,
  );
  game.step(100);
  expect(game.runtime.stats().quads).toBe(100);
  expect(game.runtime.engine.director.runningScene.renderCache.nodes.length).toBeLessThan(600);
});

test('a script that takes a character apart while it is drawn leaves the rest of it whole', async () => {
  const game = await play(
    `local body = cc.Sprite:create("a.png"):addChild(cc.Sprite:create("b.png"))
    scene:addChild(body:setPosition(50, 50))
    local hook, doomed = cc.GLNode:create(), cc.Sprite:create("a.png")
    hook:registerScriptDrawHandler(function() if armed then armed = doomed:removeFromParent() and false end end)
    body:addChild(hook, -3):addChild(doomed, -2)`,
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
