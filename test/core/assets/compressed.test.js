// test/browser/compressed-textures.test.js draws them.

import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openCompressedImage } from '../../../core/assets/compressed/open.ts';
import { refreshAssets } from '../../../core/assets/refresh.ts';
import { describeFile } from '../../../host/project/describe.ts';
import { ccz } from '../../support/assets.js';
import {
  asEtc1,
  asPlainPvrtc,
  compressedPvr,
  flatEtc1,
  pkm,
  pvrtcBlock,
  randomBlocks,
  repeated,
} from '../../support/compressed.js';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

const BLOCKS = randomBlocks(8, 1, asEtc1);
const SAMPLES = {
  'a.pkm': pkm(14, 7, BLOCKS),
  'a.pkm.gz': gzipSync(pkm(14, 7, BLOCKS)),
  'etc.pvr': compressedPvr(3, 'etc1', 14, 7, BLOCKS),
  'two.pvr': compressedPvr(2, 'pvrtc2a', 32, 8, BLOCKS),
  'two.pvr.gz': gzipSync(compressedPvr(3, 'pvrtc2', 32, 8, BLOCKS)),
  'four.pvr': compressedPvr(3, 'pvrtc4a', 16, 8, BLOCKS),
  'four.pvr.ccz': ccz(compressedPvr(2, 'pvrtc4a', 16, 8, BLOCKS)),
};
const WIDTHS = { a: 14, etc: 14, two: 32, four: 16 };

const pixelsOf = (file) => openCompressedImage(file).pixels();
const channelOf = (pixels, channel) => [...pixels].filter((_, at) => at % 4 === channel);

test.each(Object.keys(SAMPLES))('%s has its size headless, and in a site', async (name) => {
  const game = await play('', { [`res/${name}`]: SAMPLES[name] });
  const width = WIDTHS[name.split('.')[0]];
  const size = { width, height: width === 14 ? 7 : 8 };
  expect([game.get(`cc.Sprite:create("${name}"):getContentSize()`), game.warnings]).toEqual([size, []]);
  expect(describeFile(SAMPLES[name])).toMatchObject(size);
});

// Each hash is that of the RGBA which the software decoders of Cocos2d-x 3.17.2 give for the same blocks.
test.each([
  ['etc1', 62, 31, 128, '8f3bc84c68af0078'],
  ['pvrtc4a', 64, 32, 128, 'f0721f46bc50392c'],
  ['pvrtc4a', 16, 64, 64, '67f079aa7bd692f8'],
  ['pvrtc2a', 64, 64, 128, '86d6721bda2c71be'],
  ['pvrtc2a', 128, 16, 64, '6438c146a7e6644e'],
])('%s of %ix%i decodes as in Cocos', (codec, width, height, count, hash) => {
  const blocks = randomBlocks(count, width, codec === 'etc1' ? asEtc1 : asPlainPvrtc);
  const pixels = pixelsOf(compressedPvr(3, codec, width, height, blocks));
  expect(createHash('sha256').update(pixels).digest('hex').slice(0, 16)).toBe(hash);
});

test.each([
  ['all four neighbours', 0, [0, 127, 0, 127]],
  ['its row', 1, [0, 0, 0, 0]],
  ['its column', 1 | (1 << 20), [0, 255, 0, 255]],
])('a pixel of 2-bit PVRTC that is not stored takes its weight from %s', (_, mode, row) => {
  // The stored pixels of the even rows are black, and those of the odd rows white.
  const blocks = repeated(4, pvrtcBlock(0xff00ff00 | mode, 0x8001, 0xffff));
  const reds = channelOf(pixelsOf(compressedPvr(3, 'pvrtc2', 16, 8, blocks)), 0);
  expect(reds.slice(0, 4)).toEqual(row);
});

test('the fullest blue of a translucent PVRTC colour is 255', () => {
  const file = compressedPvr(3, 'pvrtc4a', 8, 8, repeated(4, pvrtcBlock(0xffffffff, 0, 0x400f)));
  expect([...pixelsOf(file).subarray(0, 4)]).toEqual([0, 0, 255, 136]);
});

test('ETC1 takes its alpha from the red of a second image, of any size', () => {
  const alpha = pkm(8, 4, Buffer.from([...flatEtc1(3, 0, 0), ...flatEtc1(15, 0, 0)]));
  const image = openCompressedImage(pkm(16, 1, repeated(4, flatEtc1(1, 2, 3)))).withAlpha(alpha);
  expect([...image.pixels().subarray(28, 36)]).toEqual([19, 36, 53, 53, 19, 36, 53, 255]);
});

test.each([
  ['a truncated pkm', { 'a.pkm': SAMPLES['a.pkm'].subarray(0, -1) }, 'it is truncated: it ends after 79 bytes'],
  ['a huge size', { 'a.pkm': pkm(8000, 8000, BLOCKS) }, 'it is truncated'],
  ['a size past the limit', { 'a.pkm': pkm(60000, 4, BLOCKS) }, 'the limit is 16384 a side'],
  ['ETC2', { 'a.pkm': pkm(4, 4, BLOCKS, 3) }, 'GPU-compressed (ETC2)'],
  [
    'PVRTC of an odd size',
    { 'a.pkm': compressedPvr(3, 'pvrtc4', 12, 8, BLOCKS) },
    'the sides of PVRTC are powers of two',
  ],
  [
    'a truncated alpha',
    { 'a.pkm@alpha': SAMPLES['a.pkm'].subarray(0, 20) },
    '"res/a.pkm@alpha", is bad: it is truncated',
  ],
  ['an alpha in PNG', { 'a.pkm@alpha': png(14, 7) }, '"res/a.pkm@alpha", is bad: it is not an ETC1 image'],
])('%s is refused by name and cause', async (_, files, cause) => {
  const named = Object.entries({ 'a.pkm': SAMPLES['a.pkm'], ...files }).map(([name, bytes]) => [`res/${name}`, bytes]);
  const game = await play('', Object.fromEntries(named));
  expect(game.get('cc.Sprite:create("a.pkm") == nil')).toBe(true);
  expect(game.warnings).toEqual([expect.stringContaining('cannot load image "a.pkm": ')]);
  expect(game.warnings[0]).toContain(cause);
});

test('the suffix of the alpha can be changed', async () => {
  const game = await play('cc.TextureCache:setETC1AlphaFileSuffix(".a")', {
    'res/a.pkm': SAMPLES['a.pkm'],
    'res/a.pkm@alpha': 'not looked at',
    'res/b.pkm': SAMPLES['a.pkm'],
    'res/b.pkm.a': 'looked at',
  });
  expect(game.get('{ cc.Sprite:create("a.pkm") ~= nil, cc.Sprite:create("b.pkm") ~= nil }')).toEqual([true, false]);
});

test('a change to the alpha alone has the image read again', async () => {
  const game = await play('', { 'res/a.pkm': SAMPLES['a.pkm'] });
  const { engine } = game.runtime;
  engine.files.write('/.saves/a.pkm', SAMPLES['a.pkm']);
  game.lua('scene:addChild(cc.Sprite:create("/.saves/a.pkm"))');
  engine.files.write('/.saves/a.pkm@alpha', SAMPLES['a.pkm'].subarray(0, 20));
  await refreshAssets(engine, ['.saves/a.pkm@alpha']);
  expect(game.warnings).toEqual([expect.stringMatching(/cannot update .saves\/a.pkm.*its alpha.*truncated/)]);
});

test.each(['a.pkm', 'etc.pvr', 'two.pvr', 'four.pvr'])('%s, damaged anywhere, decodes whole or is refused', (name) => {
  const sound = SAMPLES[name];
  const edits = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { maxLength: 4 });
  const property = fc.property(edits, fc.nat(2 * sound.length), (changes, length) => {
    const bytes = Uint8Array.from(sound);
    for (const [at, byte] of changes) bytes[at] = byte;
    let image;
    try {
      image = openCompressedImage(bytes.subarray(0, length));
    } catch (error) {
      expect(error.message).toMatch(/^it is (truncated|damaged|GPU-compressed|\d+x\d+; the limit)/);
    }
    if (!image) return;
    expect(image.pixels()).toHaveLength(4 * image.width * image.height);
    expect(image.width * image.height).toBeLessThanOrEqual(4 * sound.length);
  });
  fc.assert(property, { seed: 20, numRuns: 400 });
});
