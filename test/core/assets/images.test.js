import { gzipSync } from 'node:zlib';
import CRC32 from 'crc-32';
import fc from 'fast-check';
import { encode as encodePng } from 'fast-png';
import { expect, test } from 'vitest';
import { isStraightInCocos } from '../../../core/assets/images/decode.ts';
import { openImage } from '../../../core/assets/images/open.ts';
import { inflate } from '../../../core/assets/inflate.ts';
import { TextureCache } from '../../../core/assets/texture-cache.ts';
import { describeFile } from '../../../host/project/describe.ts';
import { CACHES, ccz, jpeg, PVR_LAYOUTS, pvr2, pvr3, quadrants, tga, tiff, WEBPS } from '../../support/assets.js';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

const paint = quadrants(6, 4);
const SAMPLES = {
  png: Buffer.from(png(6, 4, paint)),
  jpeg: jpeg(6, 4, paint),
  'lossy WebP': WEBPS.lossy,
  'lossless WebP': WEBPS.lossless,
  'extended WebP': WEBPS.extended,
  'PVR 2': pvr2(6, 4, paint),
  'PVR 3': pvr3(6, 4, paint, 'rgba4444'),
  'pvr.ccz': ccz(pvr2(6, 4, paint, 'rgba5551')),
  'pvr.gz': gzipSync(pvr3(6, 4, paint)),
  tiff: tiff(6, 4, paint),
  tga: tga({ width: 6, height: 4, type: 10 }, [0x80 + 21, 1, 2, 3, 4, 1, 5, 6, 7, 8, 9, 10, 11, 12]),
};
const SEEDED = { seed: 5, numRuns: 300 };

function patched(bytes, at, ...values) {
  const copy = Buffer.from(bytes);
  copy.set(values, at);
  return copy;
}

function pngOfSize(width, height) {
  const bytes = Buffer.from(SAMPLES.png);
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  bytes.writeInt32BE(CRC32.buf(bytes.subarray(12, 29)), 29);
  return bytes;
}

test('every format gives its size at once, whatever its extension, and with padding after it', async () => {
  const samples = Object.values(SAMPLES).flatMap((bytes) => [bytes, Buffer.concat([bytes, Buffer.alloc(9)])]);
  const game = await play('', Object.fromEntries(samples.map((bytes, i) => [`res/${i}.jpg`, bytes])));
  const sizes = samples.map((_, i) => game.get(`cc.Sprite:create("${i}.jpg"):getContentSize()`));
  expect(game.warnings).toEqual([]);
  expect(sizes).toEqual(samples.map(() => ({ width: 6, height: 4 })));
});

test.each([
  ['an empty file', '', /it is empty/],
  ['a truncated PNG', SAMPLES.png.subarray(0, 60), /truncated: it ends after 60 bytes/],
  ['a PNG with a wrong byte', patched(SAMPLES.png, 45, 1), /damaged: the IDAT chunk at byte 33 fails its checksum/],
  ['a truncated JPEG', SAMPLES.jpeg.subarray(0, -6), /truncated/],
  ['a truncated WebP', WEBPS.lossy.subarray(0, -6), /truncated/],
  ['a truncated PVR', SAMPLES['PVR 2'].subarray(0, -1), /truncated/],
  ['a truncated ccz', SAMPLES['pvr.ccz'].subarray(0, -8), /truncated or damaged/],
  ['an encrypted ccz', ccz(SAMPLES['PVR 2'], 'CCZp'), /encrypted \(CCZp\)/],
  ['a scrambled PNG', SAMPLES.png.map((byte) => byte ^ 0x5a), /another format, damaged or encrypted/],
  ['PVRTC in version 2', patched(SAMPLES['PVR 2'], 16, 0x19), /GPU-compressed \(PVRTC\)/],
  ['ETC in version 3', patched(SAMPLES['PVR 3'], 8, 6, 0, 0, 0, 0, 0, 0, 0), /GPU-compressed \(ETC\)/],
  ['a DDS', 'DDS and so on', /GPU-compressed \(DDS\)/],
  ['a GIF', 'GIF89a', /it is a GIF; save it as PNG/],
  ['a compressed TIFF', tiff(6, 4, paint, 5), /TIFF other than uncompressed/],
  ['a loose SVG', '<?xml version="1.0"?>\n<svg width="4"/>', /packed first with `moonstage atlas`/],
  ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1', /git lfs pull/],
  ['a side past the limit', pngOfSize(16385, 1), /it is 16385x1; the limit is 16384 a side/],
  ['an area past the limit', pngOfSize(9000, 9000), /it is 9000x9000; the limit is .* 67108864 pixels/],
  ['a ccz that claims 4 GiB', patched(SAMPLES['pvr.ccz'], 12, 255), /unpacks to more than the limit of 257 MiB/],
])('%s is refused by name and cause', async (_, bytes, cause) => {
  const game = await play('', { 'res/hero.png': bytes });
  expect(game.get('cc.Sprite:create("hero.png") == nil')).toBe(true);
  expect(game.warnings).toEqual([expect.stringMatching(cause)]);
  expect(game.warnings[0]).toContain('cannot load image "hero.png"');
});

test('an embedded image is cached under its key', async () => {
  const game = await play(CACHES);
  const cache = game.runtime.engine.service(TextureCache);
  const texture = cache.fromBytes('fire.plist#texture', gzipSync(SAMPLES.tiff));
  expect(cache.fromBytes('fire.plist#texture', SAMPLES.png)).toBe(texture);
  expect(game.get('textures:getTextureForKey("fire.plist#texture"):getPixelsWide()')).toBe(6);
});

test.each(['rgba4444', 'rgba5551', 'rgb565'])('a large PVR in %s widens as its rows do alone', (layout) => {
  const colorAt = (x, y) => [x % 256, y % 256, (x * y) % 256, (x + 3 * y) % 256];
  const whole = openImage(pvr3(300, 300, colorAt, layout)).pixels();
  const row = openImage(pvr3(300, 1, (x) => colorAt(x, 299), layout)).pixels();
  expect(whole.subarray(-row.length)).toEqual(row);
});

test.each([
  ['rgba8888', [255, 132, 0, 136]],
  ['bgra8888', [255, 132, 0, 136]],
  ['rgba4444', [255, 136, 0, 136]],
  ['rgba5551', [255, 132, 0, 255]],
  ['rgb565', [255, 134, 0, 255]],
  ['rgb888', [255, 132, 0, 255]],
  ['l8', [255, 255, 255, 255]],
  ['la88', [255, 255, 255, 136]],
  ['a8', [0, 0, 0, 136]],
])('PVR pixels in %s widen to RGBA in both versions', (layout, expected) => {
  for (const write of [pvr2, pvr3]) {
    const image = openImage(write(2, 1, () => [255, 132, 0, 136], layout));
    expect([...image.pixels()]).toEqual([...expected, ...expected]);
  }
});

const [R, B, G] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 255, 0, 255],
];
/** The extension area and the footer of version 2, after a header and `length` bytes. */
const extension = (length, attributes) => [
  ...Buffer.alloc(494),
  attributes,
  18 + length,
  ...Buffer.alloc(7),
  ...Buffer.from('TRUEVISION-XFILE.\0'),
];

test.each([
  ['from the bottom', { width: 1, height: 2 }, [...R, ...B], [R, B]],
  ['from the top, with an id', { width: 1, height: 2, descriptor: 0x28, id: 'me' }, [...R, ...B], [B, R]],
  ['from the right', { descriptor: 0x18 }, [...R, ...G], [G, B]],
  ['of 24 bits', { depth: 24, descriptor: 0 }, [0, 0, 255, 0, 255, 0], [R, G]],
  ['of 16 bits with alpha', { depth: 16, descriptor: 1 }, [0, 0xfc, 31, 0], [R, [0, 0, 255, 0]]],
  ['of 15 bits', { depth: 15, descriptor: 0 }, [0, 0x7c, 0xe0, 3], [R, G]],
  [
    'in grey',
    { type: 3, depth: 8, descriptor: 0 },
    [0, 200],
    [
      [0, 0, 0, 255],
      [200, 200, 200, 255],
    ],
  ],
  [
    'in run-length grey with alpha',
    { type: 11, depth: 16 },
    [0x81, 9, 7],
    [
      [9, 9, 9, 7],
      [9, 9, 9, 7],
    ],
  ],
  ['with a palette', { type: 1, depth: 8, palette: [5, 2, 32] }, [...R, ...G, 6, 5], [G, B]],
  ['with a palette that it does not use', { palette: [0, 1, 24] }, [1, 2, 3, ...G, ...B], [G, R]],
  ['with a run across rows', { width: 1, height: 3, type: 10 }, [0x81, ...G, 0, ...B], [R, G, G]],
  ['with undeclared alpha', { descriptor: 0 }, [0, 0, 9, 0, ...G], [[9, 0, 0, 0], G]],
  ['with an unused fourth byte', { descriptor: 0 }, [0, 0, 255, 0, 0, 255, 0, 0], [R, G]],
  ['whose extension says that it has no alpha', {}, [0, 0, 255, 9, ...G, ...extension(8, 0)], [R, G]],
])('a TGA %s gives its pixels upright', (_, header, data, expected) => {
  expect([...openImage(tga({ width: 2, height: 1, ...header }, data)).pixels()]).toEqual(expected.flat());
});

test('a TGA gets no dimensions in a manifest, so a page has it before a TileMapAtlas asks', () => {
  expect([describeFile(SAMPLES.tga).width, describeFile(SAMPLES.png).width]).toEqual([undefined, 6]);
});

test('of PNG and JPEG, Cocos premultiplies only a PNG that has colour and alpha', () => {
  const pngOf = (channels, more) =>
    encodePng({ width: 1, height: 1, channels, data: new Uint8Array(channels), ...more });
  const paletted = (color) => pngOf(1, { palette: [color] });
  const isStraight = (bytes) => isStraightInCocos(openImage(bytes));
  expect([pngOf(1), pngOf(2), pngOf(3), paletted([1, 2, 3]), jpeg(6, 4, paint)].map(isStraight)).not.toContain(false);
  expect([pngOf(4), paletted([1, 2, 3, 4])].map(isStraight)).toEqual([false, false]);
});

test('a TGA may say that it is premultiplied', () => {
  const open = (attributes) => openImage(tga({ width: 1, height: 1 }, [...G, ...extension(4, attributes)]));
  expect([open(3).premultiplied, open(4).premultiplied]).toEqual([false, true]);
});

test('any pixels come back whole from PVR and TIFF', () => {
  const picture = fc.tuple(
    fc.integer({ min: 1, max: 5 }),
    fc.integer({ min: 1, max: 5 }),
    fc.uint8Array({ minLength: 100, maxLength: 100 }),
  );
  fc.assert(
    fc.property(
      picture,
      fc.constantFrom(pvr2, pvr3, tiff),
      fc.constantFrom(ccz, gzipSync, (bare) => bare),
      ([width, height, data], write, wrap) => {
        const image = openImage(wrap(write(width, height, (x, y) => data.subarray(4 * (y * width + x)))));
        expect([image.width, image.height, image.pixels()]).toEqual([width, height, data.slice(0, 4 * width * height)]);
      },
    ),
    SEEDED,
  );
});

test.each(Object.keys(SAMPLES))('%s cut short anywhere is refused', (name) => {
  for (let length = 0; length < SAMPLES[name].length; length++) {
    expect(() => openImage(SAMPLES[name].subarray(0, length)), `${length} bytes`).toThrow(/^its? /);
  }
});

const damage = (bytes) =>
  fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 })), { minLength: 1, maxLength: 4 });

test.each([
  ...Object.entries(SAMPLES),
  ...Object.keys(PVR_LAYOUTS).map((layout) => [layout, pvr3(2, 2, paint, layout)]),
])('%s with wrong bytes is read whole or refused with a cause', (_, bytes) => {
  fc.assert(
    fc.property(damage(bytes), (hits) => {
      const copy = hits.reduce((each, [at, bits]) => patched(each, at, each[at] ^ bits), bytes);
      let image;
      try {
        image = openImage(copy);
      } catch (error) {
        return /^its? /.test(error.message);
      }
      return 'parts' in image || image.pixels().length === 4 * image.width * image.height;
    }),
    SEEDED,
  );
});

test('one wrong byte anywhere in a PNG is found', () => {
  for (let at = 0; at < SAMPLES.png.length; at++) {
    for (const bit of [1, 32])
      expect(() => openImage(patched(SAMPLES.png, at, SAMPLES.png[at] ^ bit)), `byte ${at}`).toThrow(/^its? /);
  }
});

test('inflating gives back any data, and never other data', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 6000, size: 'max' }), fc.boolean(), fc.nat(), (data, gzip, hit) => {
      const packed = gzip ? gzipSync(data) : ccz(data).subarray(16);
      expect(Buffer.compare(inflate(packed), data)).toBe(0);
      const at = hit % packed.length;
      let read;
      try {
        read = inflate(patched(packed, at, packed[at] ^ 4));
      } catch (error) {
        return /^its? /.test(error.message);
      }
      return Buffer.compare(read, data) === 0;
    }),
    SEEDED,
  );
});

test('inflating stops at its limit', () => {
  const packed = gzipSync(Buffer.alloc(2 ** 21));
  expect(inflate(packed, 2 ** 21).length).toBe(2 ** 21);
  expect(() => inflate(packed, 2 ** 20)).toThrow('it unpacks to more than the limit of 1 MiB');
});
