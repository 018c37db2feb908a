import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { encode } from 'fast-png';
import { expect, test, vi } from 'vitest';
import { parseAtlas } from '../../../core/assets/atlas-file.ts';
import { TextureCache } from '../../../core/assets/texture-cache.ts';
import { packAtlases } from '../../../cli/atlas/pack.ts';
import { listFiles } from '../../../host/node/disk.ts';
import { NodeHeap } from '../../../host/node/heap.ts';
import { atlas, CACHES, CLEAR, jpeg, quadrants } from '../../support/assets.js';
import { moonstage } from '../../support/cli.js';
import { folder, png, readPng, RED, writeFiles } from '../../support/files.js';
import { play, STAGE } from '../../support/game.js';

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><rect x="10" width="8" height="20" fill="red"/></svg>';
const LOOSE = {
  'src/main.lua': STAGE + CACHES,
  'res/ui/ok.png': png(40, 30, (x, y) => (x > 10 && y > 20 ? RED : CLEAR)),
  'res/ui/photo.jpg': jpeg(16, 24, quadrants(16, 24)),
  'res/ui/icon.svg': SVG,
  'res/top.png': png(5, 5),
};
const PAGES = ['atlas-1.plist', 'atlas-1.png', 'ui/atlas-1.plist', 'ui/atlas-1.png'];

const pack = (root, options = {}) => packAtlases(root, { format: 'png', maxSize: 2048, exclude: [], ...options });
const contents = (root) =>
  Object.fromEntries(
    listFiles(root)
      .sort()
      .map((path) => [path, readFileSync(join(root, path), 'base64')]),
  );
const pages = (root) => contents(join(root, 'res/packed-atlases'));
const loaded = (game) => game.get('textures:getCachedTextureInfo()').match(/(?<=^")[^"]+/gm);

async function packedGame(change = () => {}) {
  const root = folder(LOOSE);
  await pack(root);
  change(root);
  return play('', {}, { project: root });
}

test('the command packs each folder, leaves the sources alone, and gives the same bytes each time', async () => {
  const [first, second] = [folder(LOOSE), folder(Object.fromEntries(Object.entries(LOOSE).reverse()))];
  const sources = contents(first);
  const result = await moonstage(['atlas', first]);
  expect(result).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringContaining('packed-atlases/ui/atlas-1.plist: 3 images'),
  });
  expect(Object.keys(pages(first))).toEqual(PAGES);
  expect(contents(first)).toMatchObject(sources);
  for (const root of [join(second, 'res'), second]) {
    expect((await moonstage(['atlas', root])).code).toBe(0);
    expect(pages(second)).toEqual(pages(first));
  }
});

test('bad images are all named, with exit code 1, and nothing is written', async () => {
  const root = folder({
    ...LOOSE,
    'res/ui/cut.png': png(9, 9).subarray(0, 50),
    'res/z/broken.svg': '<svg xmlns="http://www.w3.org/2000/svg"><g></svg>',
    'res/z/huge.svg': SVG.replace('30', '100000'),
    'res/z/words.svg': SVG.replace('<rect', '<text>Hi</text><rect'),
  });
  const { code, stderr } = await moonstage(['atlas', root]);
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /cut.png: it is truncated[^]*broken.svg: its XML[^]*huge.svg: it is 100000x20[^]*words.svg: it has text/,
  );
  expect(existsSync(join(root, 'res/packed-atlases'))).toBe(false);
});

test('wrong usage exits with 2, and a missing folder with 1', async () => {
  const root = folder();
  const results = await Promise.all(
    [[root, '--format', 'gif'], [root, '--max-size', '3'], [join(root, 'gone')]].map((args) =>
      moonstage(['atlas', ...args]),
    ),
  );
  expect(results.map(({ code }) => code)).toEqual([2, 2, 1]);
});

/** The untrimmed RGBA of a frame, read back from its page. */
function unpack({ rect, rotated, offset, originalSize: { width, height } }, page) {
  const [left, top] = [offset.x + (width - rect.width) / 2, (height - rect.height) / 2 - offset.y];
  return png(width, height, (column, row) => {
    const [x, y] = [column - left, row - top];
    if (x < 0 || y < 0 || x >= rect.width || y >= rect.height) return CLEAR;
    return page.data.subarray(
      4 * (rotated ? (rect.y + x) * page.width + rect.x + rect.height - 1 - y : (rect.y + y) * page.width + rect.x + x),
    );
  });
}

test('any images come back whole from pages that keep to the size, some trimmed and some turned', async () => {
  const side = fc.integer({ min: 1, max: 38 });
  const seen = { rotated: 0, trimmed: 0, pages: 0 };
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(side, side, fc.nat(9), fc.nat(9)), { minLength: 1, maxLength: 12 }),
      async (shapes) => {
        const images = shapes.map(([width, height, left, top]) =>
          png(width, height, (x, y) => (x < left || y < top ? CLEAR : [x, y, width, 200 + left])),
        );
        const root = folder(Object.fromEntries(images.map((bytes, i) => [`${i}.png`, bytes])));
        await pack(root, { maxSize: 40 });
        const read = (name) => readFileSync(join(root, 'packed-atlases', name));
        const back = [];
        for (const name of listFiles(join(root, 'packed-atlases')).filter((each) => each.endsWith('.plist'))) {
          const { textureName, frames } = parseAtlas(read(name));
          const page = readPng(read(textureName));
          expect(Math.max(page.width, page.height)).toBeLessThanOrEqual(40);
          seen.pages += name === 'atlas-2.plist';
          for (const { name: file, layout } of frames) {
            back[Number.parseInt(file)] = unpack(layout, page);
            seen.rotated += layout.rotated;
            seen.trimmed += layout.rect.width < layout.originalSize.width;
          }
        }
        expect(back).toEqual(images);
      },
    ),
    { seed: 5, numRuns: 20 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});

test('sheets, oversized images, grey translucent ones and excluded ones stay loose', async () => {
  const root = folder({
    'res/sheet.png': png(8, 8),
    'res/hero.plist': atlas('/Users/art/sheet.pvr.ccz', {}),
    'res/digits 0.png': png(8, 8),
    'res/font.fnt': 'page id=0 file="digits 0.png"\r\n',
    'res/glow.png': encode({ width: 1, height: 1, channels: 2, data: Uint8Array.of(255, 128) }),
    'res/sky.png': png(63, 8),
    'res/tiles/grass.png': png(8, 8),
  });
  expect(await pack(root, { maxSize: 64, exclude: ['tiles\\'] })).toEqual([
    'digits 0.png: left loose, because font.fnt uses it whole',
    'sheet.png: left loose, because hero.plist uses it whole',
    'glow.png: left loose, because it is in grey and alpha, and would blend differently in a page',
    'sky.png: left loose, because at 63x8 it does not fit a page; --max-size is 64',
  ]);
  await expect(pack(root, { exclude: ['tile'] })).rejects.toThrow('--exclude tile names nothing');
});

test('packing again removes the pages left over, and no other file', async () => {
  const root = folder({ ...LOOSE, 'res/packed-atlases/notes.txt': 'mine' });
  await pack(root);
  rmSync(join(root, 'res/ui'), { recursive: true });
  await pack(root, { format: 'pvr.ccz' });
  expect(Object.keys(pages(root))).toEqual(['atlas-1.plist', 'atlas-1.pvr.ccz', 'notes.txt']);
});

test.each([
  ['beside it', () => {}],
  ['gone', (root) => rmSync(join(root, 'res/ui'), { recursive: true })],
])('sprites and widgets that name a loose path get the packed frame, with the loose files %s', async (_, change) => {
  const game = await packedGame(change);
  const sizes =
    game.get(`{ cc.Sprite:create("ui/ok.png"):getContentSize(), cc.Sprite:create("res\\\\ui\\\\photo.jpg"):getContentSize(),
    ccui.ImageView:create("ui/icon.svg"):getContentSize(), cc.Sprite:create("UI/ok.png", cc.rect(0, 0, 7, 9)):getContentSize() }`);
  expect(sizes.map(({ width, height }) => `${width}x${height}`)).toEqual(['40x30', '16x24', '30x20', '7x9']);
  expect(loaded(game)).toEqual(['/res/packed-atlases/ui/atlas-1.png']);
  expect(game.warnings).toEqual([expect.stringContaining('differs in letter case')]);
});

test('a script sees the rectangles and the texture of the loose file', async () => {
  const game = await packedGame();
  game.lua('sprite = cc.Sprite:create("ui/ok.png"):retain()');
  expect(game.get('sprite:getTextureRect()')).toEqual({ x: 0, y: 0, width: 40, height: 30 });
  game.lua('sprite:setTextureRect(cc.rect(1, 1, 5, 5)):setTextureRect(cc.rect(2, 3, 20, 25))');
  expect(game.get('sprite:getTextureRect()')).toEqual({ x: 2, y: 3, width: 20, height: 25 });
  expect(game.get('sprite:getTexture():getContentSize()')).toEqual({ width: 40, height: 30 });
  expect(game.get('sprite:getTextureRect()')).toEqual({ x: 2, y: 3, width: 20, height: 25 });
});

test('only a sprite whose texture is asked for leaves the atlas, when the pixels arrive', async () => {
  const game = await packedGame();
  const arrival = Promise.resolve();
  vi.spyOn(game.runtime.engine.service(TextureCache), 'whenLoaded').mockReturnValue(arrival);
  game.lua(`local function sprite() return cc.Sprite:create("ui/ok.png"):retain() end
    whole, part, other = sprite(), sprite():setTextureRect(cc.rect(1, 1, 5, 5)), sprite()
    whole:getTexture()
    whole:getSpriteFrame()
    part:getTexture()`);
  await arrival;
  expect(['whole', 'part', 'other'].map((name) => game.get(name).frame.texture.path)).toEqual([
    '/res/ui/ok.png',
    '/res/ui/ok.png',
    '/res/packed-atlases/ui/atlas-1.png',
  ]);
});

test.each([
  ['the loose image has changed', { 'res/ui/ok.png': png(40, 30) }, 'res/ui/ok.png has changed since it was packed'],
  [
    'the plist is damaged',
    { 'res/packed-atlases/ui/atlas-1.plist': '<plist>' },
    'cannot load atlas "/res/packed-atlases/ui/atlas-1.plist"',
  ],
  [
    'the page is damaged',
    { 'res/packed-atlases/ui/atlas-1.png': 'x' },
    'cannot load image "/res/packed-atlases/ui/atlas-1.png"',
  ],
])('when %s, the loose image is used with a warning', async (_, files, warning) => {
  const game = await packedGame((root) => writeFiles(root, files));
  game.lua('cc.Sprite:create("ui/ok.png")');
  expect([loaded(game), game.warnings]).toEqual([['/res/ui/ok.png'], [expect.stringContaining(warning)]]);
});

test('an SVG whose line ends have changed is still current, and one with new art says so', async () => {
  const root = folder({ ...LOOSE, 'res/a.svg': `${SVG}\n`, 'res/b.svg': SVG });
  await pack(root);
  writeFiles(root, { 'res/a.svg': `${SVG}\r\n`, 'res/b.svg': SVG.replace('red', 'blue') });
  const game = await play('', {}, { project: root });
  expect(game.get('cc.Sprite:create("a.svg") ~= nil and cc.Sprite:create("b.svg") ~= nil')).toBe(true);
  expect(game.warnings).toEqual([expect.stringContaining('res/b.svg has changed since it was packed')]);
});

test('forty packed images take one draw call', async () => {
  const images = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`res/items/${i}.png`, png(4, 4, [i, 0, 0])]));
  const root = folder({
    ...images,
    'src/main.lua': `${STAGE} for i = 0, 39 do scene:addChild(cc.Sprite:create("items/" .. i .. ".png")) end`,
  });
  const drawCalls = async () => {
    const game = await play('', {}, { project: root });
    game.step();
    return game.runtime.stats().drawCalls;
  };
  expect(await drawCalls()).toBeGreaterThan(2);
  await pack(root);
  expect(await drawCalls()).toBe(1);
});

test('a page that the texture cache has dropped is freed, with its pixels', async () => {
  const game = await packedGame();
  game.lua('cc.Sprite:create("ui/ok.png") ccui.ImageView:create("ui/photo.jpg")');
  const page = new WeakRef(game.get('textures:getTextureForKey("packed-atlases/ui/atlas-1.png")'));
  game.step();
  game.lua('textures:removeUnusedTextures()');
  new NodeHeap().collect();
  expect(page.deref()).toBeUndefined();
});
