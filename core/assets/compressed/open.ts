import type { GpuFormat } from '../../render/texture.ts';
import { joinBytes } from '../bytes.ts';
import type { RawImage } from '../images/image-file.ts';
import { inflateImage } from '../images/open.ts';
import { decodeEtc1 } from './etc1.ts';
import { type BlockFile, type Codec, readBlockFile } from './header.ts';
import { decodePvrtc } from './pvrtc.ts';

/** ETC2 decodes ETC1's blocks as they are. */
const ETC1_FORMATS: readonly GpuFormat[] = [
  { extension: 'WEBGL_compressed_texture_etc', internalFormat: 0x9274 },
  { extension: 'WEBGL_compressed_texture_etc1', internalFormat: 0x8d64 },
];
/** In the order of OpenGL's numbers. */
const PVRTC_CODECS: readonly Codec[] = ['pvrtc4', 'pvrtc2', 'pvrtc4a', 'pvrtc2a'];

function pvrtcImage(file: BlockFile): RawImage {
  const { codec, width, height, premultiplied, data } = file;
  const format = { extension: 'WEBGL_compressed_texture_pvrtc', internalFormat: 0x8c00 + PVRTC_CODECS.indexOf(codec) };
  // Apple's GPUs take only squares.
  const blocks =
    width === height ? ({ formats: [format], data, alpha: codec.endsWith('a') ? 'own' : 'none' } as const) : undefined;
  return { format: 'pvr', width, height, premultiplied, blocks, pixels: () => decodePvrtc(file) };
}

/** The alpha is the red of the other image, which may have another size. */
function decodeWithAlpha(color: BlockFile, alpha: BlockFile): Uint8Array {
  const [pixels, reds] = [decodeEtc1(color), decodeEtc1(alpha)];
  for (let y = 0, at = 3; y < color.height; y++) {
    const start = alpha.width * Math.floor((y * alpha.height) / color.height);
    for (let x = 0; x < color.width; x++, at += 4)
      pixels[at] = reds[4 * (start + Math.floor((x * alpha.width) / color.width))];
  }
  return pixels;
}

function etc1WithAlpha(color: BlockFile, bytes: Uint8Array): RawImage {
  const alpha = readBlockFile(inflateImage(bytes));
  if (alpha?.codec !== 'etc1') throw new Error('it is not an ETC1 image');
  const { width, height } = color;
  // The decoder reads the joined copy too, so that the files themselves need not be kept.
  const data = joinBytes([color.data, alpha.data]);
  const upper = { ...color, data: data.subarray(0, color.data.length) };
  const lower = { ...alpha, data: data.subarray(color.data.length) };
  const stacks = alpha.width === width && alpha.height === height && height % 4 === 0;
  const blocks = stacks ? ({ formats: ETC1_FORMATS, data, alpha: 'below' } as const) : undefined;
  return { format: 'pkm', width, height, premultiplied: false, blocks, pixels: () => decodeWithAlpha(upper, lower) };
}

function etc1Image(file: BlockFile): RawImage {
  const { width, height, data } = file;
  return {
    format: 'pkm',
    width,
    height,
    premultiplied: true,
    blocks: { formats: ETC1_FORMATS, data, alpha: 'none' },
    pixels: () => decodeEtc1(file),
    withAlpha: (bytes) => etc1WithAlpha(file, bytes),
  };
}

/** The `ImageReader` of ETC1 and PVRTC. */
export function openCompressedImage(bytes: Uint8Array): RawImage | undefined {
  const file = readBlockFile(bytes);
  return file && (file.codec === 'etc1' ? etc1Image(file) : pvrtcImage(file));
}
