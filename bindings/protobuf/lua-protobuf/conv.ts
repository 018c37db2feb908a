/** `pb.conv`: numbers to and from the bits that are sent for them. */

import { type Int64, toBigInt, toInt32 } from '../../libraries/int64.ts';
import { defineNamespace } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import { unzigzag32, unzigzag64, zigzag32, zigzag64 } from '../zigzag.ts';
import { stateOf } from './state.ts';
import { bitsToLua, integer, scalarToLua } from './values.ts';

const int32Bits = (value: Int64): bigint => BigInt(toInt32(value));
const uint32 = (value: Int64): number => toInt32(value) >>> 0;

/** These give 64 bits. */
const TO_BITS: Readonly<Record<string, (value: Int64) => bigint>> = {
  encode_int32: int32Bits,
  decode_int32: int32Bits,
  encode_sint64: (value) => zigzag64(toBigInt(value)),
  encode_double: (value) => new BigUint64Array(Float64Array.of(Number(value)).buffer)[0],
};

const TO_NUMBER: Readonly<Record<string, (value: Int64) => Int64>> = {
  encode_uint32: uint32,
  decode_uint32: uint32,
  encode_sint32: (value) => zigzag32(toInt32(value)),
  decode_sint32: (value) => unzigzag32(toInt32(value)),
  decode_sint64: (value) => unzigzag64(toBigInt(value)),
  encode_float: (value) => new Uint32Array(Float32Array.of(Number(value)).buffer)[0],
  decode_float: (value) => new Float32Array(Int32Array.of(toInt32(value)).buffer)[0],
  decode_double: (value) => new Float64Array(BigUint64Array.of(toBigInt(value)).buffer)[0],
};

export const convLibrary = defineNamespace('pb.conv', 'Converts numbers to and from the bits that are sent for them.');

for (const [name, convert] of Object.entries(TO_BITS)) {
  convLibrary
    .func(name, 'A number as 64 bits.', [integer], t.raw, (lua, value) =>
      bitsToLua(convert(value), stateOf(lua).options),
    )
    .pure();
}
for (const [name, convert] of Object.entries(TO_NUMBER)) {
  convLibrary
    .func(name, 'A number to or from its bits.', [integer], t.raw, (lua, value) =>
      scalarToLua(convert(value), stateOf(lua).options),
    )
    .pure();
}
