import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { expectPixels, PAINTS } from '../support/drawing.js';
import { BLACK, BLUE, GREEN, png, RED, WHITE } from '../support/files.js';
import { play } from '../support/game.js';

const { open } = useBrowser();

test('a stencil shows what it covers, or when inverted the rest, and is not seen itself', async () => {
  const game = await open(`${PAINTS}
    clip = cc.ClippingNode:create(disc(100, 100, 50)):addChild(block(RED, 0, 0, 200, 120))
    scene:addChild(clip)`);
  expectPixels(await game.look(), [
    [100, 100, RED],
    [100, 52, RED],
    [60, 60, BLACK],
    [100, 140, BLACK],
  ]);
  await game.lua('clip:setInverted(true)');
  expectPixels(await game.look(), [
    [100, 100, BLACK],
    [60, 60, RED],
    [2, 2, RED],
  ]);
  await game.lua('clip:setStencil(nil)');
  expectPixels(await game.look(), [[100, 100, RED]]);
  await game.lua('clip:setInverted(false)');
  expectPixels(await game.look(), [
    [100, 100, BLACK],
    [2, 2, BLACK],
  ]);
});

test("an alpha threshold takes a stencil's shape from its image, whatever its opacity or shader", async () => {
  const thirds = png(90, 90, (x) => [255, 255, 255, [0, 100, 255][Math.floor(x / 30)]]);
  const game = await open(
    `${PAINTS}
    local stencil = cc.Sprite:create("thirds.png"):setAnchorPoint(0, 0):setOpacity(0)
    stencil:setGLProgram(cc.GLProgramCache:getInstance():getGLProgram("ShaderPositionColor"))
    clip = cc.ClippingNode:create(stencil):addChild(block(RED, 0, 0, 200, 200))
    scene:addChild(clip)`,
    { 'res/thirds.png': thirds },
  );
  for (const [threshold, colors] of [
    [1, [RED, RED, RED]],
    [0, [BLACK, RED, RED]],
    [0.5, [BLACK, BLACK, RED]],
  ]) {
    await game.lua(`clip:setAlphaThreshold(${Number(threshold)})`);
    const { at } = await game.look();
    expect([15, 45, 75, 105].map((x) => at(x, 40))).toEqual([...colors, BLACK]);
  }
});

test('a round avatar in a list in a clipped panel shows only the intersection, and later siblings are untouched', async () => {
  const main = `${PAINTS}
    local avatar = cc.ClippingNode:create(disc(100, 100, 60)):addChild(block(RED, 0, 0, 200, 200))
    local list = cc.ClippingRectangleNode:create(cc.rect(0, 0, 200, 130))
    list:addChild(avatar):addChild(block(GREEN, 0, 45, 200, 5))
    local panel = cc.ClippingNode:create(block(RED, 0, 0, 130, 200))
    panel:addChild(list):addChild(block(BLUE, 0, 140, 200, 5))
    scene:addChild(panel):addChild(block(cc.c4b(255, 255, 255, 255), 0, 150, 200, 5))`;
  const game = await open(main);
  const { at } = await game.look();
  const expected = (x, y) => {
    if (y >= 150 && y < 155) return WHITE;
    if (x >= 130) return BLACK;
    if (y >= 140 && y < 145) return BLUE;
    if (y >= 45 && y < 50) return GREEN;
    return y < 130 && Math.hypot(x - 99.5, y - 99.5) < 60 ? RED : BLACK;
  };
  const wrong = [];
  for (let y = 0; y < 200; y++) {
    for (let x = 0; x < 200; x++) {
      const onRim = Math.abs(Math.hypot(x - 99.5, y - 99.5) - 60) < 0.5;
      if (!onRim && String(at(x, y)) !== String(expected(x, y))) wrong.push([x, y]);
    }
  }
  expect(wrong).toEqual([]);

  const headless = await play(main, { 'config.json': '{"width": 200, "height": 200}' });
  headless.step();
  expect(await game.step()).toEqual(headless.runtime.stats());
});

test('one stencil leaves nothing for the next, and inverted stencils nest', async () => {
  const game = await open(`${PAINTS}
    scene:addChild(cc.ClippingNode:create(disc(50, 50, 40)):addChild(block(RED, 0, 0, 200, 200)))
    local hole = cc.ClippingNode:create(disc(150, 150, 15)):setInverted(true):addChild(block(BLUE, 0, 0, 200, 200))
    scene:addChild(cc.ClippingNode:create(cc.Node:create():addChild(disc(150, 150, 40)):addChild(disc(5, 5, 2))):addChild(hole))`);
  expectPixels(await game.look(), [
    [50, 50, RED],
    [150, 150, BLACK],
    [150, 120, BLUE],
    [100, 100, BLACK],
  ]);
});

test('a stencil may itself be clipped', async () => {
  const game = await open(`${PAINTS}
    local lens = cc.ClippingNode:create(disc(80, 100, 50)):addChild(disc(120, 100, 50))
    scene:addChild(cc.ClippingNode:create(lens):addChild(block(RED, 0, 0, 200, 200)))`);
  expectPixels(await game.look(), [
    [100, 100, RED],
    [50, 100, BLACK],
    [150, 100, BLACK],
  ]);
});

test('a clipping rectangle turns, scales and mirrors with its node, and can be switched off', async () => {
  const game = await open(`${PAINTS}
    clip = cc.ClippingRectangleNode:create(cc.rect(-40, -40, 80, 80)):setPosition(100, 100)
    scene:addChild(clip:addChild(block(RED, -100, -100, 200, 200)))`);
  expectPixels(await game.look(), [
    [60, 60, RED],
    [139, 139, RED],
    [59, 100, BLACK],
    [140, 100, BLACK],
  ]);
  await game.lua('clip:setRotation(45)');
  expectPixels(await game.look(), [
    [62, 62, BLACK],
    [150, 100, RED],
  ]);
  await game.lua('clip:setRotation(90):setScale(-2, 0.5)');
  expectPixels(await game.look(), [
    [100, 175, RED],
    [125, 100, BLACK],
  ]);
  await game.lua('clip:setClippingEnabled(false)');
  expectPixels(await game.look(), [[125, 100, RED]]);
});

test('a clipping rectangle follows the design size on a dense, letterboxed screen', async () => {
  const game = await open(
    `${PAINTS} director:getOpenGLView():setDesignResolutionSize(100, 50, cc.ResolutionPolicy.SHOW_ALL)
    scene:addChild(cc.ClippingRectangleNode:create(cc.rect(10, 10, 20, 99)):addChild(block(RED, 0, 0, 99, 99)))`,
    {},
    { context: { deviceScaleFactor: 2 } },
  );
  expectPixels(await game.look(), [
    [40, 140, RED],
    [119, 299, RED],
    [39, 140, BLACK],
    [40, 139, BLACK],
    [120, 299, BLACK],
    [119, 300, BLACK],
  ]);
});

test('a clip reaches only the nodes that share its global Z', async () => {
  const game = await open(`${PAINTS}
    red, green = block(RED, 0, 0, 200, 50), block(GREEN, 0, 50, 200, 50)
    clip = cc.ClippingNode:create(block(RED, 0, 0, 100, 200)):addChild(red):addChild(green)
    scene:addChild(clip)`);
  for (const [chunk, outside] of Object.entries({
    'green:setGlobalZOrder(1)': [BLACK, GREEN],
    'green:setGlobalZOrder(-1)': [BLACK, GREEN],
    'clip:setGlobalZOrder(2) green:setGlobalZOrder(2)': [RED, BLACK],
  })) {
    await game.lua(chunk);
    const { at } = await game.look();
    expect([at(50, 25), at(50, 75), at(150, 25), at(150, 75)], chunk).toEqual([RED, GREEN, ...outside]);
  }
});
