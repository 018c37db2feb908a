import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { packAtlases } from '../../cli/atlas/pack.ts';
import { atlas, CACHES, ccz, CLEAR, jpeg, pvr2, pvr3, quadrants, tiff, WEBPS } from '../support/assets.js';
import { expectColor, useBrowser } from '../support/browser.js';
import { BLACK, BLUE, folder, GREEN, png, readPng, RED, writeFiles, YELLOW } from '../support/files.js';
import { STAGE } from '../support/game.js';

const { open, newPage, serve } = useBrowser();

/** The largest difference between two pictures on any channel. */
const difference = (a, b) => a.data.reduce((most, channel, i) => Math.max(most, Math.abs(channel - b.data[i])), 0);
const litPixels = ({ data }) => data.filter((channel, i) => i % 4 === 2 && channel > 0).length;
const corners = (picture, x, y, reach) =>
  [
    [-1, 1],
    [1, 1],
    [-1, -1],
    [1, -1],
  ].map(([dx, dy]) => picture.at(x + reach * dx, y + reach * dy));

/** A JPEG whose metadata asks for a half turn. */
function turnedJpeg(paint) {
  const exif = Buffer.from(
    'ffe1002245786966' + '00004d4d002a00000008' + '0001011200030000000100030000' + '00000000',
    'hex',
  );
  const bytes = jpeg(32, 32, paint);
  return Buffer.concat([bytes.subarray(0, 2), exif, bytes.subarray(2)]);
}

test('every format draws upright, with its colours and its alpha', async () => {
  const paint = quadrants(32, 32);
  const opaque = [
    png(32, 32, paint),
    turnedJpeg(paint),
    pvr2(32, 32, paint, 'rgb565'),
    ccz(pvr2(32, 32, paint, 'rgba5551')),
    gzipSync(pvr3(32, 32, paint, 'rgba4444')),
    tiff(32, 32, paint),
  ];
  const half = () => [255, 0, 0, 128];
  const faint = [
    png(6, 4, half),
    WEBPS.lossless,
    pvr2(6, 4, half),
    pvr3(6, 4, () => [128, 0, 0, 128], 'rgba8888', 2),
    tiff(6, 4, half),
  ];
  const images = [...opaque, ...faint, WEBPS.lossy, WEBPS.extended];
  const game = await open(
    `for i = 0, ${images.length - 1} do scene:addChild(cc.Sprite:create(i .. ".png"):setPosition(20 + 40 * i, 20)) end`,
    Object.fromEntries(images.map((bytes, i) => [`res/${i}.png`, bytes])),
    { width: 540, height: 40 },
  );
  const picture = await game.look();
  images.forEach((image, i) => {
    const x = 20 + 40 * i;
    if (opaque.includes(image)) expectColor(corners(picture, x, 20, 8).flat(), [RED, GREEN, BLUE, YELLOW].flat(), 6);
    else expectColor(picture.at(x, 20), faint.includes(image) ? [128, 0, 0] : RED, 3);
  });
  expect(game.warnings).toEqual([]);
});

// A picture of 40x30 in which no two pixels match, with uneven transparent margins around 28x20 of it.
const art = (x, y) => (x < 3 || x >= 31 || y < 8 || y >= 28 ? CLEAR : [6 * x, 8 * y, 200]);
const within = (x, y, width, height, paint) => (x >= 0 && y >= 0 && x < width && y < height ? paint(x, y) : undefined);
const SHEET = {
  'res/sheet.png': png(
    160,
    50,
    (x, y) =>
      within(x - 2, y - 2, 40, 30, art) ??
      within(x - 46, y - 2, 30, 40, (u, v) => art(v, 29 - u)) ??
      within(x - 80, y - 2, 30, 22, (u, v) => art(u + 2, v + 7)) ??
      within(x - 114, y - 2, 22, 30, (u, v) => art(v + 2, 28 - u)) ??
      CLEAR,
  ),
  'res/sheet.plist': atlas('sheet.png', {
    plain: { rect: [2, 2, 40, 30] },
    rotated: { rect: [46, 2, 40, 30], rotated: true },
    trimmed: { rect: [80, 2, 30, 22], offset: [-3, -3], size: [40, 30] },
    both: { rect: [114, 2, 30, 22], rotated: true, offset: [-3, -3], size: [40, 30] },
  }),
};

/** Shows what `make(class)` gives as it is, flipped each way and nine-sliced, each with a child; gives their measures. */
const SHOW = `function show(make)
  scene:removeAllChildren()
  local measures = {}
  for i = 0, 7 do
    local sliced = i >= 4
    local node = make(sliced and ccui.Scale9Sprite or cc.Sprite)
    if sliced then node:setCapInsets(cc.rect(10, 12, 8, 6)):setContentSize(56, 48) end
    node:setFlippedX(i % 2 == 1):setFlippedY(i % 4 >= 2):setPosition(40 + 70 * (i % 4), sliced and 100 or 30)
    local child = cc.LayerColor:create(cc.c4b(255, 255, 255, 255), 3, 3):setPosition(5, 7)
    scene:addChild(node:addChild(child))
    measures[i + 1] = { node:getContentSize(), node:getBoundingBox(), child:convertToWorldSpace(cc.p(0, 0)) }
  end
  return measures
end `;
const STAGE_SIZE = { width: 300, height: 140 };

test('plain, rotated and trimmed frames give the same pixels, sizes and child positions, also flipped and nine-sliced', async () => {
  const game = await open(
    `${CACHES} ${SHOW} frames:addSpriteFrames("sheet.plist")`,
    { ...SHEET, 'res/art.png': png(40, 30, art) },
    STAGE_SIZE,
  );
  const measures = await game.get('show(function(class) return class:create("art.png") end)');
  const loose = await game.look();
  expect([loose.at(20 + 20, 45 - 11), loose.at(130 - 21, 45 - 11), loose.at(160 + 20, 15 + 10)]).toEqual(
    [0, 1, 2].map(() => art(20, 10)),
  );
  expect(litPixels(loose)).toBeGreaterThan(4 * 28 * 20 + 4 * 44 * 38 - 1);
  for (const name of ['plain', 'rotated', 'trimmed', 'both']) {
    expect(await game.get(`show(function(class) return class:createWithSpriteFrameName("${name}") end)`), name).toEqual(
      measures,
    );
    expect(difference(await game.look(), loose), name).toBeLessThanOrEqual(1);
  }
});

const SCATTER = `for i = 1, 6 do
  scene:addChild(cc.Sprite:create("ui/" .. i .. ".png"):setPosition(45 * i, 40):setScale(1.25):setFlippedX(i % 2 == 0))
  scene:addChild(cc.Sprite:create("ui/" .. i .. ".png"):setTextureRect(cc.rect(1, 2, 6, 5)):setPosition(45 * i, 100.5))
end`;
const SHAPES = [
  [40, 30],
  [8, 50],
  [52, 9],
  [10, 44],
  [48, 12],
  [20, 20],
];
const LOOSE = Object.fromEntries(
  SHAPES.map(([width, height], i) => [
    `res/ui/${i + 1}.png`,
    png(width, height, i ? (x, y) => [4 * x, 4 * y, 40 * i, 255 - 20 * i] : art),
  ]),
);

test.each(['png', 'pvr.ccz'])('images packed as %s look as they did loose, also scaled and cropped', async (format) => {
  const root = folder({ 'src/main.lua': STAGE + SCATTER, ...LOOSE });
  const loose = await (await open('', {}, { root, ...STAGE_SIZE })).look();
  await packAtlases(root, { format, maxSize: 2048, exclude: [] });
  rmSync(join(root, 'res/ui'), { recursive: true });
  const packed = await open('', {}, { root, ...STAGE_SIZE });
  expect(litPixels(loose)).toBeGreaterThan(4000);
  expect(difference(await packed.look(), loose)).toBeLessThanOrEqual(2);
  expect(packed.warnings).toEqual([]);
});

test('a packed image can still be repeated through its texture', async () => {
  const main = `local sprite = cc.Sprite:create("tile.png"):setAnchorPoint(0, 0)
    sprite:getTexture():setTexParameters(0x2600, 0x2600, 0x2901, 0x2901)
    scene:addChild(sprite:setTextureRect(cc.rect(0, 0, 64, 64)))`;
  const root = folder({ 'src/main.lua': STAGE + main, 'res/tile.png': png(16, 16, quadrants(16, 16)) });
  await packAtlases(root, { format: 'png', maxSize: 2048, exclude: [] });
  const game = await open('', {}, { root });
  expect(corners(await game.look(), 56, 8, 4)).toEqual([RED, GREEN, BLUE, YELLOW]);
});

test('a damaged image is named as it is headless, and a failed download is tried again', async () => {
  const game = await open(CACHES, { 'res/cut.png': png(20, 20).subarray(0, 60), 'res/hero.png': png(20, 20, RED) });
  expect(await game.get('cc.Sprite:create("cut.png") == nil')).toBe(true);
  expect(game.warnings.splice(0)).toEqual([expect.stringContaining('cannot load image "cut.png": it is truncated')]);

  const load = 'textures:addImageAsync("hero.png", function(texture) print(texture ~= nil) end)';
  await game.page.route('**/*', (route) => route.fulfill({ status: 404 }));
  await game.lua(`scene:addChild(cc.Sprite:create("hero.png"):setPosition(50, 50)) ${load}`);
  expect((await game.look()).at(50, 50)).toEqual(BLACK);
  expect(game.warnings).toEqual([expect.stringContaining('cannot load image "/res/hero.png"')]);
  await game.page.unrouteAll();
  await game.lua(load);
  expect((await game.look()).at(50, 50)).toEqual(RED);
  expect(game.printed).toEqual(['false', 'true']);
});

test('an image whose download fails is fetched again by itself, with one warning', async () => {
  const game = await open('', { 'res/hero.png': png(20, 20, RED) });
  await game.page.route('**/blobs/*', (route) => route.fulfill({ status: 503 }), { times: 2 });
  await game.lua('scene:addChild(cc.Sprite:create("hero.png"):setPosition(50, 50))');
  await expect.poll(async () => (await game.look()).at(50, 50), { interval: 200 }).toEqual(RED);
  expect(game.warnings).toEqual([expect.stringContaining('503')]);
});

test('progress waits for the pixels, and saved values outlast a page load', async () => {
  const game = await open(`${CACHES} saves = cc.UserDefault:getInstance()`, {
    'res/a.png': png(4, 4),
    'res/b.png': png(4, 4, RED),
  });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await game.page.route('**/*', (route) => held.then(() => route.continue()));
  await game.lua('textures:preload({ "a.png", "b.png" }, print) saves:setIntegerForKey("gold", 3e9)');
  await game.page.evaluate(() => window.runtime.step(1 / 60));
  await game.lua('');
  expect(game.printed).toEqual([]);
  release();
  await game.step();
  expect(game.printed).toEqual(['1\t2\ta.png\ttrue', '2\t2\tb.png\ttrue']);

  await game.page.reload();
  const again = `import('./engine/index.js').then((api) => api.createRuntime({ project: './' }))`;
  expect(
    await game.page.evaluate(`${again}.then((runtime) => runtime.evaluate('return saves:getIntegerForKey("gold")'))`),
  ).toBe(3e9);
});

/** Plays a folder in real time as `dev` does, and gives a function that reads the colours at some points. */
async function develop(root) {
  const [server, page] = [await serve(root), await newPage({ viewport: { width: 200, height: 100 } })];
  const warnings = [];
  page.on('console', (message) => message.text().includes('cannot update') && warnings.push(message.text()));
  await page.goto(server.url);
  await page.waitForFunction('window.moonstage?.runtime');
  await page.evaluate('window.first = window.moonstage.runtime; 0');
  async function colors(points) {
    const url = await page.evaluate('first.engine.draw(), first.engine.platform.canvas.toDataURL()');
    const { width, height, data } = readPng(Buffer.from(url.split(',')[1], 'base64'));
    return points.map(([x, y]) => [...data.subarray(4 * ((height - 1 - y) * width + x)).subarray(0, 3)]);
  }
  return { warnings, sees: (points) => expect.poll(() => colors(points), { timeout: 15_000 }) };
}

test('live sprites show a resized image, a rearranged atlas and a repacked folder, and outlast a bad file', async () => {
  const halves = (left, right) => png(40, 20, (x) => (x < 20 ? left : right));
  const options = { format: 'png', maxSize: 2048, exclude: ['hero.png'] };
  const root = folder({
    'src/main.lua': `${STAGE} ${CACHES} frames:addSpriteFrames("ui.plist")
      scene:addChild(cc.Sprite:create("hero.png"):setPosition(20, 50))
      scene:addChild(cc.Sprite:createWithSpriteFrameName("ok"):setPosition(60, 50))
      scene:addChild(cc.Sprite:createWithSpriteFrameName("dropped"):setPosition(90, 50))
      scene:addChild(ccui.Scale9Sprite:createWithSpriteFrameName("ok"):setContentSize(26, 60):setPosition(125, 50))
      scene:addChild(cc.Sprite:create("gems/a.png", cc.rect(0, 0, 8, 8)):setPosition(170, 50))`,
    'res/hero.png': png(10, 10, RED),
    'res/ui.png': halves(RED, BLUE),
    'res/ui.plist': atlas('ui.png', { ok: { rect: [0, 0, 20, 20] }, dropped: { rect: [20, 0, 20, 20] } }),
    'res/gems/a.png': png(10, 10, RED),
  });
  await packAtlases(root, options);
  const { sees, warnings } = await develop(root);
  const points = [
    [20, 50],
    [32, 50],
    [60, 50],
    [90, 50],
    [125, 72],
    [170, 50],
  ];
  await sees(points).toEqual([RED, BLACK, RED, BLUE, RED, RED]);

  writeFiles(root, {
    'res/hero.png': png(30, 30, GREEN),
    'res/ui.png': halves(YELLOW, GREEN),
    'res/ui.plist': atlas('ui.png', { ok: { rect: [20, 0, 20, 20] } }),
    'res/gems/a.png': png(12, 12, GREEN),
    'res/gems/big.png': png(30, 30, YELLOW),
  });
  await packAtlases(root, options);
  await sees(points).toEqual([GREEN, GREEN, GREEN, BLUE, GREEN, GREEN]);

  writeFiles(root, { 'res/hero.png': png(50, 50, RED).subarray(0, 60) });
  await expect.poll(() => warnings.at(-1), { timeout: 15_000 }).toContain('res/hero.png, so the old art stays');
  await sees(points.slice(0, 2)).toEqual([GREEN, GREEN]);
});

test('a polygon frame shows nothing of its neighbour, flipped or among many siblings', async () => {
  // Its triangle is the lower left half of a square, whose other half belongs to another frame.
  const half = {
    rect: [0, 0, 40, 40],
    size: [60, 40],
    offset: [10, 0],
    vertices: '20 0 20 40 60 40',
    triangles: '0 1 2',
  };
  const game = await open(
    `cc.SpriteFrameCache:getInstance():addSpriteFrames("sheet.plist")
    for i = 1, 40 do
      local sprite = cc.Sprite:create():setPosition(30, i == 1 and 100 or 20):setFlippedX(i == 1)
      scene:addChild(i % 2 == 0 and sprite or sprite:addChild(cc.Node:create()))
    end`,
    {
      'res/sheet.png': png(40, 40, (x, y) => (x < y ? GREEN : RED)),
      'res/sheet.plist': atlas('sheet.png', { half }, 3),
    },
  );
  await game.step(3);
  await game.lua('for _, sprite in ipairs(scene:getChildren()) do sprite:setSpriteFrame("half") end');
  await game.step();
  const seen = await game.look();
  for (const [x, y, color] of [
    [25, 5, GREEN],
    [55, 35, BLACK],
    [35, 85, GREEN],
    [5, 115, BLACK],
  ])
    expectColor(seen.at(x, y), color);
});
