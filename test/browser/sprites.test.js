import { describe, expect, test } from 'vitest';
import { expectColor, useBrowser } from '../support/browser.js';
import { BLACK, BLUE, GREEN, png, RED, WHITE, YELLOW } from '../support/files.js';
import { play } from '../support/game.js';

const { open } = useBrowser();

/** Red and green above, blue and yellow below. */
const quarters = (x, y) => (y < 20 ? (x < 20 ? RED : GREEN) : x < 20 ? BLUE : YELLOW);
const FILES = {
  'res/red.png': png(40, 40, RED),
  'res/green.png': png(40, 40, GREEN),
  'res/blue.png': png(40, 40, BLUE),
  'res/half.png': png(40, 40, [...WHITE, 128]),
  'res/quarters.png': png(40, 40, quarters),
};
const ADD = `function add(name, parent, z)
    local sprite = cc.Sprite:create(name .. ".png"):setPosition(parent and cc.p(20, 20) or cc.p(100, 100))
    ;(parent or scene):addChild(sprite, z or 0)
    return sprite
  end `;

/** What the centre shows after each chunk, on a cleared scene. */
async function centres(...chunks) {
  const game = await open(ADD, FILES);
  const seen = [];
  for (const chunk of chunks) {
    await game.lua(`scene:removeAllChildren() ${chunk}`);
    seen.push((await game.look()).at(100, 100));
  }
  return seen;
}

const cornersAround = (frame, x, y) => [
  frame.at(x - 10, y + 10),
  frame.at(x + 10, y + 10),
  frame.at(x - 10, y - 10),
  frame.at(x + 10, y - 10),
];

test('order is by global Z, then local Z, then arrival, with negative children behind their parent', async () => {
  expect(
    await centres(
      'add("red") add("green")',
      'add("red", nil, 1) add("green")',
      'add("green", add("red"))',
      'add("green", add("red"), -1)',
      'add("blue", add("red"), -1):setGlobalZOrder(1) add("green", nil, 9)',
      'add("red") add("green"):setGlobalZOrder(-1)',
      'local red = add("red") add("green") scene:reorderChild(red, 0)',
    ),
  ).toEqual([GREEN, RED, GREEN, RED, BLUE, RED, RED]);
});

test('opacity, tint and blend functions mix as they do in Cocos', async () => {
  const cases = [
    ['add("blue") add("red"):setOpacity(128)', [128, 0, 127]],
    ['add("blue") add("half")', [128, 128, 255]],
    ['add("half"):setColor(cc.c3b(255, 0, 0)):setOpacity(128)', [64, 0, 0]],
    ['add("blue") add("red"):setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE))', [255, 0, 255]],
    ['add("half") add("green"):setBlendFunc(gl.DST_COLOR, gl.ZERO)', [0, 128, 0]],
    ['add("blue") scene:addChild(cc.LayerColor:create(cc.c4b(0, 255, 0, 64)))', [0, 64, 191]],
    ['add("green", add("red"):setCascadeOpacityEnabled(true):setOpacity(0))', BLACK],
  ];
  const seen = await centres(...cases.map(([chunk]) => chunk));
  cases.forEach(([, color], i) => expectColor(seen[i], color));
});

test.each([
  ['', 100, 100, [RED, GREEN, BLUE, YELLOW]],
  [':setAnchorPoint(0, 0)', 120, 120, [RED, GREEN, BLUE, YELLOW]],
  [':setAnchorPoint(1, 0):setRotation(90)', 120, 120, [BLUE, RED, YELLOW, GREEN]],
  [':setAnchorPoint(0, 1):setFlippedX(true)', 120, 80, [GREEN, RED, YELLOW, BLUE]],
  [':setAnchorPoint(0, 1):setScaleX(-1)', 80, 80, [GREEN, RED, YELLOW, BLUE]],
  [':setFlippedY(true)', 100, 100, [BLUE, YELLOW, RED, GREEN]],
])('a sprite%s lies around %i, %i', async (change, x, y, corners) => {
  const frame = await (await open(`${ADD} add("quarters")${change}`, FILES)).look();
  expect(cornersAround(frame, x, y)).toEqual(corners);
  expect([frame.at(x - 21, y), frame.at(x + 20, y), frame.at(x, y - 21), frame.at(x, y + 20)]).toEqual([
    BLACK,
    BLACK,
    BLACK,
    BLACK,
  ]);
});

test('a rotated, trimmed frame stands upright in its untrimmed box, also when flipped', async () => {
  // The picture is 40x20, red on the left and green on the right, and is stored turned a quarter clockwise.
  const sheet = png(32, 48, (x, y) => (x < 4 || x >= 24 || y < 4 || y >= 44 ? WHITE : y < 24 ? RED : GREEN));
  const game = await open(
    `local texture = director:getTextureCache():addImage("sheet.png")
    sprite = cc.Sprite:createWithSpriteFrame(cc.SpriteFrame:createWithTexture(texture, cc.rect(4, 4, 40, 20), true, cc.p(20, 10), cc.size(100, 60)))
    scene:addChild(sprite:setPosition(100, 100))`,
    { 'res/sheet.png': sheet },
  );
  const row = (frame) => [85, 95, 101, 118, 122, 138, 142].map((x) => frame.at(x, 110));
  expect(await game.get('sprite:getContentSize()')).toEqual({ width: 100, height: 60 });
  const upright = await game.look();
  expect(row(upright)).toEqual([BLACK, BLACK, RED, RED, GREEN, GREEN, BLACK]);
  expect([upright.at(110, 98), upright.at(110, 121)]).toEqual([BLACK, BLACK]);
  await game.lua('sprite:setFlippedX(true)');
  const flipped = await game.look();
  expect([58, 62, 98, 102].map((x) => flipped.at(x, 110))).toEqual([BLACK, GREEN, RED, BLACK]);
});

test('each of many textures shows its own pixels, with the counts of a headless run', async () => {
  const shade = (i) => [10 * i, 255 - 10 * i, 50];
  const files = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`res/${i}.png`, png(10, 10, shade(i))]));
  const main = 'for i = 0, 24 do scene:addChild(cc.Sprite:create(i % 20 .. ".png"):setPosition(5 + 10 * i, 5)) end';
  const game = await open(main, files);
  const frame = await game.look();
  for (let i = 0; i < 20; i++) expect(frame.at(5 + 10 * i, 5)).toEqual(shade(i));
  const headless = await play(main, { ...files, 'config.json': '{"width": 200, "height": 200}' });
  headless.step();
  expect(await game.step()).toEqual(headless.runtime.stats());
  expect(headless.runtime.stats()).toMatchObject({ drawCalls: 2, quads: 20 });
});

test('the game goes on through a lost context, and draws again when it is restored', async () => {
  const game = await open(`${ADD} add("quarters")`, FILES);
  await game.look();
  const toggle = (method, event) =>
    game.page.evaluate(
      ([name, type]) => {
        const canvas = document.querySelector('canvas');
        window.loser ??= canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        const done = new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
        window.loser[name]();
        window.runtime.step();
        return done;
      },
      [method, event],
    );
  await toggle('loseContext', 'webglcontextlost');
  await game.lua('add("green"):setPosition(30, 30)');
  expect((await game.step(2)).quads).toBe(2);
  await toggle('restoreContext', 'webglcontextrestored');
  const frame = await game.look();
  expect([...cornersAround(frame, 100, 100), frame.at(30, 30)]).toEqual([RED, GREEN, BLUE, YELLOW, GREEN]);
});

describe('the canvas', () => {
  const FILL = `director:getOpenGLView():setDesignResolutionSize(50, 50, cc.ResolutionPolicy.SHOW_ALL)
    scene:addChild(cc.LayerColor:create(cc.c4b(255, 0, 0, 255), 500, 500):setPosition(-100, -100))
    director:getEventDispatcher():addCustomEventListener("glview_window_resized", function()
      print(director:getOpenGLView():getFrameSize().width)
    end)`;

  test('has device pixels on a dense screen, and follows a resize', async () => {
    const game = await open(FILL, {}, { context: { deviceScaleFactor: 2 } });
    expect(await game.look()).toMatchObject({ width: 400, height: 400 });
    await game.page.setViewportSize({ width: 300, height: 100 });
    const frame = await game.look();
    expect([frame.width, frame.height, game.printed]).toEqual([600, 200, ['300']]);
    expect([199, 200, 399, 400].map((x) => frame.at(x, 100))).toEqual([BLACK, RED, RED, BLACK]);
  });

  test('that no style sizes keeps its size on a dense screen', async () => {
    const game = await open('', {}, { context: { deviceScaleFactor: 2 } });
    const sizes = await game.page.evaluate(async () => {
      document.querySelector('style').remove();
      const canvas = Object.assign(document.body.appendChild(document.createElement('canvas')), {
        width: 120,
        height: 80,
      });
      const runtime = await window.api.createRuntime({ project: { 'src/main.lua': '' }, canvas });
      for (let frame = 0; frame < 3; frame++) runtime.step();
      return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
    });
    expect(sizes).toEqual([120, 80, 240, 160]);
  });
});

test('a centre rectangle stretches, and the corners around it keep their size', async () => {
  const framed = (x, y) => (Math.min(x, y, 29 - x, 29 - y) >= 10 ? BLUE : x < 10 && y < 10 ? RED : GREEN);
  const game = await open(`${ADD} add("framed"):setCenterRect(cc.rect(10, 10, 10, 10)):setContentSize(100, 60)`, {
    'res/framed.png': png(30, 30, framed),
  });
  const frame = await game.look();
  const row = (y) => [48, 58, 66, 134, 142, 152].map((x) => frame.at(x, y));
  expect(row(122)).toEqual([BLACK, RED, GREEN, GREEN, GREEN, BLACK]);
  expect(row(116)).toEqual([BLACK, GREEN, BLUE, BLUE, GREEN, BLACK]);
});

test("a texture that is made from an image shows the image's pixels", async () => {
  const game = await open(
    `local image, texture = cc.Image:new(), cc.Texture2D:new()
    image:initWithImageFile("quarters.png")
    texture:initWithImage(image)
    scene:addChild(cc.Sprite:createWithTexture(texture):setPosition(100, 100))`,
    FILES,
  );
  expect(cornersAround(await game.look(), 100, 100)).toEqual([RED, GREEN, BLUE, YELLOW]);
});

test("a colour layer's opacity does not dim it under a source factor of one", async () => {
  const layer = (src) =>
    `scene:addChild(cc.LayerColor:create(cc.c4b(200, 0, 0, 51)):setBlendFunc({ src = ${src}, dst = gl.ONE }))`;
  expect(await centres(layer('gl.ONE'), layer('gl.SRC_ALPHA'))).toEqual([
    [200, 0, 0],
    [40, 0, 0],
  ]);
});
