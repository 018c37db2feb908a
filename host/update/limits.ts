/** In bytes. */
export const MAX_MANIFEST_BYTES = 32 * 2 ** 20;
export const MAX_FILE_BYTES = 512 * 2 ** 20;
