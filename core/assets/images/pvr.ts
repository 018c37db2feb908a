import { hasSignature, checkLength, viewOf } from '../bytes.ts';
import { inflate } from '../inflate.ts';
import { checkImageSize, MAX_INFLATED_BYTES, formatSize } from '../limits.ts';
import { gpuCompressed, type RawImage } from './image-file.ts';

/** Of both versions. */
export const PVR_HEADER = 52;
export const CCZ_HEADER = 16;
export const V3_PREMULTIPLIED = 2;

// A layout is its channels and then the bits of each; `l` is grey.
// prettier-ignore
const V2_LAYOUTS: Readonly<Record<number, string>> = {
  0x10: 'rgba4444', 0x11: 'rgba5551', 0x12: 'rgba8888', 0x13: 'rgb565', 0x15: 'rgb888', 0x16: 'l8', 0x17: 'la88',
  0x1a: 'bgra8888', 0x1b: 'a8',
};
const LAYOUTS = Object.values(V2_LAYOUTS);

function compressionOfV2(type: number): string | undefined {
  if ([0x0c, 0x0d, 0x18, 0x19].includes(type)) return 'PVRTC';
  if (type >= 0x20 && type <= 0x24) return 'DXT';
  return type === 0x36 ? 'ETC' : undefined;
}

function compressionOfV3(format: number): string {
  if (format <= 5) return format <= 3 ? 'PVRTC' : 'PVRTC-II';
  if (format === 6) return 'ETC';
  if (format >= 22 && format <= 26) return 'ETC2';
  if (format <= 15) return 'DXT';
  return format >= 27 && format <= 50 ? 'ASTC' : `format ${format}`;
}

const WORD_VALUES = 0x10000;

/** Widens pixels to RGBA. Channels of 8 bits are bytes in order; narrower ones fill a 16-bit word from its top. */
function widen(data: Uint8Array, count: number, layout: string): Uint8Array {
  if (layout === 'rgba8888') return new Uint8Array(data.subarray(0, 4 * count));
  if (layout.endsWith('8') || count <= WORD_VALUES) return widenChannels(data, count, layout);
  // Widening each possible word once is several times faster than widening each pixel.
  const words = new Uint8Array(2 * WORD_VALUES).map((_, at) => (at % 2 ? at >> 9 : at >> 1));
  const colors = new Int32Array(widenChannels(words, WORD_VALUES, layout).buffer);
  const pixels = new Int32Array(count);
  for (let i = 0; i < count; i++) pixels[i] = colors[data[2 * i] | (data[2 * i + 1] << 8)];
  return new Uint8Array(pixels.buffer);
}

function widenChannels(data: Uint8Array, count: number, layout: string): Uint8Array {
  const pixels = new Uint8Array(4 * count).fill(layout === 'a8' ? 0 : 255);
  const channels = layout.length / 2;
  let shift = 16;
  for (let channel = 0; channel < channels; channel++) {
    const bits = Number(layout[channels + channel]);
    const max = 2 ** bits - 1;
    shift -= bits;
    for (const target of layout[channel] === 'l' ? [0, 1, 2] : ['rgba'.indexOf(layout[channel])]) {
      for (let i = 0; i < count; i++) {
        pixels[4 * i + target] =
          bits === 8
            ? data[channels * i + channel]
            : Math.round(((((data[2 * i] | (data[2 * i + 1] << 8)) >> shift) & max) * 255) / max);
      }
    }
  }
  return pixels;
}

/** Only the first mipmap level is read. */
function rawImage(bytes: Uint8Array, start: number, sizeAt: number, layout: string, premultiplied: boolean): RawImage {
  const view = viewOf(bytes);
  const [height, width] = [view.getUint32(sizeAt, true), view.getUint32(sizeAt + 4, true)];
  checkImageSize(width, height);
  const bytesPerPixel = layout.endsWith('8') ? layout.length / 2 : 2;
  checkLength(bytes, start + width * height * bytesPerPixel);
  return {
    format: 'pvr',
    width,
    height,
    premultiplied,
    pixels: () => widen(bytes.subarray(start), width * height, layout),
  };
}

export function openPvr2(bytes: Uint8Array): RawImage {
  checkLength(bytes, PVR_HEADER);
  const type = bytes[16];
  const compression = compressionOfV2(type);
  if (compression) throw gpuCompressed(compression);
  if (!V2_LAYOUTS[type]) throw new Error(`its PVR pixel format, 0x${type.toString(16)}, cannot be read`);
  return rawImage(bytes, PVR_HEADER, 4, V2_LAYOUTS[type], false);
}

export function openPvr3(bytes: Uint8Array): RawImage {
  checkLength(bytes, PVR_HEADER);
  const view = viewOf(bytes);
  if (view.getUint32(12, true) === 0) throw gpuCompressed(compressionOfV3(view.getUint32(8, true)));
  const names = String.fromCharCode(...bytes.subarray(8, 12).filter(Boolean));
  const layout = names.replace('i', 'l') + bytes.subarray(12, 16).filter(Boolean).join('');
  if (!LAYOUTS.includes(layout)) throw new Error(`its PVR pixel format, ${JSON.stringify(layout)}, cannot be read`);
  return rawImage(bytes, PVR_HEADER + view.getUint32(48, true), 24, layout, (bytes[4] & V3_PREMULTIPLIED) !== 0);
}

/** The file inside a ccz, whose big-endian header gives a method at byte 4 and the unpacked length at byte 12. */
export function unpackCcz(bytes: Uint8Array): Uint8Array {
  if (hasSignature(bytes, 'CCZp')) throw new Error('it is encrypted (CCZp); export it without content protection');
  checkLength(bytes, CCZ_HEADER);
  const view = viewOf(bytes);
  if (view.getUint16(4) !== 0) throw new Error(`its ccz compression method is ${view.getUint16(4)}, and not zlib`);
  const length = view.getUint32(12);
  if (length > MAX_INFLATED_BYTES) {
    throw new Error(`it unpacks to more than the limit of ${formatSize(MAX_INFLATED_BYTES)}`);
  }
  return inflate(bytes.subarray(CCZ_HEADER), length);
}
