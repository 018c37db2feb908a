/** `key` is repeated as far as `data` goes. */
export const xor = (data: Uint8Array, key: Uint8Array): Uint8Array => data.map((byte, i) => byte ^ key[i % key.length]);
