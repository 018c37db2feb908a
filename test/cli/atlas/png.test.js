import { deflateSync } from 'node:zlib';
import CRC32 from 'crc-32';
import { expect, test } from 'vitest';
import { decodeBitmap } from '../../../cli/atlas/decode.ts';
import { packAtlases } from '../../../cli/atlas/pack.ts';
import { folder } from '../../support/files.js';

const [GREY, RGB, PALETTE, GREY_ALPHA, RGBA] = [0, 2, 3, 4, 6];

function chunk(type, content) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(content), Buffer.alloc(4)]);
  bytes.writeUInt32BE(content.length);
  bytes.writeInt32BE(CRC32.buf(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A PNG one pixel wide. Each row is its bytes, with no filter. */
function column(type, depth, rows, { interlace = 0, idat, ...chunks } = {}) {
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', [0, 0, 0, 1, 0, 0, 0, rows.length, depth, type, 0, 0, interlace]),
    ...Object.entries(chunks).map(([name, content]) => chunk(name, content)),
    chunk('IDAT', idat ?? deflateSync(Buffer.from(rows.flatMap((row) => [0, row].flat())))),
    chunk('IEND', []),
  ]);
}

const PLTE = [1, 2, 3, 4, 5, 6];

// prettier-ignore
test.each([
  ['1-bit grey', column(GREY, 1, [0x80, 0]), '255,255,255,255,0,0,0,255'],
  ['4-bit grey with a clear shade', column(GREY, 4, [0x20, 0x30], { tRNS: [0, 3] }), '34,34,34,255,51,51,51,0'],
  ['8-bit grey with a clear shade', column(GREY, 8, [7, 9], { tRNS: [0, 9] }), '7,7,7,255,0,0,0,0'],
  ['16-bit grey', column(GREY, 16, [[128, 128], [255, 255]]), '128,128,128,255,255,255,255,255'],
  ['grey and alpha', column(GREY_ALPHA, 8, [[7, 8], [9, 10]]), '7,7,7,8,9,9,9,10'],
  ['RGB with a clear colour', column(RGB, 8, [[1, 2, 3], [1, 2, 4], [9, 9, 9]], { tRNS: [0, 1, 0, 2, 0, 4] }), '1,2,3,255,0,0,0,0,9,9,9,255'],
  ['RGB with a suggested palette', column(RGB, 8, [[7, 8, 9]], { PLTE }), '7,8,9,255'],
  ['16-bit RGBA', column(RGBA, 16, [[1, 1, 2, 2, 3, 3, 255, 255]]), '1,2,3,255'],
  ['interlaced RGBA', column(RGBA, 8, [[1, 2, 3, 4], [5, 6, 7, 8]], { interlace: 1 }), '1,2,3,4,5,6,7,8'],
  ['a 2-bit palette', column(PALETTE, 2, [0x40, 0], { PLTE }), '4,5,6,255,1,2,3,255'],
  ['a palette with alpha', column(PALETTE, 8, [1, 0], { PLTE, tRNS: [9] }), '4,5,6,255,1,2,3,9'],
])('a PNG of %s gives its pixels as RGBA', async (_, bytes, pixels) => {
  expect((await decodeBitmap(bytes)).data.join()).toBe(pixels);
});

const pack = (files) => packAtlases(folder(files), { format: 'png', maxSize: 64, exclude: [] });

test('a valid PNG that cannot be decoded stays loose', async () => {
  const files = {
    'a.png': column(PALETTE, 1, [0x80, 0], { PLTE, interlace: 1 }),
    'b.png': column(PALETTE, 8, [1, 0], { PLTE, tRNS: [1, 2, 3] }),
  };
  expect(await pack(files)).toEqual([
    'a.png: left loose, because it is interlaced, with under 8 bits a pixel',
    expect.stringContaining('b.png: left loose, because its pixels cannot be decoded'),
  ]);
});

test('a PNG whose compressed pixels are cut short is refused', async () => {
  const idat = deflateSync(Buffer.from([0, 1, 0, 2])).subarray(0, -2);
  await expect(pack({ 'a.png': column(GREY, 8, [1, 2], { idat }) })).rejects.toThrow(/a.png: .*truncated or damaged/);
});
