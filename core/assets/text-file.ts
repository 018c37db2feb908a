/** Turns the bytes of a text file into text. Lua source is not text: it is compiled as bytes. */

import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** Decodes UTF-8 or UTF-16 by the byte order mark, and otherwise as `encoding`. An invalid byte becomes U+FFFD. */
export function decodeTextFile(bytes: Uint8Array, encoding = 'utf-8'): string {
  return legacyHookDecode(bytes, encoding);
}

/** As `decodeTextFile`, but an invalid byte throws. */
export function decodeTextFileStrictly(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
}

export function isUtf16(bytes: Uint8Array): boolean {
  return getBOMEncoding(bytes)?.startsWith('utf-16') ?? false;
}
