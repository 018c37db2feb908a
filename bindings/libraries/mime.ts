import { detach } from '../../vm/strings.ts';
import type { ByteString, LuaValue } from '../../vm/vm.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { results } from './results.ts';

const chunks = [t.optional(t.byteString), t.optional(t.byteString)] as const;

/**
 * Converts a stream as LuaSocket does. A single chunk is converted whole. Two chunks are joined, and what is left after
 * the last whole `unit` is the second result.
 */
function convert(
  first: ByteString | undefined,
  second: ByteString | undefined,
  unit: number,
  change: (text: ByteString) => ByteString,
): LuaValue[] {
  if (first === undefined || second === undefined) return [(first && change(first)) || undefined, undefined];
  const text = first + second;
  const end = text.length - (text.length % unit);
  return [change(text.slice(0, end)), detach(text.slice(end), text)];
}

const digitsOf = (text: ByteString | undefined): ByteString | undefined => text?.replace(/[^A-Za-z\d+/=]/g, '');

/** Each group of four stands alone, since padded texts may have been joined. One that is cut short is dropped. */
function decode(digits: ByteString): ByteString {
  return digits.replace(/.{1,4}/g, (group) => (/^[^=]{2}([^=].|==)$/.test(group) ? atob(group) : ''));
}

export const mimeLibrary = defineNamespace('mime', "LuaSocket's base64.")
  .func('b64', 'Encodes a string, or two chunks of a stream.', chunks, results, (_, first, second) =>
    convert(first, second, 3, btoa),
  )
  .pure()
  .func('unb64', 'Decodes the same, passing over line breaks.', chunks, results, (_, first, second) =>
    convert(digitsOf(first), digitsOf(second), 4, decode),
  )
  .pure();
