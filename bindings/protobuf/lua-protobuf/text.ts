import type { ByteString } from '../../../vm/vm.ts';
import type { Binder } from '../../tolua/binder.ts';
import type { Declaration } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import { bytes, rangeIn } from './values.ts';

const part = [bytes, t.optional(t.integer, 1), t.optional(t.integer, -1)] as const;

const cut = (_: Binder, data: ByteString, first: number, last: number): ByteString =>
  data.slice(...rangeIn(data.length, first, last));

const toHex = (data: ByteString): ByteString =>
  Array.from(data, (byte) => byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')).join(' ');

const fromHex = (text: ByteString): ByteString =>
  text
    .replace(/[^\da-f]/gi, '')
    .replace(/..?/g, (pair) => (pair.length === 2 ? String.fromCharCode(parseInt(pair, 16)) : ''));

/** Adds the functions that `pb`, its buffers and its slices all have. */
export const withTextFunctions = (library: Declaration): Declaration =>
  library
    .func('result', 'The bytes between two positions.', part, t.byteString, cut)
    .pure()
    .func('tohex', 'The same in hexadecimal, with spaces between.', part, t.byteString, (lua, data, first, last) =>
      toHex(cut(lua, data, first, last)),
    )
    .pure()
    .func('fromhex', 'The bytes that hexadecimal digits stand for.', part, t.byteString, (lua, data, first, last) =>
      fromHex(cut(lua, data, first, last)),
    )
    .pure();
