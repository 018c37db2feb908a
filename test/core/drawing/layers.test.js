import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

const LAYERS = `a, b, c = cc.Layer:create():setName("a"), cc.Layer:create():setName("b"), cc.Layer:create():setName("c")
  layers = cc.LayerMultiplex:create(a, b):addLayer(c) scene:addChild(layers)
  function shown() assert(layers:getChildrenCount() == 1) return layers:getChildren()[1]:getName() end`;

test('a multiplex shows one layer at a time, and keeps the others alive until it dies', async () => {
  const game = await play(LAYERS);
  game.step(2);
  expect(game.get('{ shown(), layers:switchTo(2) and shown(), layers:switchTo(0) and shown() }')).toEqual([
    'a',
    'c',
    'a',
  ]);
  game.lua('layers:removeFromParent()');
  expect(game.runtime.stats().nodes).toBe(1);
});

test('a released or absent layer cannot be shown, and the one on show stays', async () => {
  const game = await play(LAYERS);
  game.step();
  game.lua('layers:switchToAndReleaseMe(1)');
  expect(game.get('tolua.isnull(a)')).toBe(true);
  expect(() => game.lua('layers:switchTo(0)')).toThrow('cannot switch to layer 0: it has been released');
  expect(() => game.lua('layers:switchTo(3)')).toThrow('cannot switch to layer 3: there are 3, counted from 0');
  expect(game.get('shown()')).toBe('b');
});

test("a gradient keeps its colours' opacities apart from the node's own", async () => {
  const game = await play('layer = cc.LayerGradient:create(cc.c4b(1, 2, 3, 4), cc.c4b(5, 6, 7, 8))');
  expect(
    game.get(
      '{ layer:getOpacity(), layer:getStartOpacity(), layer:getEndOpacity(), layer:getEndColor(), layer:getVector() }',
    ),
  ).toEqual([255, 4, 8, { r: 5, g: 6, b: 7 }, { x: 0, y: -1 }]);
});
