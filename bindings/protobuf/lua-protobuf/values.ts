/** How lua-protobuf takes and gives single values. */

import { isTruthy } from '../../../vm/lib/runtime.ts';
import type { ByteString, LuaValue } from '../../../vm/vm.ts';
import { type Int64, int64ToLua, readInt64 } from '../../libraries/int64.ts';
import type { Binder } from '../../tolua/binder.ts';
import { type Codec, codec, MISMATCH } from '../../tolua/codec.ts';
import { FieldType, type Scalar } from '../wire.ts';
import type { Options } from './state.ts';

/** A buffer or a slice, which may be given wherever a string is. */
export abstract class ByteSource {
  abstract bytes(): ByteString;
}

export function bytesOf(value: LuaValue, { vm }: Binder): ByteString | undefined {
  if (typeof value === 'string') return value;
  const payload = vm.payloadOf(value);
  return payload instanceof ByteSource ? payload.bytes() : undefined;
}

export const bytes: Codec<ByteString> = codec<ByteString>(
  'string|userdata',
  (value, lua) => bytesOf(value, lua) ?? MISMATCH,
  (value) => value,
  'string/buffer/slice',
);

/** A number, or text such as `#-12` or `0xFF`. */
export function integerOf(value: LuaValue, lua: Binder): Int64 | undefined {
  const parts = typeof value === 'string' && /^([#+-]*)(0x[\da-f]{1,16}|\d{1,20})$/i.exec(value);
  if (!parts) return readInt64(value, lua);
  return parts[1].split('-').length % 2 === 0 ? -BigInt(parts[2]) : BigInt(parts[2]);
}

export const integer: Codec<Int64> = {
  ...codec<Int64>(
    'integer|string',
    (value, lua) => integerOf(value, lua) ?? MISMATCH,
    () => undefined,
    'number/string',
  ),
  explain: (value) => (typeof value === 'string' ? { expected: 'integer', got: `'${value}'` } : undefined),
};

export function scalarToLua(value: Scalar, { int64 }: Options): LuaValue {
  if (typeof value !== 'bigint') return value;
  if (int64 === 'number' || (value >= -0x8000_0000n && value <= 0xffff_ffffn)) return int64ToLua(value);
  const [sign, size] = value < 0 ? ['-', -value] : ['', value];
  return `#${sign}${int64 === 'string' ? size : `0x${size.toString(16).toUpperCase()}`}`;
}

/** 64 bits of no known type. As in C, they have a sign unless they are given as text. */
export const bitsToLua = (bits: bigint, options: Options): LuaValue =>
  scalarToLua(options.int64 === 'number' ? BigInt.asIntN(64, bits) : BigInt.asUintN(64, bits), options);

export const isText = (type: FieldType): boolean => type === FieldType.STRING || type === FieldType.BYTES;
export const expectedFor = (type: FieldType): string => (isText(type) ? 'string' : "number/'#number'");
export const nameOf = (type: FieldType): string => FieldType[type]?.toLowerCase() ?? '<unknown>';

/** For any type but a message or an enum. */
export function scalarFromLua(type: FieldType, value: LuaValue, lua: Binder): Scalar | undefined {
  if (type === FieldType.BOOL) return isTruthy(value);
  if (isText(type)) return bytesOf(value, lua);
  if (type === FieldType.GROUP || type === FieldType.MESSAGE) throw new Error(`unknown type ${nameOf(type)}`);
  return typeof value === 'number' ? value : integerOf(value, lua);
}

/** The offsets of `string.sub`'s range in this many bytes. */
export function rangeIn(length: number, first = 1, last = -1): [start: number, end: number] {
  const start = Math.min(length, Math.max(0, first < 0 ? length + first : first - 1));
  return [start, Math.max(start, Math.min(length, last < 0 ? length + last + 1 : last))];
}
