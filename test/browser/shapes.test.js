import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { expectPixels, PAINTS } from '../support/drawing.js';
import { BLACK, BLUE, GREEN, png, RED, YELLOW } from '../support/files.js';

const { open } = useBrowser();

const DRAW = `${PAINTS} p, red, green, blue = cc.p, cc.c4f(1, 0, 0, 1), cc.c4f(0, 1, 0, 1), cc.c4f(0, 0, 1, 1)
  draw = cc.DrawNode:create() scene:addChild(draw)`;

test('DrawNode fills concave polygons, and borders reach their width to each side', async () => {
  const game = await open(`${DRAW}
    local cup = { p(20, 20), p(180, 20), p(180, 180), p(140, 180), p(140, 60), p(60, 60), p(60, 180), p(20, 180) }
    draw:drawPolygon(cup, #cup, red, 4, blue)`);
  expectPixels(await game.look(), [
    [40, 150, RED],
    [100, 40, RED],
    [100, 100, BLACK],
    [70, 70, BLACK],
    [16, 100, BLUE],
    [23, 100, BLUE],
    [15, 100, BLACK],
    [24, 100, RED],
    [16, 16, BLUE],
  ]);
});

test('dots and segments are round and smooth, and blend once where they are translucent', async () => {
  const game = await open(`${DRAW}
    draw:drawDot(p(50, 150), 30.5, red):drawSegment(p(40, 50), p(160, 50), 20, cc.c4f(0, 1, 0, 0.5))
    draw:drawSolidCircle(p(150, 150), 20, 0, 64, 2, 1, blue):drawTriangle(p(0, 80), p(30, 80), p(0, 110), blue)`);
  const picture = await game.look();
  const half = [0, 128, 0];
  expectPixels(picture, [
    [50, 150, RED],
    [75, 175, BLACK],
    [40, 50, half],
    [100, 68, half],
    [177, 50, half],
    [177, 67, BLACK],
    [186, 150, BLUE],
    [150, 172, BLACK],
    [5, 85, BLUE],
    [25, 105, BLACK],
  ]);
  expect(Math.abs(picture.at(80, 150)[0] - 128)).toBeLessThan(32);
});

test('lines and points keep their width under scale, lie over fills, and fade with the node', async () => {
  const game = await open(`${DRAW}
    draw:setScale(4):setLineWidth(4):drawRect(p(10, 10), p(40, 40), green):drawPoint(p(25, 25), 6, blue)
    draw:drawSolidRect(p(0, 0), p(30, 30), red)`);
  expectPixels(await game.look(), [
    [37, 80, RED],
    [38, 80, GREEN],
    [41, 80, GREEN],
    [42, 80, RED],
    [161, 161, GREEN],
    [102, 102, BLUE],
    [103, 102, RED],
    [140, 140, BLACK],
  ]);
  await game.lua('draw:setOpacity(128)');
  expectPixels(await game.look(), [[10, 10, [128, 0, 0]]]);
  await game.lua('draw:clear()');
  expectPixels(await game.look(), [
    [10, 10, BLACK],
    [161, 161, BLACK],
  ]);
});

test('curves pass where their formulas say', async () => {
  const game = await open(`${DRAW} draw:setLineWidth(4)
    draw:drawQuadBezier(p(0, 0), p(50, 80), p(100, 0), 40, red)
    draw:drawCubicBezier(p(100, 0), p(100, 80), p(200, 80), p(200, 0), 40, green)
    draw:drawCardinalSpline({ p(0, 100), p(40, 180), p(80, 180), p(120, 100) }, 0, 80, blue)
    draw:drawCircle(p(160, 150), 30, math.pi / 2, 40, true, red)`);
  expectPixels(await game.look(), [
    [50, 40, RED],
    [50, 20, BLACK],
    [150, 60, GREEN],
    [40, 180, BLUE],
    [60, 190, BLUE],
    [190, 150, RED],
    [160, 165, RED],
    [160, 135, BLACK],
  ]);
});

test('a gradient runs along its vector, and mixes colour and opacity apart', async () => {
  const game = await open(`${PAINTS} layer = cc.LayerGradient:create(RED, BLUE) scene:addChild(layer)`);
  expectPixels(await game.look(), [
    [5, 199, RED],
    [5, 100, [128, 0, 127]],
    [195, 0, BLUE],
  ]);
  await game.lua('layer:setVector(cc.p(1, 0)):setEndOpacity(0)');
  expectPixels(await game.look(), [
    [0, 9, RED],
    [100, 9, [64, 0, 64]],
    [199, 9, BLACK],
  ]);
  await game.lua('layer:setEndOpacity(255):setCompressedInterpolation(false)');
  expectPixels(await game.look(), [[0, 9, [217, 0, 38]]]);
});

test('a draw handler paints primitives and textures in its turn, in the space of the matrix that it loads', async () => {
  const game = await open(
    `${DRAW}
    local texture, paint = director:getTextureCache():addImage("flag.png"), cc.DrawPrimitives
    local node = gl.glNodeCreate():setPosition(100, 100)
    node:registerScriptDrawHandler(function(transform)
      paint.drawSolidRect(p(0, 0), p(20, 20), red)
      director:pushMatrix(cc.MATRIX_STACK_TYPE.MODELVIEW)
      director:loadMatrix(cc.MATRIX_STACK_TYPE.MODELVIEW, transform)
      texture:drawAtPoint(p(0, 0))
      texture:drawInRect(cc.rect(30, 0, 60, 80))
      gl.lineWidth(6)
      paint.drawColor4B(0, 0, 255, 255)
      paint.drawLine(p(-100, -20), p(100, -20))
      director:popMatrix(cc.MATRIX_STACK_TYPE.MODELVIEW)
      paint.setPointSize(10)
      paint.drawPoint(p(50, 10))
      paint.drawSolidCircle(p(40, 150), 20, 0, 30)
    end)
    scene:addChild(node):addChild(block(GREEN, 0, 0, 10, 10))`,
    { 'res/flag.png': png(20, 20, (_, y) => (y < 10 ? YELLOW : RED)) },
  );
  expectPixels(await game.look(), [
    [5, 5, GREEN],
    [15, 15, RED],
    [110, 115, YELLOW],
    [110, 105, RED],
    [125, 105, BLACK],
    [185, 175, YELLOW],
    [10, 82, BLUE],
    [10, 83, BLACK],
    [54, 14, BLUE],
    [40, 165, BLUE],
  ]);
});

test("a batch node's blend and program serve its sprites", async () => {
  const game = await open(
    `${PAINTS} batch = cc.SpriteBatchNode:create("red.png"):setBlendFunc(gl.ONE, gl.ONE)
    batch:addChild(cc.Sprite:createWithTexture(batch:getTexture()):setPosition(50, 50))
    scene:addChild(block(GREEN, 0, 0, 50, 100)):addChild(batch)`,
    { 'res/red.png': png(40, 40, RED) },
  );
  expectPixels(await game.look(), [
    [40, 50, YELLOW],
    [60, 50, RED],
  ]);
  await game.lua('batch:setGLProgramState(cc.GLProgramState:getOrCreateWithGLProgramName("ShaderUIGrayScale"))');
  expectPixels(await game.look(), [[60, 50, [54, 54, 54]]]);
});

test('a cached parent shows each change to a few of its sprites, and to the draws before it', async () => {
  const game = await open(`${PAINTS} sprites = {}
    for i = 0, 2499 do
      sprites[i] = cc.Sprite:create():setContentSize(4, 4):setColor(cc.c3b(255, 0, 0))
      scene:addChild(sprites[i]:setPosition(2 + i % 50 * 4, 2 + math.floor(i / 50) * 4))
    end`);
  const expectRow = async (...colours) =>
    expectPixels(
      await game.look(),
      colours.map((colour, i) => [2 + 4 * i, 102, colour]),
    );
  await expectRow(RED, RED, RED);
  await game.lua('sprites[1251]:setColor(cc.c3b(0, 255, 0))');
  await expectRow(RED, GREEN, RED);
  await game.lua('sprites[1250]:setVisible(false)');
  await expectRow(BLACK, GREEN, RED);
  await game.lua('sprites[0]:setBlendFunc(gl.ONE, gl.ONE) sprites[1252]:setColor(cc.c3b(0, 0, 255))');
  await expectRow(BLACK, GREEN, BLUE);
  await game.lua('sprites[0]:removeFromParent() sprites[1250]:setVisible(true)');
  await expectRow(RED, GREEN, BLUE);
});
