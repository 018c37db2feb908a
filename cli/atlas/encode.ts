import { zlibSync } from 'fflate';
import { premultiply } from '../../core/assets/images/decode.ts';
import { CCZ_HEADER, PVR_HEADER, V3_PREMULTIPLIED } from '../../core/assets/images/pvr.ts';
import type { Bitmap } from './bitmap.ts';
import { encodePng } from './png.ts';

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
