import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { expectPixels, loseAndRestoreContext, PAINTS } from '../support/drawing.js';
import { BLACK, BLUE, GREEN, png, readPng, RED, YELLOW } from '../support/files.js';

const { open } = useBrowser();

/** A texture of 100 by 100 whose lower left is at 50, 50 of the screen. */
const CANVAS = `${PAINTS} rt = cc.RenderTexture:create(100, 100):setPosition(100, 100) scene:addChild(rt)`;
const FLAG = { 'res/flag.png': png(20, 20, (_, y) => (y < 10 ? YELLOW : RED)) };

async function saved({ page }, name) {
  return Buffer.from(await page.evaluate((path) => [...window.runtime.engine.files.read(path)], `/.saves/${name}`));
}

test('what is visited stays in the texture, upright, until it is cleared', async () => {
  const game = await open(`${CANVAS}
    rt:beginWithClear(0, 0, 1, 1)
    local brush = block(RED, 0, 0, 20, 10)
    brush:visit()
    brush:setPosition(90, 90):setColor(GREEN):visit()
    rt:endToLua()`);
  await game.step(2);
  expectPixels(await game.look(), [
    [50, 50, RED],
    [69, 59, RED],
    [70, 60, BLUE],
    [149, 149, GREEN],
    [151, 145, BLACK],
  ]);
  await game.lua('rt:begin() block(GREEN, 40, 40, 20, 20):visit() rt:endToLua()');
  expectPixels(await game.look(), [
    [50, 50, RED],
    [100, 100, GREEN],
  ]);
  await game.lua('rt:clear(0, 0, 0, 0)');
  expectPixels(await game.look(), [[50, 50, BLACK]]);
});

test('a draw and a save wait, in order, for an image that has not arrived', async () => {
  const game = await open(
    `${CANVAS}
    rt:begin()
    local flag = cc.Sprite:create("flag.png"):setPosition(10, 10)
    flag:visit()
    flag:setPosition(50, 50):visit()
    block(GREEN, 0, 0, 5, 5):visit()
    rt:endToLua()
    rt:saveToFile("flag.png", true, function(_, path) print(path) end)
    director:getTextureCache():removeAllTextures()`,
    FLAG,
  );
  await game.step(2);
  expectPixels(await game.look(), [
    [52, 52, GREEN],
    [60, 55, RED],
    [60, 65, YELLOW],
    [100, 105, YELLOW],
  ]);
  expect(game.printed).toEqual(['/.saves/flag.png']);
  expect([
    ...readPng(await saved(game, 'flag.png'))
      .data.subarray(4 * (85 * 100 + 10))
      .subarray(0, 4),
  ]).toEqual([...YELLOW, 255]);
});

test('clipping, erasing and another render texture work inside one', async () => {
  const game = await open(`${CANVAS}
    scene:addChild(block(GREEN, 0, 0, 200, 200), -1)
    local inner = cc.RenderTexture:create(10, 10):setPosition(5, 95)
    rt:begin()
    cc.ClippingNode:create(disc(50, 50, 40)):addChild(block(RED, 0, 0, 100, 100)):visit()
    inner:begin() block(BLUE, 0, 0, 10, 5):visit() inner:endToLua()
    inner:visit()
    disc(50, 50, 10):setBlendFunc(gl.ZERO, gl.ONE_MINUS_SRC_ALPHA):visit()
    rt:endToLua()`);
  expectPixels(await game.look(), [
    [100, 70, RED],
    [60, 60, GREEN],
    [100, 100, GREEN],
    [55, 142, BLUE],
    [55, 147, GREEN],
  ]);
});

test('a scene can be drawn into a texture that it shows, fitted or through a window', async () => {
  const game = await open(`${CANVAS}
    scene:addChild(block(RED, 0, 0, 40, 40)):addChild(block(BLUE, 160, 160, 40, 40))
    scene:addChild(cc.Sprite:createWithTexture(rt:getSprite():getTexture()):setScale(0.1):setPosition(20, 180))
    rt:setKeepMatrix(true):begin() scene:visit() rt:endToLua()`);
  expectPixels(await game.look(), [
    [69, 69, RED],
    [71, 71, BLACK],
    [131, 131, BLUE],
  ]);
  await game.lua(`rt:setVirtualViewport(cc.p(100, 100), cc.rect(0, 0, 200, 200), cc.rect(0, 0, 200, 200))
    rt:beginWithClear(0, 1, 0, 1) scene:visit() rt:endToLua()`);
  expectPixels(await game.look(), [
    [108, 108, GREEN],
    [111, 111, BLUE],
  ]);
});

test('an automatic draw takes the children in each frame, after a clear if one is asked for', async () => {
  const game = await open(`${PAINTS} rt = cc.RenderTexture:create(200, 200):setAutoDraw(true)
    rt:getSprite():setAnchorPoint(0, 0)
    child = block(RED, 0, 0, 20, 20)
    scene:addChild(rt:addChild(child))`);
  await game.step();
  await game.lua('child:setPosition(50, 0)');
  expectPixels(await game.look(), [
    [10, 10, RED],
    [60, 10, RED],
  ]);
  await game.lua('rt:setClearColor(cc.c4f(0, 0, 1, 1)):setClearFlags(gl.COLOR_BUFFER_BIT)');
  expectPixels(await game.look(), [
    [10, 10, BLUE],
    [60, 10, RED],
  ]);
});

test('a saved PNG is upright with straight alpha, a JPEG is one, and the screen can be captured', async () => {
  const game = await open(`${CANVAS}
    rt:begin() block(cc.c4b(255, 0, 0, 128), 0, 90, 10, 10):visit() block(GREEN, 50, 0, 50, 50):visit() rt:endToLua()
    rt:saveToFile("a.png") rt:saveToFile("b.png", cc.IMAGE_FORMAT_PNG, false) rt:saveToFile("c.jpg")
    local image = rt:newImage()
    rt:begin() block(BLUE, 0, 90, 10, 10):visit() rt:endToLua()
    image:saveToFile(cc.FileUtils:getInstance():getWritablePath() .. "d.png", false)
    image:release()`);
  await game.step(2);
  const corner = async (name) => [...readPng(await saved(game, name)).data.subarray(0, 4)];
  expect(await corner('a.png')).toEqual([255, 0, 0, 128]);
  expect(await corner('d.png')).toEqual([255, 0, 0, 128]);
  expect(await corner('b.png')).toEqual([128, 0, 0, 255]);
  expect((await saved(game, 'c.jpg')).toString('hex', 0, 3)).toBe('ffd8ff');

  await game.lua('cc.utils:captureScreen(print, "screen.png")');
  const screen = await game.look();
  expect(game.printed.at(-1)).toBe('true\t/.saves/screen.png');
  expect(readPng(await saved(game, 'screen.png')).data.equals(screen.data)).toBe(true);
});

test('a lost context empties the texture, and the game is told so that it can draw it again', async () => {
  const game = await open(`${CANVAS}
    rt:beginWithClear(0, 0, 1, 1):endToLua()
    director:getEventDispatcher():addEventListenerWithFixedPriority(cc.EventListenerCustom:create("event_renderer_recreated", function()
      rt:begin() block(RED, 0, 0, 10, 10):visit() rt:endToLua()
    end), 1)`);
  expectPixels(await game.look(), [[55, 55, BLUE]]);
  await loseAndRestoreContext(game);
  expectPixels(await game.look(), [
    [55, 55, RED],
    [100, 100, BLACK],
  ]);
});
