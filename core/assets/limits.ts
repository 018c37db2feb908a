/** Pixels along one side of an image. */
const MAX_IMAGE_SIDE = 16384;
/** Pixels in one image: 8192 squared, or 256 MiB decoded. */
export const MAX_IMAGE_PIXELS = 2 ** 26;
/** What one compressed file may unpack to: the largest image, with room for its header. */
export const MAX_INFLATED_BYTES = 257 * 2 ** 20;
/** The size of an XML file or a plist. */
const MAX_DOCUMENT_BYTES = 32 * 2 ** 20;
/** Levels of elements, or of a plist's arrays and dictionaries. */
export const MAX_NESTING = 64;
/** Values in a binary plist, which can name one array many times over. */
export const MAX_PLIST_VALUES = 1_000_000;

export function formatSize(bytes: number): string {
  return bytes < 2 ** 20 ? `${bytes} bytes` : `${Number((bytes / 2 ** 20).toFixed(1))} MiB`;
}

export function checkImageSize(width: number, height: number): void {
  if (!(width >= 1 && height >= 1)) throw new Error(`it is damaged: its size is given as ${width}x${height}`);
  if (Math.max(width, height) > MAX_IMAGE_SIDE || width * height > MAX_IMAGE_PIXELS) {
    throw new Error(`it is ${width}x${height}; the limit is ${MAX_IMAGE_SIDE} a side and ${MAX_IMAGE_PIXELS} pixels`);
  }
}

export function checkDocumentSize({ length }: { readonly length: number }): void {
  if (length > MAX_DOCUMENT_BYTES) throw new Error(`it is larger than the limit of ${formatSize(MAX_DOCUMENT_BYTES)}`);
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw new Error(`it is nested deeper than the limit of ${MAX_NESTING} levels`);
}
