/**
 * A struct is a count of 16-bit words, the words, and then the data that they announce, each after its size. An odd word
 * skips tags, 0 announces data, and any other holds a small integer.
 */

import { metafield } from '../../vm/lib/runtime.ts';
import { decodeText } from '../../vm/strings.ts';
import { isReference } from '../../vm/values.ts';
import type { LuaValue, Vm } from '../../vm/vm.ts';
import { type Int64, readInt64, toBigInt } from '../libraries/int64.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Output } from './output.ts';
import { type Field, MAX_DEPTH, type StructType, TOO_DEEP } from './types.ts';

const MAX_INLINE = 0x7ffe;

const isInt32 = (value: Int64): value is number => typeof value === 'number' && (value | 0) === value;

export class Encoder {
  private readonly vm: Vm;

  constructor(
    private readonly lua: Binder,
    private readonly output: Output,
  ) {
    this.vm = lua.vm;
  }

  /** @param pair The values of a map's entry, which stand in for a table. */
  writeStruct(type: StructType, table: LuaValue, depth = 0, pair?: readonly LuaValue[]): void {
    const { output, vm } = this;
    const { fields } = type;
    if (depth >= MAX_DEPTH && fields.length > 0) throw new Error(TOO_DEEP);
    // A field takes two words where tags are skipped before it. The data moves up once their number is known.
    const header = output.extend(2 + 4 * fields.length);
    const data = output.length;
    let word = header + 2;
    let nextTag = 0;
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i];
      const value = pair ? pair[i] : vm.get(table, field.name);
      if (value === undefined) continue;
      const announced = this.writeField(type, field, value, depth);
      if (field.tag > nextTag) output.view.setUint16((word += 2) - 2, (field.tag - nextTag) * 2 - 1, true);
      output.view.setUint16((word += 2) - 2, announced, true);
      nextTag = field.tag + 1;
    }
    output.view.setUint16(header, (word - header) / 2 - 1, true);
    output.bytes.copyWithin(word, data, output.length);
    output.length -= data - word;
  }

  /** Gives the field's word. */
  private writeField(owner: StructType, field: Field, value: LuaValue, depth: number): number {
    const { output } = this;
    if (field.isArray) {
      const start = output.extend(4);
      this.writeArray(owner, field, value, depth);
      this.setSize(start);
    } else if (field.kind === 'boolean') {
      return this.boolean(owner, field, value, 0) ? 4 : 2;
    } else if (field.kind === 'integer') {
      const integer = this.integer(owner, field, value, 0);
      const isShort = isInt32(integer);
      if (isShort && integer >= 0 && integer <= MAX_INLINE) return (integer + 1) * 2;
      output.addInt32(isShort ? 4 : 8);
      if (isShort) output.addInt32(integer);
      else output.addInt64(toBigInt(integer));
    } else if (field.kind === 'double') {
      output.addInt32(8);
      output.addDouble(Number(this.number(owner, field, value, 0)));
    } else {
      this.writeSized(owner, field, value, 0, depth);
    }
    return 0;
  }

  private writeArray(owner: StructType, field: Field, array: LuaValue, depth: number): void {
    const { output, vm } = this;
    if (!isReference(array)) throw this.mismatch(owner, field, array, 0, 'a table');
    if (field.keyTag !== undefined) return this.writeKeyed(owner, field, array, depth);
    if (field.kind === 'integer') return this.writeIntegers(owner, field, array);
    for (let i = 1, value; (value = vm.get(array, i)) !== undefined; i++) {
      if (field.kind === 'boolean') {
        output.addByte(Number(this.boolean(owner, field, value, i)));
      } else if (field.kind === 'double') {
        if (i === 1) output.addByte(8);
        output.addDouble(Number(this.number(owner, field, value, i)));
      } else {
        this.writeSized(owner, field, value, i, depth);
      }
    }
  }

  /** All take the size of the widest, which the first byte gives. */
  private writeIntegers(owner: StructType, field: Field, array: LuaValue): void {
    const { output, vm } = this;
    const integers: Int64[] = [];
    for (let i = 1, value; (value = vm.get(array, i)) !== undefined; i++)
      integers.push(this.integer(owner, field, value, i));
    if (integers.length === 0) return;
    const areShort = integers.every(isInt32);
    output.addByte(areShort ? 4 : 8);
    for (const integer of integers) {
      if (areShort) output.addInt32(integer as number);
      else output.addInt64(toBigInt(integer));
    }
  }

  private writeKeyed(owner: StructType, field: Field, array: LuaValue, depth: number): void {
    const { output, vm } = this;
    let index = 0;
    const write = (key: LuaValue, value: LuaValue): void => {
      if (!field.isMap) return this.writeSized(owner, field, value, ++index, depth);
      const start = output.extend(4);
      this.writeStruct(field.struct as StructType, undefined, depth + 1, [key, value]);
      this.setSize(start);
    };
    const pairs = metafield(vm, array, '__pairs');
    if (pairs === undefined) {
      if (!vm.isTable(array)) throw this.mismatch(owner, field, array, 0, 'a table');
      return vm.forEach(array, write);
    }
    const [next, state, first] = vm.call(pairs, array);
    for (let [key, value] = vm.call(next, state, first); key !== undefined; [key, value] = vm.call(next, state, key))
      write(key, value);
  }

  private writeSized(owner: StructType, field: Field, value: LuaValue, index: number, depth: number): void {
    const start = this.output.extend(4);
    if (field.struct && isReference(value)) this.writeStruct(field.struct, value, depth + 1);
    else if (!field.struct && typeof value === 'string') this.output.addString(value);
    else throw this.mismatch(owner, field, value, index, field.struct ? 'a table' : 'a string');
    this.setSize(start);
  }

  private setSize(at: number): void {
    this.output.view.setUint32(at, this.output.length - at - 4, true);
  }

  private boolean(owner: StructType, field: Field, value: LuaValue, index: number): boolean {
    if (typeof value !== 'boolean') throw this.mismatch(owner, field, value, index, 'a boolean');
    return value;
  }

  private number(owner: StructType, field: Field, value: LuaValue, index: number): Int64 {
    const number = readInt64(value, this.lua);
    if (number !== undefined) return number;
    throw this.mismatch(owner, field, value, index, field.kind === 'integer' ? 'an integer' : 'a number');
  }

  /** A bigint only where it takes more than 32 bits. */
  private integer(owner: StructType, field: Field, value: LuaValue, index: number): Int64 {
    const number = this.number(owner, field, value, index);
    if (field.scale) return Math.sign(Number(number)) * Math.round(Math.abs(Number(number)) * field.scale);
    if (typeof number === 'number') return Math.trunc(number);
    return BigInt.asIntN(32, number) === number ? Number(number) : number;
  }

  private mismatch(owner: StructType, field: Field, value: LuaValue, index: number, expected: string): Error {
    const place = decodeText(`${owner.name}.${field.name}[${index}]`);
    return new Error(`${place} is not ${expected} (Is a ${this.vm.typeOf(value)})`);
  }
}
