/** In bytes. */
export const LARGEST_MANIFEST = 32 * 2 ** 20;
export const LARGEST_FILE = 512 * 2 ** 20;
