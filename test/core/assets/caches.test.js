import { expect, test } from 'vitest';
import { parseAtlas } from '../../../core/assets/atlas-file.ts';
import { atlas, CACHES, plist } from '../../support/assets.js';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

const FRAMES = {
  'ok.png': { rect: [2, 4, 10, 20], offset: [1, -2], size: [16, 30] },
  'no.png': { rect: [20, 0, 8, 8] },
};
const UI = {
  'res/ui/sheet.png': png(64, 32),
  'res/ui/ui.plist': atlas('sheet.png', FRAMES),
  'res/a.png': png(4, 4),
  'res/b.png': png(8, 8),
};
const withUi = (main = '', files = {}) =>
  play(`${CACHES} frames:addSpriteFrames("ui/ui.plist") ${main}`, { ...UI, ...files });

test.each([0, 1, 2, 3])('an atlas of format %i gives sprites their untrimmed size and offset', async (format) => {
  const game = await withUi('sprite = cc.Sprite:createWithSpriteFrameName("ok.png")', {
    'res/ui/ui.plist': atlas('sheet.png', FRAMES, format),
  });
  expect(game.get('{ sprite:getContentSize(), sprite:getTextureRect(), sprite:getOffsetPosition() }')).toEqual([
    { width: 16, height: 30 },
    { x: 2, y: 4, width: 10, height: 20 },
    { x: 4, y: 3 },
  ]);
  expect(game.warnings).toEqual([]);
});

test.each([0, 1, 2, 3])('an atlas with the fields of format %i is read by them, whatever it declares', (format) => {
  const written = atlas(
    'a.png',
    { a: { rect: [2, 4, 20, 10], offset: [1, -1], size: [30, 12], rotated: true } },
    format,
  );
  const read = (text) => parseAtlas(Buffer.from(text)).frames;
  expect(read(written)[0].layout.rect).toEqual({ x: 2, y: 4, width: 20, height: 10 });
  for (const label of [0, 1, 2, 3, 9]) {
    expect(read(written.replace(`<key>format</key><real>${format}`, `<key>format</key><real>${label}`))).toEqual(
      read(written),
    );
  }
});

test("a frame may mix two formats' fields", () => {
  const a = { frame: '{{0,0},{4,6}}', textureRotated: true, spriteOffset: '{1,1}', spriteSourceSize: '{8,8}' };
  const metadata = { format: 2, textureFileName: '', realTextureFileName: 'a.png' };
  expect(parseAtlas(Buffer.from(plist({ frames: { a }, metadata })))).toMatchObject({
    textureName: 'a.png',
    frames: [{ layout: { rotated: true, offset: { x: 1, y: 1 }, originalSize: { width: 8, height: 8 } } }],
  });
});

test.each([
  ['C:\\Users\\art\\sheet.png', 'sheet.png'],
  ['/Users/art/sheet.png', 'sheet.png'],
  ['../export/sheet.png', 'sheet.png'],
  ['sheet.pvr.ccz', 'sheet.png'],
  ['sheet', 'sheet.png'],
  ['old name.png', 'x.png'],
  ['old name.pvr.ccz', 'x.pvr.ccz'],
  ['old name.pvr.ccz', 'x.png'],
])('an atlas that names %s finds %s beside it', async (named, beside) => {
  const files = { 'res/ui/x.plist': atlas(named, { a: { rect: [0, 0, 2, 2] } }), [`res/ui/${beside}`]: png(7, 7) };
  const game = await play(`${CACHES} frames:addSpriteFrames("ui/x.plist")`, files);
  expect([game.get('frames:getSpriteFrame("a"):getTexture():getPixelsWide()'), game.warnings]).toEqual([7, []]);
});

test('format 3 gives aliases and anchors', async () => {
  const frames = { 'ok.png': { rect: [0, 0, 4, 4], aliases: ['yes.png'], anchor: '{0,1}' } };
  const game = await withUi('', { 'res/ui/ui.plist': atlas('sheet.png', frames, 3) });
  expect(game.get('cc.Sprite:createWithSpriteFrameName("yes.png"):getAnchorPoint()')).toEqual({ x: 0, y: 1 });
});

test.each([
  ['is named after the plist', '"ui/sheet.plist"', { 'res/ui/sheet.plist': atlas('', FRAMES) }],
  ['is named with backslashes', '"other\\\\ui.plist"', { 'res/other/ui.plist': atlas('..\\ui\\sheet.png', FRAMES) }],
  ['is named by the script', '"x.plist", "ui/sheet.png"', { 'res/x.plist': atlas('gone.png', FRAMES) }],
  ['is a texture', '"x.plist", textures:addImage("ui/sheet.png")', { 'res/x.plist': atlas('gone.png', FRAMES) }],
])("an atlas's image %s", async (_, args, files) => {
  const game = await play(`${CACHES} frames:addSpriteFrames(${args})`, { ...UI, ...files });
  expect(game.get('frames:getSpriteFrame("ok.png"):getTexture():getPath()')).toBe('/res/ui/sheet.png');
});

test('a name that is already cached keeps its frame, unless a script replaces it', async () => {
  const game = await withUi('frames:addSpriteFrames("b.plist")', {
    'res/b.plist': atlas('b.png', { 'ok.png': { rect: [0, 0, 8, 8] } }),
  });
  expect(game.get('frames:getSpriteFrame("ok.png"):getRect().width')).toBe(10);
  game.lua('frames:addSpriteFrame(cc.SpriteFrame:create("a.png", cc.rect(0, 0, 3, 3)), "ok.png")');
  expect(game.get('frames:getSpriteFrame("ok.png"):getRect().width')).toBe(3);
});

test('changing a frame leaves the sprites that show it, until it is set again', async () => {
  const game = await withUi(`ok = frames:getSpriteFrame("ok.png")
    first = cc.Sprite:createWithSpriteFrame(ok):setContentSize(5, 5)
    second = cc.Sprite:createWithSpriteFrame(ok:setRect(cc.rect(30, 0, 4, 4)))`);
  expect(game.get('{ first:getTextureRect().x, first:getContentSize().width, second:getTextureRect().x }')).toEqual([
    2, 5, 30,
  ]);
  expect(game.get('first:setSpriteFrame(ok):getTextureRect().x')).toBe(30);
});

test('the content scale turns pixels into points', async () => {
  const game = await play(
    `${CACHES} director:setContentScaleFactor(2) frames:addSpriteFrames("ui/ui.plist") ok = frames:getSpriteFrame("ok.png")`,
    UI,
  );
  expect(
    game.get(
      '{ ok:getRect().width, ok:getRectInPixels().width, ok:getOriginalSize().height, ok:getTexture():getContentSize().width }',
    ),
  ).toEqual([5, 10, 15, 32]);
  expect(game.get('ok:clone():setRectInPixels(cc.rect(0, 0, 6, 6)):getRect().width + ok:getRect().width')).toBe(8);
});

test.each([
  [
    'a frame outside its image',
    atlas('a.png', FRAMES),
    'x.plist: frame "ok.png" lies outside res/a.png (4x4), as do 1 more',
  ],
  ['no frames', plist({ a: 1 }), 'cannot load atlas "x.plist": it is not an atlas'],
  [
    'a frame of no known format',
    plist({ frames: { a: { box: 1 } } }),
    'frame "a": it has no "frame", "textureRect" or',
  ],
  [
    'a bad rectangle',
    atlas('a.png', { 'ok.png': { rect: [0, 'x', 1, 1] } }),
    'frame "ok.png": "{{0,x},{1,1}}" is not 4 numbers',
  ],
  ['a missing image', atlas('gone.png', FRAMES), 'cannot load image "/res/gone.png": no such file'],
])('an atlas with %s is named, and gives nil frames', async (_, content, warning) => {
  const game = await play(`${CACHES} frames:addSpriteFrames("x.plist")`, { ...UI, 'res/x.plist': content });
  expect(game.warnings[0]).toContain(warning);
  expect(game.get('frames:getSpriteFrame("ok.png") == nil')).toBe(true);
});

test('only unused frames and textures are released, and an atlas can then be added again', async () => {
  const game = await withUi(
    'scene:addChild(cc.Sprite:createWithSpriteFrameName("ok.png"), 0, 1) scene:addChild(cc.Sprite:create("a.png"), 0, 2) cc.Sprite:create("b.png")',
  );
  const purge = () => {
    game.step();
    game.lua('frames:removeUnusedSpriteFrames() textures:removeUnusedTextures()');
    return ['ui/sheet.png', 'a.png', 'b.png'].filter((name) => game.get(`textures:getTextureForKey("${name}") ~= nil`));
  };
  expect(purge()).toEqual(['ui/sheet.png', 'a.png']);
  expect(
    game.get('{ frames:getSpriteFrame("no.png") == nil, frames:isSpriteFramesWithFileLoaded("ui/ui.plist") }'),
  ).toEqual([true, false]);
  game.lua('frames:addSpriteFrames("ui/ui.plist")');
  expect(game.get('frames:isSpriteFramesWithFileLoaded("ui/ui.plist")')).toBe(true);
  game.lua('scene:removeAllChildren()');
  expect(purge()).toEqual([]);
});

test.each([
  'removeSpriteFramesFromFile("ui/ui.plist")',
  'removeSpriteFramesFromTexture(textures:addImage("ui/sheet.png"))',
  'removeSpriteFrameByName("ok.png")',
  'removeSpriteFrames()',
  'destroyInstance()',
])('after %s a sprite still draws its frame', async (call) => {
  const game = await withUi(
    `scene:addChild(cc.Sprite:createWithSpriteFrameName("ok.png"):setPosition(50, 50)) frames:${call} cc.TextureCache:destroyInstance()`,
  );
  game.step(2);
  expect(
    game.get(
      '{ cc.SpriteFrameCache:getInstance():getSpriteFrame("ok.png") == nil, textures:getTextureForKey("ui/sheet.png") == nil, driver.stats().quads }',
    ),
  ).toEqual([true, true, 1]);
});

const ANIMATIONS = {
  1: { blink: { delay: 0.25, frames: ['ok.png', 'gone.png', 'no.png'] } },
  2: {
    blink: {
      delayPerUnit: 0.125,
      loops: 3,
      restoreOriginalFrame: true,
      frames: [
        { spriteframe: 'ok.png', delayUnits: 3, notification: { sound: 'tick' } },
        { spriteframe: 'gone.png' },
        { spriteframe: 'no.png', delayUnits: 1 },
      ],
    },
  },
};

test.each([
  [1, [2, 0.5, 1, false, []]],
  [2, [2, 0.5, 3, true, { sound: 'tick' }]],
])('an animation plist of format %i loads its atlas and names a missing frame', async (format, expected) => {
  const game = await play(
    `${CACHES} cache = cc.AnimationCache:getInstance():addAnimations("ui/moves.plist") blink = cache:getAnimation("blink")`,
    {
      ...UI,
      'res/ui/moves.plist': plist({
        animations: ANIMATIONS[format],
        properties: { format, spritesheets: ['ui.plist'] },
      }),
    },
  );
  expect(
    game.get(
      '{ #blink:getFrames(), blink:getDuration(), blink:getLoops(), blink:getRestoreOriginalFrame(), blink:getFrames()[1]:getUserInfo() }',
    ),
  ).toEqual(expected);
  expect(game.warnings).toEqual([expect.stringContaining('ui/moves.plist: animation "blink" names "gone.png"')]);

  const purge = 'frames:removeUnusedSpriteFrames() return frames:isSpriteFramesWithFileLoaded("ui/ui.plist")';
  expect(game.lua(purge)).toBe(true);
  expect(game.lua(`cc.AnimationCache:destroyInstance() ${purge}`)).toBe(false);
  expect(game.get('cache:getAnimation("blink") == nil')).toBe(true);
});

test('an animation is built from frames, files and textures, and a clone is its own', async () => {
  const game = await withUi(`walk = cc.Animation:createWithSpriteFrames({ frames:getSpriteFrame("ok.png") }, 0.5)
    longer = walk:clone():addSpriteFrameWithFile("a.png"):addSpriteFrameWithTexture(textures:addImage("b.png"), cc.rect(0, 0, 2, 2))`);
  game.step(2);
  expect(
    game.get('{ walk:getDuration(), longer:getDuration(), longer:getFrames()[2]:getSpriteFrame():getRect().width }'),
  ).toEqual([0.5, 1.5, 4]);
});

test('background loads call back in a later frame, in order, and at once with nil for a missing file', async () => {
  const game = await play(
    `${CACHES} for _, name in ipairs({ "b.png", "gone.png", "a.png" }) do
      textures:addImageAsync(name, function(texture) print(name, texture and texture:getPixelsWide()) end)
    end textures:removeUnusedTextures()`,
    UI,
  );
  const waiting = game.runtime.stats().handlers;
  expect(game.printed).toEqual(['gone.png\tnil']);
  game.step();
  expect(game.printed).toEqual(['gone.png\tnil', 'b.png\t8', 'a.png\t4']);
  expect(game.runtime.stats().handlers).toBe(waiting - 2);
  game.lua('textures:addImageAsync("a.png", function() print("at once") end)');
  expect(game.printed.at(-1)).toBe('at once');
});

test('an unbound or failing callback leaves the others to run', async () => {
  const game = await play(
    `${CACHES} textures:addImageAsync("a.png", function() print("a") end)
    textures:addImageAsync("b.png", function() error("boom") end)
    frames:addSpriteFramesAsync("ui/ui.plist", "ui/sheet.png", print)
    textures:unbindImageAsync("res/a.png")`,
    UI,
  );
  game.step();
  expect([game.printed, game.takeErrors()]).toEqual([['ui/ui.plist\tui/sheet.png'], [expect.stringContaining('boom')]]);
});

test('preload reports progress through images and atlases, and finishes an empty list', async () => {
  const game = await play(
    `${CACHES} textures:preload({ "a.png", "ui/ui.plist", "gone.png" }, print) textures:preload({}, print)`,
    UI,
  );
  game.step();
  expect(game.printed).toEqual([
    '1\t3\ta.png\ttrue',
    '2\t3\tui/ui.plist\ttrue',
    '3\t3\tgone.png\tfalse',
    '0\t0\t\ttrue',
  ]);
  expect(game.get('frames:isSpriteFramesWithFileLoaded("ui/ui.plist")')).toBe(true);
});

test('a polygon that names a vertex it lacks is refused', async () => {
  const frames = { bad: { rect: [0, 0, 4, 4], vertices: '0 0 4 4', triangles: '0 1 2' } };
  const game = await play('cc.SpriteFrameCache:getInstance():addSpriteFrames("bad.plist")', {
    'res/bad.png': png(4, 4),
    'res/bad.plist': atlas('bad.png', frames, 3),
  });
  expect(game.warnings).toEqual([
    expect.stringContaining('frame "bad": its "triangles" names vertex 2, which it lacks'),
  ]);
});
