/** The C half of protoc-gen-lua, which reads and writes single values. Its offsets count from 0. */

import { ArgumentError } from '../../vm/errors.ts';
import type { ByteString, LuaFunction, LuaValue } from '../../vm/vm.ts';
import { type Int64, int64, int64ToLua, toBigInt, toInt32 } from '../libraries/int64.ts';
import { luaFunction } from '../libraries/references.ts';
import { results } from '../libraries/results.ts';
import { metatableOf, userdata } from '../libraries/userdata.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { FieldType, WirePool } from './wire.ts';
import { unzigzag32, unzigzag64, zigzag32, zigzag64 } from './zigzag.ts';

/** By the letters of Python's `struct`. */
const FORMATS: Readonly<Record<string, FieldType | undefined>> = {
  i: FieldType.SFIXED32,
  I: FieldType.FIXED32,
  q: FieldType.SFIXED64,
  Q: FieldType.FIXED64,
  f: FieldType.FLOAT,
  d: FieldType.DOUBLE,
};

function formatOf(code: number, position: number): FieldType {
  const type = FORMATS[String.fromCharCode(code)];
  if (type === undefined) throw new ArgumentError(position, `unknown format '${String.fromCharCode(code)}'`);
  return type;
}

/** Most varints are tags, lengths and small numbers. For one of those, to borrow a buffer costs more than the work. */
const SHORT_BITS = 28;

function shortVarint(value: number): ByteString {
  return value < 0x80
    ? String.fromCharCode(value)
    : String.fromCharCode((value & 0x7f) | 0x80) + shortVarint(value >> 7);
}

function write({ vm, engine }: Binder, sink: LuaFunction, type: FieldType, value: Int64): void {
  const isShort = type === FieldType.INT64 && typeof value === 'number' && value >= 0 && value < 2 ** SHORT_BITS;
  vm.call(sink, isShort ? shortVarint(value) : engine.service(WirePool).encodeScalar(type, value));
}

function read({ engine }: Binder, type: FieldType, data: ByteString, at: number): [LuaValue, number] {
  if (at < 0) throw new Error(`offset ${at} is before the data`);
  const [value, next] = engine.service(WirePool).decodeNumber(type, data, at, data.length);
  return [typeof value === 'bigint' ? int64ToLua(value) : value, next];
}

function readVarint(lua: Binder, type: FieldType, data: ByteString, at: number): [LuaValue, number] {
  for (let value = 0, shift = 0, next = at; shift < SHORT_BITS && at >= 0 && next < data.length; shift += 7) {
    const byte = data.charCodeAt(next++);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return [value, next];
  }
  return read(lua, type, data, at);
}

function readTag(lua: Binder, data: ByteString, at: number): LuaValue[] {
  const [, next] = readVarint(lua, FieldType.UINT32, data, at);
  return [data.slice(at, next), next];
}

/** A string that grows. */
class IoString {
  data: ByteString = '';
}

const ioString = userdata('protobuf.IOString', IoString);

export const ioStringMethods = defineNamespace('protobuf.IOString', 'Internal.')
  .func('__tostring', 'Its bytes.', [ioString], t.byteString, (_, { data }) => data)
  .pure()
  .func('__len', 'How many they are.', [ioString], t.integer, (_, { data }) => data.length)
  .pure()
  .func('write', 'Adds bytes.', [ioString, t.byteString], t.none, (_, self, data) => void (self.data += data))
  .mutates()
  .func(
    'sub',
    'The bytes between two positions.',
    [ioString, t.integer, t.integer],
    t.byteString,
    (_, { data }, i, j) => {
      if (i < 1 || i > j || j > data.length) throw new Error('Out of range');
      return data.slice(i - 1, j);
    },
  )
  .pure()
  .func('clear', 'Empties it.', [ioString], t.none, (_, self) => void (self.data = ''))
  .mutates();

const writeVarint = (lua: Binder, sink: LuaFunction, value: Int64): void => write(lua, sink, FieldType.INT64, value);
const place = [t.byteString, t.integer] as const;

// What is given to a sink is the script's own to keep or not, so these count as pure.
export const protocGenLuaLibrary = defineNamespace('pb', 'The C half of protoc-gen-lua.')
  .func('varint_encoder', 'Gives a function the bytes of a varint.', [luaFunction, int64], t.none, writeVarint)
  .pure()
  .func('signed_varint_encoder', 'The same.', [luaFunction, int64], t.none, writeVarint)
  .pure()
  .func(
    'struct_pack',
    'Gives a function the bytes of a number, in a format of fixed size.',
    [luaFunction, t.integer, int64],
    t.none,
    (lua, sink, code, value) => write(lua, sink, formatOf(code, 2), value),
  )
  .pure()
  .func('varint_decoder', 'The varint at an offset, and the next offset.', place, results, (lua, data, at) =>
    readVarint(lua, FieldType.UINT64, data, at),
  )
  .pure()
  .func('signed_varint_decoder', 'The same, with a sign.', place, results, (lua, data, at) =>
    readVarint(lua, FieldType.INT64, data, at),
  )
  .pure()
  .func('read_tag', 'The bytes of the tag at an offset, and the next offset.', place, results, readTag)
  .pure()
  .func(
    'struct_unpack',
    'The number at an offset, in a format of fixed size.',
    [t.integer, ...place],
    t.raw,
    (lua, code, data, at) => read(lua, formatOf(code, 1), data, at)[0],
  )
  .pure()
  .func('zig_zag_encode32', 'A sint32 as it is sent.', [int64], int64, (_, value) => zigzag32(toInt32(value)))
  .pure()
  .func('zig_zag_decode32', 'The reverse.', [int64], int64, (_, value) => unzigzag32(toInt32(value)))
  .pure()
  .func('zig_zag_encode64', 'A sint64 as it is sent.', [int64], int64, (_, value) => zigzag64(toBigInt(value)))
  .pure()
  .func('zig_zag_decode64', 'The reverse.', [int64], int64, (_, value) => unzigzag64(toBigInt(value)))
  .pure()
  .func('new_iostring', 'An empty string that grows.', [], t.raw, (lua) =>
    lua.vm.newUserdata(new IoString(), metatableOf(lua, ioStringMethods)),
  )
  .creates();
