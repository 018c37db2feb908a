/** Reads what `encoder.ts` writes. */

import { decodeText, detach } from '../../vm/strings.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import { float, readNumber, signed } from '../packing/numbers.ts';
import { type Field, MAX_DEPTH, type StructType, TOO_DEEP } from './types.ts';

const [INT64, DOUBLE] = [signed(8), float(8)];

const failure = (name: ByteString, reason: string): Error => new Error(`decode error: ${decodeText(name)} ${reason}`);

export class Decoder {
  constructor(
    private readonly vm: Vm,
    private readonly data: ByteString,
  ) {}

  /** Fills a table, and gives the offset after the struct. A field that the type lacks is skipped. */
  readStruct(type: StructType, table: LuaTable, start = 0, end = this.data.length, depth = 0): number {
    const { vm } = this;
    const wordsEnd = start + 2 > end ? Infinity : start + 2 + 2 * this.uint16(start);
    if (wordsEnd > end) throw failure(type.name, 'is cut short');
    let at = wordsEnd;
    for (let word = start + 2, tag = 0; word < wordsEnd; word += 2, tag++) {
      const announced = this.uint16(word);
      if (announced & 1) {
        tag += announced >> 1;
        continue;
      }
      const from = at + 4;
      if (announced === 0) at = this.endOfSized(at, end, type.name);
      const field = type.fieldsByTag.get(tag);
      if (!field) continue;
      if (depth >= MAX_DEPTH) throw new Error(TOO_DEEP);
      let value: LuaValue;
      if (announced !== 0) value = this.inline(field, announced / 2 - 1);
      else value = field.isArray ? this.readArray(field, from, at, depth) : this.readValue(field, from, at, depth);
      vm.rawSet(table, field.name, value);
    }
    return at;
  }

  private inline({ name, kind, isArray, scale }: Field, value: number): LuaValue {
    if (kind === 'integer' && !isArray) return scale ? value / scale : value;
    if (kind === 'boolean' && !isArray) return value !== 0;
    throw failure(name, 'has the wrong type');
  }

  private readValue(field: Field, from: number, end: number, depth: number): LuaValue {
    const { data } = this;
    const { kind, struct, scale } = field;
    if (kind === 'string') return detach(data.slice(from, end), data);
    if (struct) {
      const table = this.vm.newTable();
      if (this.readStruct(struct, table, from, end, depth + 1) !== end)
        throw failure(field.name, 'has bytes left over');
      return table;
    }
    const size = end - from;
    if (kind === 'double' && size === 8) return readNumber(data, from, DOUBLE, true);
    if (kind !== 'integer' || (size !== 4 && size !== 8)) throw failure(field.name, 'has the wrong type');
    const integer = size === 4 ? this.int32(from) : readNumber(data, from, INT64, true);
    return scale ? Number(integer) / scale : integer;
  }

  private readArray(field: Field, from: number, end: number, depth: number): LuaTable {
    const { vm, data } = this;
    const array = vm.newTable();
    if (field.kind === 'boolean') {
      for (let at = from; at < end; at++) vm.rawSet(array, at - from + 1, data.charCodeAt(at) !== 0);
    } else if (field.kind === 'integer' || field.kind === 'double') {
      for (let i = 1, at = from + 1; at < end; i++) {
        const next = at + data.charCodeAt(from);
        if (next > end) throw failure(field.name, 'is cut short');
        vm.rawSet(array, i, this.readValue(field, at, next, depth));
        at = next;
      }
    } else {
      for (let i = 1, at = from; at < end; i++) {
        const next = this.endOfSized(at, end, field.name);
        const value = this.readValue(field, at + 4, next, depth);
        if (field.keyTag === undefined) vm.rawSet(array, i, value);
        else this.addKeyed(array, field, field.keyTag, value as LuaTable);
        at = next;
      }
    }
    return array;
  }

  private addKeyed(array: LuaTable, { name, struct, isMap }: Field, keyTag: number, entry: LuaTable): void {
    const { vm } = this;
    const key = vm.rawGet(entry, struct?.fieldsByTag.get(keyTag)?.name);
    const value = isMap ? vm.rawGet(entry, struct?.fields[1]?.name) : entry;
    if (key === undefined || value === undefined)
      throw failure(name, `has an entry with no ${key === undefined ? 'key' : 'value'}`);
    vm.rawSet(array, key, value);
  }

  private endOfSized(at: number, end: number, name: ByteString): number {
    const next = at + 4 > end ? Infinity : at + 4 + (this.int32(at) >>> 0);
    if (next > end) throw failure(name, 'is cut short');
    return next;
  }

  private uint16(at: number): number {
    return this.data.charCodeAt(at) | (this.data.charCodeAt(at + 1) << 8);
  }

  private int32(at: number): number {
    return this.uint16(at) | (this.uint16(at + 2) << 16);
  }
}
