import { expect, test } from 'vitest';
import { PAINTS } from '../../support/drawing.js';
import { play } from '../../support/game.js';

const CANVAS = `${PAINTS} rt = cc.RenderTexture:create(64, 32) scene:addChild(rt) `;

test('many visits share a draw call, and count in the next frame', async () => {
  const game = await play(`${CANVAS} rt:begin() for _ = 1, 50 do block(RED, 0, 0, 9, 9):visit() end rt:endToLua()`);
  game.step();
  expect(game.runtime.stats()).toMatchObject({ drawCalls: 2, quads: 51, nodes: 3 });
  game.step();
  expect(game.runtime.stats()).toMatchObject({ drawCalls: 1, quads: 1 });
});

test("a render texture's sprite outlives it", async () => {
  const game = await play(
    `${PAINTS} sprite = cc.RenderTexture:create(64, 32):getSprite() scene:addChild(sprite:removeFromParent())`,
  );
  game.step(2);
  expect(game.runtime.stats()).toMatchObject({ quads: 1, nodes: 2 });
  expect(game.get('sprite:getContentSize()')).toEqual({ width: 64, height: 32 });
});

test('headless, a saved picture is a file of the right size, which loads', async () => {
  const game =
    await play(`${CANVAS} rt:saveToFile("shots/a.png", true, function(self, path) print(self == rt, path) end)
    rt:saveToFile(cc.FileUtils:getInstance():getWritablePath() .. "b.jpg")
    cc.utils:captureScreen(print, "c.png")`);
  game.step(2);
  const sizeOf = (name) =>
    game.get(`cc.Sprite:create(cc.FileUtils:getInstance():getWritablePath() .. "${name}"):getContentSize()`);
  expect(['shots/a.png', 'b.jpg', 'c.png'].map(sizeOf)).toEqual([
    { width: 64, height: 32 },
    { width: 64, height: 32 },
    { width: 960, height: 640 },
  ]);
  expect(game.printed).toEqual(['true\t/.saves/shots/a.png', 'true\t/.saves/c.png']);
  expect(game.runtime.stats().handlers).toBe(0);
});

test('a picture cannot be saved outside the writable area', async () => {
  const game = await play(CANVAS);
  expect(game.get('rt:saveToFile("../res/a.png")')).toBe(false);
  expect(game.warnings).toEqual([expect.stringContaining('cannot save image "../res/a.png": only files under')]);
});

test.each([
  ['cc.RenderTexture:create(0, 9)', 'a render texture is from 1 to 8192 pixels a side, not 0x9'],
  ['cc.RenderTexture:create(9, 1e6)', 'a render texture is from 1 to 8192 pixels a side, not 9x1000000'],
  ['rt:endToLua()', 'this render texture has not begun'],
  ['rt:begin():begin()', 'this render texture has begun already'],
  [
    'rt:begin() cc.RenderTexture:create(9, 9):begin() rt:endToLua()',
    'what began after this render texture must end first',
  ],
  ['kmGLPopMatrix()', 'there is no matrix to pop'],
  ['director:pushMatrix(cc.MATRIX_STACK_TYPE.PROJECTION)', 'use 0 (MODELVIEW)'],
])('%s is refused with its cause, and leaves nothing behind', async (call, message) => {
  const game = await play(CANVAS);
  expect(() => game.lua(call)).toThrow(message);
  game.step(2);
  expect(game.runtime.stats()).toMatchObject({ nodes: 3, quads: 1 });
});

test('a begin with no end, and painting with nowhere to paint, each give one warning', async () => {
  const game = await play(`${CANVAS} for _ = 1, 2 do scene:visit() end rt:begin()`);
  game.step(3);
  expect(game.warnings).toEqual([
    expect.stringMatching(/visit shows nothing outside a draw handler/),
    "a render texture's begin() had no endToLua()",
  ]);
});

test("a draw handler gets its node's world matrix, until it is unregistered", async () => {
  const game = await play(`node = cc.GLNode:create():setPosition(30, 40):setScale(2) calls = 0
    scene:addChild(node:registerScriptDrawHandler(function(transform) matrix, calls = transform, calls + 1 end))`);
  game.step();
  expect(game.get('matrix').map((number) => number + 0)).toEqual([2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 30, 40, 0, 1]);
  game.lua('node:unregisterScriptDrawHandler()');
  game.step();
  expect([game.get('calls'), game.runtime.stats().handlers]).toEqual([1, 0]);
});

test('a draw handler that fails halfway leaves the rest of the frame as it was', async () => {
  const game = await play(`${CANVAS}
    scene:addChild(gl.glNodeCreate():registerScriptDrawHandler(function() kmGLPushMatrix() rt:begin() error("halfway") end))
    scene:addChild(block(RED, 500, 500, 9, 9))`);
  game.step();
  expect(game.takeErrors()).toEqual([expect.stringContaining('halfway')]);
  expect(game.runtime.stats().quads).toBe(2);
});

test('a draw handler may draw its own scene, or remove its own branch', async () => {
  const game = await play(`${CANVAS} branch = cc.Node:create() scene:addChild(branch)
    branch:addChild(gl.glNodeCreate():registerScriptDrawHandler(function()
      rt:begin() scene:visit() rt:endToLua()
      branch:removeFromParent()
    end)):addChild(block(RED, 0, 0, 9, 9))`);
  game.step(2);
  expect(game.runtime.stats()).toMatchObject({ nodes: 3, handlers: 0, quads: 1 });
});

test.each([
  'drawPoint(a)',
  'drawPoints({ a, b }, 2)',
  'drawLine(a, b)',
  'drawRect(a, b)',
  'drawPoly({ a, b, c }, 3, true)',
  'drawCircle(b, 9, 0, 12, true, 1, 2)',
  'drawQuadBezier(a, b, c, 9)',
  'drawCubicBezier(a, b, c, a, 9)',
  'drawCardinalSpline({ a, b, c }, 0.2, 9)',
  'drawCatmullRom({ a, b, c }, 9)',
  'drawSolidRect(a, b, ink)',
  'drawSolidPoly({ a, b, c }, 3, ink)',
  'drawSolidCircle(b, 9, 0, 12)',
])('DrawPrimitives.%s paints, and is placed by the matrix', async (call) => {
  const game = await play(`local a, b, c, ink = cc.p(5, 5), cc.p(40, 20), cc.p(10, 30), cc.c4f(1, 1, 1, 1) shift = 0
    scene:addChild(gl.glNodeCreate():registerScriptDrawHandler(function() kmGLTranslatef(shift, 0, 0) cc.DrawPrimitives.${call} end))`);
  game.step();
  expect(game.runtime.stats().drawCalls).toBe(1);
  game.lua('shift = -100');
  game.step();
  expect(game.runtime.stats().drawCalls).toBe(0);
});
