import { expect, test } from 'vitest';
import { PAINTS } from '../../support/drawing.js';
import { play } from '../../support/game.js';

test('what a clip hides is not submitted', async () => {
  const game = await play(`${PAINTS}
    local list = cc.ClippingRectangleNode:create(cc.rect(0, 0, 100, 100))
    local masked = cc.ClippingNode:create(block(RED, 0, 0, 100, 100))
    for row = 0, 29 do
      list:addChild(block(RED, 0, 20 * row, 100, 20))
      masked:addChild(block(RED, 0, 20 * row, 100, 20))
    end
    list:addChild(cc.ClippingNode:create(disc(50, 300, 20)):addChild(block(RED, 0, 0, 100, 400)))
    scene:addChild(list):addChild(masked)`);
  game.step();
  expect(game.runtime.stats()).toMatchObject({ quads: 5 + 1 + 5, drawCalls: 3 });
});

test('a stencil goes on and off stage with its clipping node, and dies with it', async () => {
  const game = await play(`${PAINTS} stencil = cc.Node:create():registerScriptHandler(print)
    clip = cc.ClippingNode:create(stencil) scene:addChild(clip)`);
  game.step();
  expect(game.get('{ stencil:isRunning(), clip:getChildrenCount(), clip:getStencil() == stencil }')).toEqual([
    true,
    0,
    true,
  ]);
  game.lua('clip:removeFromParent()');
  expect(game.printed).toEqual(['enter', 'enterTransitionFinish', 'exitTransitionStart', 'exit']);
  expect(game.get('tolua.isnull(stencil)')).toBe(true);
});

test('a stencil that is also a child elsewhere keeps running when its clipping node goes', async () => {
  const game = await play(`${PAINTS} stencil = disc(50, 50, 20)
    clip = cc.ClippingNode:create(stencil) scene:addChild(stencil):addChild(clip)`);
  game.step();
  game.lua('clip:removeFromParent()');
  expect(game.get('stencil:isRunning()')).toBe(true);
});

test('a node cannot be clipped by an ancestor, and a stencil that becomes one does not hang the frame', async () => {
  const game = await play(
    `${PAINTS} clip = cc.ClippingNode:create():addChild(block(RED, 0, 0, 9, 9)) scene:addChild(clip)`,
  );
  expect(() => game.lua('clip:setStencil(scene)')).toThrow('a node cannot draw itself or one of its ancestors');
  game.lua(`local outer = block(RED, 0, 0, 9, 9)
    scene:addChild(outer:addChild(cc.ClippingNode:create(outer):addChild(block(RED, 0, 0, 9, 9))))`);
  game.step();
  expect(game.runtime.stats().quads).toBe(3);
});

test('past eight nested stencils the contents still draw, with one warning', async () => {
  const game = await play(`${PAINTS} local node = block(RED, 0, 0, 9, 9)
    for _ = 1, 9 do node = cc.ClippingNode:create(block(RED, 0, 0, 9, 9)):addChild(node) end
    scene:addChild(node)`);
  game.step(3);
  expect(game.runtime.stats().quads).toBe(8 + 1);
  expect(game.warnings).toEqual(['stencils nest at most 8 deep; those further in do not clip']);
});
