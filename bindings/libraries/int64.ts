/** A Lua number holds 53 bits. A larger integer crosses as a string of its digits, so that an id comes back whole. */

import type { LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { codec, MISMATCH } from '../tolua/codec.ts';

const MAX_EXACT = 2n ** 53n;

export const int64ToLua = (value: bigint): number | string =>
  value >= -MAX_EXACT && value <= MAX_EXACT ? Number(value) : String(value);

/** The integer that a string of digits stands for. */
export const parseInt64 = (text: string): bigint | undefined => (/^-?\d{1,20}$/.test(text) ? BigInt(text) : undefined);

/** An integer on its way to a message. A number may have a fraction, which is dropped. */
export type Int64 = number | bigint;

/** A number, or a string that spells one. Digits are read exactly. */
export function readInt64(value: LuaValue, lua: Binder): Int64 | undefined {
  if (typeof value !== 'string') return typeof value === 'number' ? value : undefined;
  return parseInt64(value) ?? lua.toNumber(value);
}

export const int64 = codec<Int64>(
  'integer|string',
  (value, lua) => readInt64(value, lua) ?? MISMATCH,
  (value) => (typeof value === 'bigint' ? int64ToLua(value) : value),
  'number',
);

/** The low 32 bits, signed. */
export const toInt32 = (value: Int64): number =>
  typeof value === 'bigint' ? Number(BigInt.asIntN(32, value)) : value | 0;

export function toBigInt(value: Int64): bigint {
  if (!(value >= -(2 ** 63) && value < 2 ** 64)) throw new Error('number has no integer representation');
  return typeof value === 'bigint' ? value : BigInt(Math.trunc(value));
}
