/** The classes of bytes that Lua's lexer tells apart. The end of the source is -1. */

import type { ByteString } from '../vm.ts';

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
export const isHexDigit = (code: number): boolean => isDigit(code) || ((code | 32) >= 97 && (code | 32) <= 102);
export const isNewline = (code: number): boolean => code === 10 || code === 13;
export const isBlank = (code: number): boolean => code === 32 || (code >= 9 && code <= 13);
export const startsName = (code: number): boolean =>
  ((code | 32) >= 97 && (code | 32) <= 122) || code === 95 || code >= 128;

/** A code point in UTF-8; as in Lua, surrogates too. */
export function utf8(point: number): ByteString {
  if (point < 0x80) return String.fromCharCode(point);
  const more = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  const rest = Array.from({ length: more }, (_, i) => 0x80 | ((point >> (6 * (more - 1 - i))) & 0x3f));
  return String.fromCharCode(((0xff80 >> more) & 0xff) | (point >> (6 * more)), ...rest);
}
