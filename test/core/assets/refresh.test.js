import { expect, test } from 'vitest';
import { MemoryProject } from '../../../core/assets/project.ts';
import { refreshAssets } from '../../../core/assets/refresh.ts';
import { atlas, CACHES } from '../../support/assets.js';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

const FILES = {
  'res/hero.png': png(10, 10),
  'res/ui.png': png(32, 32),
  'res/ui.plist': atlas('ui.png', { ok: { rect: [0, 0, 8, 8] }, no: { rect: [8, 0, 24, 24] } }),
  'res/more.png': png(16, 16),
  'res/more.plist': atlas('more.png', { help: { rect: [0, 0, 4, 4] } }),
};

async function start(main = '') {
  const game = await play(
    `${CACHES} frames:addSpriteFrames("ui.plist"):addSpriteFrames("more.plist")
    hero = cc.Sprite:create("hero.png"):retain()
    ok = cc.Sprite:createWithSpriteFrameName("ok"):retain()
    no = cc.Sprite:createWithSpriteFrameName("no"):retain() ${main}`,
    FILES,
  );
  let files = FILES;
  const { engine } = game.runtime;
  return {
    ...game,
    update(changes) {
      engine.files.project = new MemoryProject((files = { ...files, ...changes }));
      return refreshAssets(engine, Object.keys(changes));
    },
    /** A sprite's width, the left of its rectangle, and its texture's width. */
    shown: (name) =>
      game.get(`{ ${name}:getContentSize().width, ${name}:getTextureRect().x, ${name}:getTexture():getPixelsWide() }`),
  };
}

test('a sprite takes the new size of its image, unless it has a size or a rectangle of its own', async () => {
  const game = await start(`sized = cc.Sprite:create("hero.png"):setContentSize(50, 50):retain()
    part = cc.Sprite:create("hero.png", cc.rect(2, 2, 4, 4)):retain()`);
  await game.update({ 'res/hero.png': png(20, 30), 'src/other.lua': '' });
  expect(['hero', 'sized', 'part'].map(game.shown)).toEqual([
    [20, 0, 20],
    [50, 0, 20],
    [4, 2, 20],
  ]);
  expect(game.warnings).toEqual([]);
});

test.each(['', 'frames:removeSpriteFrames() textures:removeAllTextures()'])(
  'frames move within a new atlas after `%s`',
  async (purge) => {
    const game = await start(purge);
    await game.update({
      'res/ui.png': png(64, 16),
      'res/ui.plist': atlas('ui.png', {
        ok: { rect: [40, 0, 12, 12] },
        no: { rect: [1, 0, 9, 9] },
        added: { rect: [0, 0, 1, 1] },
      }),
    });
    expect(['ok', 'no'].map(game.shown)).toEqual([
      [12, 40, 64],
      [9, 1, 64],
    ]);
    expect(game.get('frames:getSpriteFrame("added") ~= nil')).toBe(purge === '');
  },
);

test('a frame follows its name to another atlas, and one that is dropped keeps its old art', async () => {
  const game = await start();
  await game.update({
    'res/ui.png': png(2, 2),
    'res/ui.plist': atlas('ui.png', {}),
    'res/more.plist': atlas('other.png', { ok: { rect: [5, 0, 6, 6] } }),
    'res/other.png': png(18, 18),
  });
  expect(['ok', 'no'].map(game.shown)).toEqual([
    [6, 5, 18],
    [24, 8, 32],
  ]);
  await game.update({ 'res/ui.plist': atlas('ui.png', { no: { rect: [1, 1, 1, 1] } }) });
  expect(game.shown('no')).toEqual([1, 1, 2]);
});

test.each([
  [
    'a truncated image',
    { 'res/hero.png': png(20, 20).subarray(0, 50) },
    'res/hero.png, so the old art stays: it is truncated',
  ],
  [
    'a bad plist with a good image',
    { 'res/ui.plist': '<plist>', 'res/ui.png': png(64, 64) },
    'res/ui.plist, so the old art stays: its XML',
  ],
  [
    'a good plist with a bad image',
    { 'res/ui.plist': atlas('ui.png', { ok: { rect: [1, 1, 2, 2] } }), 'res/ui.png': '' },
    'res/ui.png, so the old art stays: it is empty',
  ],
  ['an image too small for its frames', { 'res/ui.png': png(16, 16) }, 'frame "no" lies outside res/ui.png (16x16)'],
])('%s leaves the old art and warns', async (_, changes, warning) => {
  const game = await start();
  await game.update(changes);
  expect(['hero', 'ok'].map(game.shown)).toEqual([
    [10, 0, 10],
    [8, 0, 32],
  ]);
  expect(game.warnings).toEqual([expect.stringContaining(warning)]);
});

test('an image that came before its plist is taken when the plist comes', async () => {
  const game = await start();
  await game.update({ 'res/ui.png': png(16, 16) });
  await game.update({ 'res/ui.plist': atlas('ui.png', { ok: { rect: [3, 0, 4, 4] }, no: { rect: [8, 0, 4, 4] } }) });
  expect(game.shown('ok')).toEqual([4, 3, 16]);
});

test('reloadTexture shows a saved image that was rewritten', async () => {
  const game = await start(`path = files:getWritablePath() .. "avatar.png"
    files:writeStringToFile(files:getDataFromFile("hero.png"), path)
    avatar = cc.Sprite:create(path):retain()
    files:writeStringToFile(files:getDataFromFile("more.png"), path)`);
  expect(game.get('textures:reloadTexture(path)')).toBe(true);
  await game.runtime.engine.background.settled();
  expect(game.shown('avatar')).toEqual([16, 0, 16]);
});

test('updates that overlap end with the last, and leave nothing held', async () => {
  const game = await start();
  await Promise.all(
    [20, 30].map((size) => game.update({ 'res/hero.png': png(size, size), 'res/ui.png': png(size + 20, 32) })),
  );
  expect(['hero', 'ok'].map(game.shown)).toEqual([
    [30, 0, 30],
    [8, 0, 50],
  ]);
  game.lua('hero:release() ok:release() no:release()');
  game.step();
  expect(
    game.lua('frames:removeUnusedSpriteFrames() return textures:removeUnusedTextures():getCachedTextureInfo()'),
  ).toBe('0 textures, 0 bytes\n');
});
