import type { Size } from '../../math/geometry.ts';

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
}

export type ImageFile = EncodedImage | RawImage;

/** Opens a file of one format, and gives `undefined` for any other. A ccz or gzip file has been inflated already. */
export type ImageReader = (bytes: Uint8Array) => ImageFile | undefined;

export function gpuCompressed(format: string): Error {
  return new Error(`it is GPU-compressed (${format}); export it as PNG, or as PVR in RGBA8888 or RGBA4444`);
}
