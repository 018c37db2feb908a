/** Numbers as C stores them. */

import { ArgumentError } from '../../vm/errors.ts';
import type { ByteString, LuaValue } from '../../vm/vm.ts';
import { int64ToLua, parseInt64 } from '../libraries/int64.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Codec, formatRejection, MISMATCH, rejectionOf } from '../tolua/codec.ts';
import * as t from '../tolua/strict-types.ts';

export interface NumberType {
  readonly kind: 'signed' | 'unsigned' | 'float';
  /** In bytes. */
  readonly size: number;
}

export const signed = (size: number): NumberType => ({ kind: 'signed', size });
export const unsigned = (size: number): NumberType => ({ kind: 'unsigned', size });
export const float = (size: number): NumberType => ({ kind: 'float', size });

/** The widest integer that needs no BigInt. */
const SMALL = 4;
const scratch = new DataView(new ArrayBuffer(8));

/** The bytes are `data`'s from `at`, and must be there. */
export function readNumber(
  data: ByteString,
  at: number,
  { kind, size }: NumberType,
  isLittle: boolean,
): number | string {
  const width = Math.min(size, 8);
  scratch.setFloat64(0, 0);
  for (let i = 0; i < width; i++) scratch.setUint8(i, data.charCodeAt(at + (isLittle ? i : size - 1 - i)));
  if (kind === 'float') return size === 4 ? scratch.getFloat32(0, true) : scratch.getFloat64(0, true);
  if (size <= SMALL) {
    const [bits, spare] = [scratch.getUint32(0, true), 32 - 8 * size];
    return kind === 'signed' ? (bits << spare) >> spare : bits;
  }
  const bits = scratch.getBigUint64(0, true);
  return int64ToLua(kind === 'signed' ? BigInt.asIntN(8 * width, bits) : bits);
}

/** An integer loses its fraction and the bits that do not fit. */
export function writeNumber(value: number | bigint, { kind, size }: NumberType, isLittle: boolean): ByteString {
  if (kind === 'float' && size === 4) scratch.setFloat32(0, Number(value), true);
  else if (kind === 'float') scratch.setFloat64(0, Number(value), true);
  else if (typeof value === 'bigint') scratch.setBigUint64(0, value, true);
  else if (size <= SMALL) scratch.setUint32(0, value, true);
  else scratch.setBigUint64(0, Number.isFinite(value) ? BigInt(Math.trunc(value)) : 0n, true);
  let bytes = '';
  for (let i = 0; i < size; i++) {
    const byte = String.fromCharCode(i < 8 ? scratch.getUint8(i) : 0);
    bytes = isLittle ? bytes + byte : byte + bytes;
  }
  return bytes;
}

/** The arguments after a format, which are taken in turn. */
export class PackArguments {
  private taken = 0;

  constructor(
    private readonly lua: Binder,
    private readonly values: readonly LuaValue[],
  ) {}

  /** That of the last one taken, in the whole call. */
  get position(): number {
    return this.taken + 1;
  }

  string(): ByteString {
    return this.take(t.byteString);
  }

  number(): number | bigint {
    const next = this.values[this.taken];
    const number = this.take(t.number);
    return (typeof next === 'string' ? parseInt64(next) : undefined) ?? number;
  }

  private take<T>(type: Codec<T>): T {
    const value = this.values[this.taken++];
    const read = type.read(value, this.lua);
    if (read === MISMATCH) throw new ArgumentError(this.position, formatRejection(rejectionOf(type, value, this.lua)));
    return read;
  }
}
