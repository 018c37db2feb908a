/** How pbc shows each type of field to Lua. */

import { decodeText } from '../../../vm/strings.ts';
import type { ByteString, LuaValue } from '../../../vm/vm.ts';
import { type Int64, int64ToLua, readInt64 } from '../../libraries/int64.ts';
import { readNumber, signed, writeNumber } from '../../packing/numbers.ts';
import type { Binder } from '../../tolua/binder.ts';
import { type Field, statedDefault } from '../schema.ts';
import { FieldType, type Scalar } from '../wire.ts';

const REPEATED = 128;
const EIGHT_BYTES = signed(8);

/** The numbers by which `protobuf.lua` chooses a reader and a writer. */
const TYPE_CODES: Readonly<Record<FieldType, number>> = {
  [FieldType.GROUP]: 0,
  [FieldType.INT32]: 1,
  [FieldType.SINT32]: 1,
  [FieldType.DOUBLE]: 2,
  [FieldType.FLOAT]: 2,
  [FieldType.BOOL]: 3,
  [FieldType.ENUM]: 4,
  [FieldType.STRING]: 5,
  [FieldType.MESSAGE]: 6,
  [FieldType.FIXED64]: 7,
  [FieldType.SFIXED64]: 7,
  [FieldType.FIXED32]: 8,
  [FieldType.SFIXED32]: 8,
  [FieldType.BYTES]: 9,
  [FieldType.INT64]: 10,
  [FieldType.SINT64]: 10,
  [FieldType.UINT32]: 11,
  [FieldType.UINT64]: 11,
};

export const typeCodeOf = ({ type, isRepeated }: Field): number =>
  TYPE_CODES[type] && TYPE_CODES[type] + (isRepeated ? REPEATED : 0);

const isFixed64 = (type: FieldType): boolean => type === FieldType.FIXED64 || type === FieldType.SFIXED64;

export function defaultOf(field: Field): Scalar {
  const { type, target, defaultText = '' } = field;
  if (type === FieldType.STRING) return defaultText;
  if (type === FieldType.BYTES || type === FieldType.MESSAGE) return '';
  if (target) return target.numbers.get(defaultText) ?? target.numbers.values().next().value ?? 0;
  return statedDefault(field) ?? (type === FieldType.BOOL ? false : 0);
}

/** A `fixed64` is its eight bytes. An enum stays a number. */
export function scalarToLua({ type }: Field, value: Scalar): LuaValue {
  if (isFixed64(type)) return writeNumber(value as Int64, EIGHT_BYTES, true);
  return typeof value === 'bigint' ? int64ToLua(value) : value;
}

/** An enum is its name, or nil for a number that the schema lacks. */
export const valueToLua = (field: Field, value: Scalar): LuaValue =>
  field.type === FieldType.ENUM ? field.target?.names.get(value as number) : scalarToLua(field, value);

function refuse({ name }: Field, reason: ByteString): never {
  throw new Error(decodeText(`field '${name}': ${reason}`));
}

function readString(field: Field, value: LuaValue, lua: Binder): ByteString {
  if (typeof value === 'number') return lua.formatNumber(value);
  return typeof value === 'string' ? value : refuse(field, `string expected, got ${lua.describe(value)}`);
}

function readEnum(field: Field, value: LuaValue, lua: Binder): number {
  if (typeof value === 'number') return value;
  const name = readString(field, value, lua);
  return field.target?.numbers.get(name) ?? refuse(field, `${field.target?.name} has no value '${name}'`);
}

export function scalarFromLua(field: Field, value: LuaValue, lua: Binder): Scalar {
  const { type } = field;
  if (type === FieldType.STRING || type === FieldType.BYTES || type === FieldType.MESSAGE)
    return readString(field, value, lua);
  if (type === FieldType.ENUM) return readEnum(field, value, lua);
  if (type === FieldType.BOOL) return Boolean(value);
  if (isFixed64(type) && typeof value === 'string' && value.length === 8)
    return BigInt(readNumber(value, 0, EIGHT_BYTES, true));
  const number = readInt64(value, lua) ?? refuse(field, `number expected, got ${lua.describe(value)}`);
  if (number < 0 && (type === FieldType.UINT32 || type === FieldType.UINT64))
    refuse(field, `negative number ${number} passed to unsigned field`);
  return number;
}
