import type { Size } from '../../math/geometry.ts';
import type { CompressedBlocks } from '../../render/texture.ts';

/** A checked image in a format that browsers decode. */
export interface EncodedImage extends Size {
  readonly format: 'png' | 'jpeg' | 'webp';
  /** The file without its metadata, which could make a browser rotate the image. Cocos ignores it. */
  readonly parts: readonly Uint8Array[];
}

/** A checked image of plain pixels. */
export interface RawImage extends Size {
  /** Such as `pvr` or `tiff`. */
  readonly format: string;
  /** Whether the file says that its colours are multiplied by alpha. */
  readonly premultiplied: boolean;
  /** A new array of RGBA, top row first. */
  pixels(): Uint8Array;
  /** For a format that some GPUs draw without its being decoded. */
  readonly blocks?: CompressedBlocks | undefined;
  /** For a format that has no alpha, and takes it from a second file. It throws if that one is bad. */
  withAlpha?(bytes: Uint8Array): RawImage;
}

export type ImageFile = EncodedImage | RawImage;

/** Opens a file of one format, and gives `undefined` for any other. A ccz or gzip file has been inflated already. */
export type ImageReader = (bytes: Uint8Array) => ImageFile | undefined;

export function gpuCompressed(format: string): Error {
  const remedy = ['ETC', 'PVRTC'].includes(format)
    ? 'that is read only in a project where some file name ends in .pkm or .pvr'
    : 'export it as PNG, as ETC1 or PVRTC, or as PVR in RGBA8888 or RGBA4444';
  return new Error(`it is GPU-compressed (${format}); ${remedy}`);
}
