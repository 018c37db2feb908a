import { expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

const IMAGES = Object.fromEntries(Array.from({ length: 17 }, (_, i) => [`res/${i}.png`, png(8, 8)]));
const ADD = `function add(image, x, y)
    local sprite = cc.Sprite:create(image .. ".png"):setPosition(x or 50, y or 50)
    scene:addChild(sprite)
    return sprite
  end `;

async function counts(main) {
  const game = await play(ADD + main, IMAGES);
  game.step();
  const { drawCalls, quads } = game.runtime.stats();
  return [drawCalls, quads];
}

test('10,000 sprites from one atlas take one draw call', async () => {
  const main =
    'for i = 1, 10000 do scene:addChild(cc.Sprite:create("0.png", cc.rect(i % 4, 0, 4, 4)):setPosition(i % 900, 9)) end';
  expect(await counts(main)).toEqual([1, 10_000]);
});

test('8 textures, interleaved, take one draw call', async () => {
  expect(await counts('for i = 1, 10000 do add(i % 8) end')).toEqual([1, 10_000]);
});

test('a seventeenth texture starts a second draw call', async () => {
  expect(await counts('for i = 0, 15 do add(i) end')).toEqual([1, 16]);
  expect(await counts('for i = 0, 16 do add(i) end')).toEqual([2, 17]);
});

test('plain colours batch with sprites, and a change of blend breaks the batch', async () => {
  const main = 'add(0) scene:addChild(cc.LayerColor:create(cc.c4b(9, 9, 9, 9))) add(1)';
  expect(await counts(main)).toEqual([1, 3]);
  expect(await counts(`${main}:setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE)) add(2)`)).toEqual([3, 4]);
});

test('global Z gathers what the tree would break apart', async () => {
  expect(await counts('for i = 1, 10 do add(0) add(1):setBlendFunc(gl.ONE, gl.ONE):setGlobalZOrder(1) end')).toEqual([
    2, 20,
  ]);
});

test.each([
  ['off each edge', 'add(0, -5, 50) add(0, 965, 50) add(0, 50, -5) add(0, 50, 645)'],
  ['hidden by a parent', 'add(0) scene:setVisible(false)'],
  ['moved off by a parent', 'add(0) scene:setPosition(-100, 0)'],
  ['scaled to nothing', 'add(0):setScale(0)'],
  ['at no number', 'add(0, 0 / 0, 50)'],
  ['in what NO_BORDER crops', 'director:getOpenGLView():setDesignResolutionSize(400, 400, 1) add(0, 50, 50)'],
])('sprites %s submit nothing', async (_, main) => {
  expect(await counts(main)).toEqual([0, 0]);
});

test.each([
  ['partly on screen', 'add(0, -3, 50)'],
  ['whose corner turns onto the screen', 'add(0, -5, 50):setRotation(45)'],
  ['whose parent is off screen', 'add(0, -500, 50):addChild(cc.Sprite:create("1.png"):setPosition(600, 0))'],
])('a sprite %s is drawn', async (_, main) => {
  expect(await counts(main)).toEqual([1, 1]);
});

test('each break of a batch has its reason', async () => {
  const game = await play(
    `${ADD} for i = 0, 16 do add(i) end
    add(0):setBlendFunc(gl.ONE, gl.ONE)
    scene:addChild(cc.ClippingRectangleNode:create(cc.rect(0, 0, 9, 9)):addChild(cc.Sprite:create("0.png")))
    add(0):setGLProgramState(cc.GLProgramState:getOrCreateWithGLProgramName("ShaderPositionTextureA8Color"))
    add(0)`,
    IMAGES,
  );
  const reasons = [];
  game.runtime.engine.renderer.onBreak = (reason) => reasons.push(reason);
  game.step();
  expect(reasons).toEqual([
    'more than 16 textures',
    'the blend changed',
    'a clipping rectangle began or ended',
    'a clipping rectangle began or ended',
    'the shader or its uniforms changed',
  ]);
  expect(game.runtime.stats().drawCalls).toBe(reasons.length + 1);
});
