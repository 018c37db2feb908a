import { deflateSync } from 'node:zlib';
import { encode } from 'jpeg-js';
import { BLUE, GREEN, RED, YELLOW } from './files.js';

/** Painters take (x, y) with y down, as `png` does. This one is red and green above blue and yellow. */
export const quadrants = (width, height) => (x, y) =>
  y < height / 2 ? (x < width / 2 ? RED : GREEN) : x < width / 2 ? BLUE : YELLOW;

export const CLEAR = [0, 0, 0, 0];

function eachPixel(width, height, paint, convert) {
  return Buffer.from(
    Array.from({ length: width * height }, (_, i) => {
      const [r, g, b, a = 255] = paint(i % width, Math.floor(i / width));
      return convert(r, g, b, a);
    }).flat(),
  );
}

const word = (bits) => [bits & 255, bits >> 8];

/** Each layout's number in version 2, and the bytes of a pixel. */
export const PVR_LAYOUTS = {
  rgba4444: [0x10, (r, g, b, a) => word(((r >> 4) << 12) | ((g >> 4) << 8) | ((b >> 4) << 4) | (a >> 4))],
  rgba5551: [0x11, (r, g, b, a) => word(((r >> 3) << 11) | ((g >> 3) << 6) | ((b >> 3) << 1) | (a >> 7))],
  rgba8888: [0x12, (r, g, b, a) => [r, g, b, a]],
  rgb565: [0x13, (r, g, b) => word(((r >> 3) << 11) | ((g >> 2) << 5) | (b >> 3))],
  rgb888: [0x15, (r, g, b) => [r, g, b]],
  l8: [0x16, (r) => [r]],
  la88: [0x17, (r, _g, _b, a) => [r, a]],
  bgra8888: [0x1a, (r, g, b, a) => [b, g, r, a]],
  a8: [0x1b, (_r, _g, _b, a) => [a]],
};

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

export function pvr2(width, height, paint, layout = 'rgba8888') {
  const [type, convert] = PVR_LAYOUTS[layout];
  const data = eachPixel(width, height, paint, convert);
  return Buffer.concat([
    words(52, height, width, 0, type, data.length, 0, 0, 0, 0, 0),
    Buffer.from('PVR!'),
    words(1),
    data,
  ]);
}

/** It has four bytes of metadata. */
export function pvr3(width, height, paint, layout = 'rgba8888', flags = 0) {
  const format = Buffer.alloc(8);
  format.write(layout.replace(/\d+/, ''));
  format.set(Array.from(layout.replace(/\D+/, ''), Number), 4);
  const data = eachPixel(width, height, paint, PVR_LAYOUTS[layout][1]);
  return Buffer.concat([
    Buffer.from('PVR\x03'),
    words(flags),
    format,
    words(0, 0, height, width, 1, 1, 1, 1, 4, 0),
    data,
  ]);
}

export function ccz(content, signature = 'CCZ!') {
  const header = Buffer.alloc(16);
  header.write(signature);
  header.writeUInt32BE(content.length, 12);
  return Buffer.concat([header, deflateSync(content)]);
}

/** Big-endian RGBA in one strip, which comes before the directory. */
export function tiff(width, height, paint, compression = 1) {
  const data = eachPixel(width, height, paint, (...channels) => channels);
  const tags = Object.entries({
    256: width,
    257: height,
    258: 8,
    259: compression,
    262: 2,
    273: 8,
    277: 4,
    279: data.length,
    338: 2,
  });
  const [header, directory] = [Buffer.from('MM\0*....'), Buffer.alloc(2 + 12 * tags.length)];
  header.writeUInt32BE(8 + data.length, 4);
  directory.writeUInt16BE(tags.length);
  tags.forEach(([tag, value], i) =>
    [Number(tag), 3, 0, 1, value].forEach((field, j) => directory.writeUInt16BE(field, 2 + 12 * i + 2 * j)),
  );
  return Buffer.concat([header, data, directory]);
}

/** A TGA of any `type` and `depth`, whose pixels and palette are in `data` as the file has them. */
export function tga({ width, height, type = 2, depth = 32, descriptor = 8, palette = [0, 0, 0], id = '' }, data) {
  const map = [...word(palette[0]), ...word(palette[1]), palette[2]];
  const header = [id.length, Number(palette[1] > 0), type, ...map, 0, 0, 0, 0, ...word(width), ...word(height)];
  return Buffer.concat([Buffer.from([...header, depth, descriptor]), Buffer.from(id), Buffer.from(data)]);
}

export function jpeg(width, height, paint) {
  return encode({ width, height, data: eachPixel(width, height, paint, (...channels) => channels) }, 100).data;
}

function webp(...chunks) {
  const parts = chunks.flatMap(([type, data]) => [
    Buffer.from(type),
    words(data.length),
    data,
    Buffer.alloc(data.length & 1),
  ]);
  const body = Buffer.concat([Buffer.from('WEBP'), ...parts]);
  return Buffer.concat([Buffer.from('RIFF'), words(body.length), body]);
}

const LOSSY = ['VP8 ', Buffer.from('0AEAnQEqBgAEAAFAJiWgAnS6AfgAA7AA/vLrf/zYFc1z7/f/0uD9Lg/S4P/SkAAA', 'base64')];
const LOSSLESS = ['VP8L', Buffer.from('LwXAABAHEP2PAgYiov8B', 'base64')];

/** Red, 6 by 4, in the three forms of WebP. The lossless one is half transparent. */
export const WEBPS = {
  lossy: webp(LOSSY),
  lossless: webp(LOSSLESS),
  extended: webp(['VP8X', Buffer.from([0, 0, 0, 0, 5, 0, 0, 3, 0, 0])], LOSSY),
};

function element(value) {
  if (typeof value === 'string') return `<string>${value}</string>`;
  if (typeof value === 'boolean') return `<${value}/>`;
  if (typeof value === 'number') return `<real>${value}</real>`;
  if (Array.isArray(value)) return `<array>${value.map(element).join('')}</array>`;
  return `<dict>\n${Object.entries(value)
    .map(([key, each]) => `<key>${key}</key>${element(each)}\n`)
    .join('')}</dict>`;
}

export function plist(value) {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0">\n${element(value)}\n</plist>\n`;
}

/** An atlas whose frames are each `{ rect: [x, y, width, height], rotated, offset, size }`, and any other fields. */
export function atlas(textureFileName, frames, format = 2) {
  const entry = ({
    rect: [x, y, width, height],
    rotated = false,
    offset = [0, 0],
    size = [width, height],
    ...others
  }) => {
    const [frame, shift, source] = [`{{${x},${y}},{${width},${height}}}`, `{${offset.join()}}`, `{${size.join()}}`];
    const forms = [
      { x, y, width, height, offsetX: offset[0], offsetY: offset[1], originalWidth: size[0], originalHeight: size[1] },
      { frame, offset: shift, sourceSize: source },
      { frame, offset: shift, sourceSize: source, rotated },
      {
        textureRect: frame,
        spriteSize: `{${width}, ${height}}`,
        spriteOffset: shift,
        spriteSourceSize: source,
        textureRotated: rotated,
      },
    ];
    return { ...forms[format], ...others };
  };
  return plist({
    frames: Object.fromEntries(Object.entries(frames).map(([name, each]) => [name, entry(each)])),
    metadata: { format, ...(textureFileName && { textureFileName }) },
  });
}

/** Lua that names the caches. */
export const CACHES =
  'textures = director:getTextureCache() frames = cc.SpriteFrameCache:getInstance() files = cc.FileUtils:getInstance() ';
