import { checkLength, hasSignature, viewOf } from '../bytes.ts';
import { checkImageSize } from '../limits.ts';
import type { RawImage } from './image-file.ts';

const HEADER = 18;
const FOOTER = 26;
/** The image types, which `RUN_LENGTH` may be added to. */
const [MAPPED, TRUE_COLOR, GREY, RUN_LENGTH] = [1, 2, 3, 8];
/** The bits of a pixel that each type may have. */
const DEPTHS: Readonly<Record<number, readonly number[] | undefined>> = {
  [MAPPED]: [8, 16],
  [TRUE_COLOR]: [15, 16, 24, 32],
  [GREY]: [8, 16],
};
const [ALPHA_BITS, FROM_RIGHT, FROM_TOP] = [15, 0x10, 0x20];
/** Where version 2's extension area says what the fourth channel is, and two of the answers. */
const [ATTRIBUTES_TYPE, STRAIGHT, PREMULTIPLIED] = [494, 3, 4];

/** The format has no signature, so this goes by a header that makes sense. */
export function isTga(bytes: Uint8Array): boolean {
  const type = bytes[2] & ~RUN_LENGTH;
  const paletteFits = bytes[1] === 1 ? DEPTHS[TRUE_COLOR]?.includes(bytes[7]) : bytes[1] === 0 && type !== MAPPED;
  return Boolean(bytes.length >= HEADER && paletteFits && DEPTHS[type]?.includes(bytes[16]) && bytes[17] < 0x40);
}

/** Calls `put` for each run of pixels, with the distance between their bytes. A run may go on into the next row. */
function eachRun(
  bytes: Uint8Array,
  start: number,
  count: number,
  put: (at: number, length: number, step: number) => void,
): void {
  const stride = (bytes[16] + 7) >> 3;
  const compressed = bytes[2] & RUN_LENGTH;
  for (let [at, left] = [start, count]; left > 0;) {
    const packet = compressed ? bytes[at++] : 0;
    const length = compressed ? Math.min(left, (packet & 0x7f) + 1) : left;
    const step = packet & 0x80 ? 0 : stride;
    const end = at + step * (length - 1) + stride;
    checkLength(bytes, end);
    put(at, length, step);
    [at, left] = [end, left - length];
  }
}

function attributesTypeOf(bytes: Uint8Array): number | undefined {
  const footer = bytes.length - FOOTER;
  const area =
    footer > 0 && hasSignature(bytes, 'TRUEVISION-XFILE', footer + 8) && viewOf(bytes).getUint32(footer, true);
  return area ? bytes[area + ATTRIBUTES_TYPE] : undefined;
}

/** Truevision TGA, versions 1 and 2: mapped, true colour or grey, plain or run-length coded, from any corner. */
export function openTga(bytes: Uint8Array): RawImage {
  const word = (at: number): number => bytes[at] | (bytes[at + 1] << 8);
  const [width, height, type, descriptor] = [word(12), word(14), bytes[2] & ~RUN_LENGTH, bytes[17]];
  checkImageSize(width, height);
  const [palette, firstEntry, entries, entrySize] = [HEADER + bytes[0], word(3), word(5), (bytes[7] + 7) >> 3];
  const start = palette + bytes[1] * entries * entrySize;
  eachRun(bytes, start, width * height, () => {});
  const depth = bytes[type === MAPPED ? 7 : 16];
  const attributes = attributesTypeOf(bytes);

  /** As RGBA, with red in the top byte. */
  function colorAt(at: number): number {
    if (type === GREY) return bytes[at] * 0x1010100 + (depth === 16 ? bytes[at + 1] : 255);
    if (depth >= 24) return (word(at + 1) << 16) | (bytes[at] << 8) | (depth === 32 ? bytes[at + 3] : 255);
    const widen = (shift: number): number => Math.round((((word(at) >> shift) & 31) * 255) / 31);
    const isClear = descriptor & ALPHA_BITS && word(at) < 0x8000;
    return (widen(10) << 24) | (widen(5) << 16) | (widen(0) << 8) | (isClear ? 0 : 255);
  }

  function pixelAt(at: number): number {
    if (type !== MAPPED) return colorAt(at);
    const entry = (bytes[16] === 8 ? bytes[at] : word(at)) - firstEntry;
    return entry >= 0 && entry < entries ? colorAt(palette + entry * entrySize) : 0;
  }

  function pixels(): Uint8Array {
    const rgba = new Uint8Array(4 * width * height);
    const view = viewOf(rgba);
    let [index, anyAlpha] = [0, 0];
    eachRun(bytes, start, width * height, (at, length, step) => {
      for (let i = 0; i < length; i++, index++) {
        const x = descriptor & FROM_RIGHT ? width - 1 - (index % width) : index % width;
        const row = Math.floor(index / width);
        const color = pixelAt(at + i * step);
        anyAlpha |= color & 255;
        view.setUint32(4 * ((descriptor & FROM_TOP ? row : height - 1 - row) * width + x), color);
      }
    });
    // Writers often forget to declare their alpha, so an undeclared one counts unless it is all zero.
    const hasAlpha = attributes === undefined ? descriptor & ALPHA_BITS || anyAlpha : attributes >= STRAIGHT;
    if (!hasAlpha) for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
    return rgba;
  }
  return { format: 'tga', width, height, premultiplied: attributes === PREMULTIPLIED, pixels };
}
