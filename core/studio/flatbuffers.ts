/** Describes FlatBuffers tables, and reads them into plain objects. The library checks nothing, so this does. */

import { ByteBuffer } from 'flatbuffers';

const MAX_DEPTH = 400;
/** Offsets may share a target, so a small file could expand to any amount of data. A real file stays near 1. */
const MAX_BYTES_READ_PER_BYTE = 16;

export class FlatBufferReader {
  readonly buffer: ByteBuffer;
  private readBudget: number;
  private depth = 0;

  constructor(bytes: Uint8Array) {
    this.buffer = new ByteBuffer(bytes);
    this.readBudget = bytes.length * MAX_BYTES_READ_PER_BYTE;
  }

  /** Gives `at` back, if `length` bytes lie there. */
  checkRange(at: number, length: number): number {
    const size = this.buffer.capacity();
    if (at < 0 || length < 0 || at + length > size) {
      throw new Error(`it is cut short or damaged: it points to byte ${at + Math.max(0, length)} of ${size}`);
    }
    this.readBudget -= length;
    if (this.readBudget < 0) throw new Error('it is damaged: it uses the same data over and over');
    return at;
  }

  /** Where the offset at `at` points. */
  follow(at: number): number {
    return this.checkRange(this.buffer.__indirect(this.checkRange(at, 4)), 4);
  }

  /** Reads the table that the offset at `at` points to. `slot` gives the place of a field, if it is stored. */
  inTable<T>(at: number, read: (slot: (index: number) => number | undefined) => T): T {
    const { buffer } = this;
    const start = this.follow(at);
    const slots = this.checkRange(start - buffer.readInt32(start), 4);
    const length = buffer.readInt16(slots);
    if (length < 4 || length % 2) throw new Error(`it is damaged: there is no table at byte ${start}`);
    this.checkRange(slots + length - 2, 2);
    if (++this.depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`);
    const value = read((index) => {
      const offset = buffer.__offset(start, 4 + 2 * index);
      return offset ? start + offset : undefined;
    });
    this.depth--;
    return value;
  }
}

/** Reads the field stored at a byte, or gives its default. */
export type Field<T> = (file: FlatBufferReader, at: number | undefined) => T;
export type ValueOf<F> = F extends Field<infer T> ? T : never;
type Schema = Record<string, Field<unknown>>;

function scalar<T>(size: number, absent: T, read: (buffer: ByteBuffer, at: number) => T): Field<T> {
  return (file, at) => (at === undefined ? absent : read(file.buffer, file.checkRange(at, size)));
}

export const int = (absent = 0): Field<number> => scalar(4, absent, (buffer, at) => buffer.readInt32(at));
export const byte = (absent = 0): Field<number> => scalar(1, absent, (buffer, at) => buffer.readUint8(at));
export const flag = (absent = false): Field<boolean> => scalar(1, absent, (buffer, at) => buffer.readUint8(at) !== 0);

/** What is not finite reads as 0: editors store such a number for a percentage of nothing. */
export function float(absent = 0): Field<number> {
  return scalar(4, absent, (buffer, at) => {
    const value = buffer.readFloat32(at);
    return Number.isFinite(value) ? value : 0;
  });
}

export const text: Field<string> = (file, at) => {
  if (at === undefined) return '';
  const start = file.follow(at);
  const length = file.buffer.readInt32(start);
  file.checkRange(start + 4, length);
  return length === 0 ? '' : (file.buffer.__string(at) as string);
};

/** Numbers of one type and `size`, in the order of `absent`'s keys. */
export function struct<T extends Record<string, number>>(type: Field<number>, size: number, absent: T): Field<T> {
  const keys = Object.keys(absent);
  return (file, at) => {
    if (at === undefined) return absent;
    const value: Record<string, number> = { ...absent };
    for (let i = 0; i < keys.length; i++) value[keys[i]] = type(file, at + i * size);
    return value as T;
  };
}

/** The fields are in the order of their slots. An absent table has every default. */
export function table<S extends Schema>(shape: S): Field<{ readonly [K in keyof S]: ValueOf<S[K]> }> {
  const [keys, fields] = [Object.keys(shape), Object.values(shape)];
  // To copy an object that has all the keys is faster than to add them one by one.
  const blank: Record<string, unknown> = { ...shape };
  return (file, at) => {
    const read = (slot?: (index: number) => number | undefined): unknown => {
      const value = { ...blank };
      for (let i = 0; i < keys.length; i++) value[keys[i]] = fields[i](file, slot?.(i));
      return value;
    };
    return (at === undefined ? read() : file.inTable(at, read)) as { [K in keyof S]: ValueOf<S[K]> };
  };
}

/** @param size Of one item: 4 for a table or a text. */
export function list<T>(item: Field<T>, size = 4): Field<readonly T[]> {
  return (file, at) => {
    if (at === undefined) return [];
    const start = file.follow(at);
    const length = file.buffer.readInt32(start);
    file.checkRange(start + 4, length * size);
    return Array.from({ length }, (_, i) => item(file, start + 4 + i * size));
  };
}

export function optional<T>(field: Field<T>): Field<T | undefined> {
  return (file, at) => (at === undefined ? undefined : field(file, at));
}

export function mapped<T, U>(field: Field<T>, convert: (value: T) => U): Field<U> {
  return (file, at) => convert(field(file, at));
}

/** A number that stands for one of `names`. */
export function enumeration<T>(what: string, names: readonly T[]): Field<T> {
  return mapped(int(), (index) => {
    if (!(index in names)) throw new Error(`it is damaged: there is no ${what} numbered ${index}`);
    return names[index];
  });
}

/** The place of a field, to be read once its type is known. */
export const fieldOffset: Field<number | undefined> = (_, at) => at;
export const unused: Field<undefined> = () => undefined;
