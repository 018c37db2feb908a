import CRC32 from 'crc-32';
import { zlibSync } from 'fflate';
import { PNG_SIGNATURE } from '../../core/assets/images/png.ts';
import { premultiply } from '../../core/assets/images/decode.ts';
import { CCZ_HEADER, PVR_HEADER, V3_PREMULTIPLIED } from '../../core/assets/images/pvr.ts';
import type { Bitmap } from './bitmap.ts';

// Both compress with fflate, because the bytes from Node's zlib vary with its version and the processor.

const UP_FILTER = 2;

function chunk(type: string, content: Uint8Array): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), content, Buffer.alloc(4)]);
  bytes.writeUInt32BE(content.length);
  bytes.writeInt32BE(CRC32.buf(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** Rows as they are, which suits flat art, or less the row above, which suits painted art. */
function filterRows({ width, height, data }: Bitmap, filter: number): Uint8Array {
  const stride = 4 * width;
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0, to = 0; y < height; y++) {
    rows[to++] = filter;
    for (let at = y * stride; at < (y + 1) * stride; at++)
      rows[to++] = data[at] - (filter && y ? data[at - stride] : 0);
  }
  return rows;
}

function encodePng(bitmap: Bitmap): Uint8Array {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(bitmap.width, 0);
  header.writeUInt32BE(bitmap.height, 4);
  const [plain, filtered] = [0, UP_FILTER].map((filter) => zlibSync(filterRows(bitmap, filter)));
  return Buffer.concat([
    Buffer.from(PNG_SIGNATURE, 'latin1'),
    chunk('IHDR', header),
    chunk('IDAT', plain.length <= filtered.length ? plain : filtered),
    chunk('IEND', new Uint8Array(0)),
  ]);
}

/** Version 3, which can say that it is premultiplied, so that it reads the same whatever a game assumes of PVR files. */
function encodePvrCcz({ width, height, data }: Bitmap): Uint8Array {
  const header = Buffer.alloc(PVR_HEADER);
  header.write('PVR\x03');
  header.writeUInt32LE(V3_PREMULTIPLIED, 4);
  header.write('rgba\x08\x08\x08\x08', 8);
  // Then the depth, and the counts of surfaces, faces and mipmap levels.
  [height, width, 1, 1, 1, 1].forEach((field, i) => header.writeUInt32LE(field, 24 + 4 * i));
  const wrapper = Buffer.alloc(CCZ_HEADER);
  wrapper.write('CCZ!\0\0\0\x02');
  wrapper.writeUInt32BE(PVR_HEADER + data.length, 12);
  return Buffer.concat([wrapper, zlibSync(Buffer.concat([header, premultiply(data.slice())]))]);
}

/** By the file's extension. */
export const ENCODERS = { png: encodePng, 'pvr.ccz': encodePvrCcz };
export type PageFormat = keyof typeof ENCODERS;
