/** Protocol Buffers' wire format, in Lua's strings. */

import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { FieldDescriptorProto_Type as FieldType } from '@bufbuild/protobuf/wkt';
import { detach, fromBytes, toBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';
import { type Int64, toBigInt, toInt32 } from '../libraries/int64.ts';

export { FieldType, WireType };

/** How deep messages may nest, as in Google's own parsers. */
export const MAX_DEPTH = 100;
export const TOO_DEEP = `message has too many levels (over ${MAX_DEPTH})`;

const MAX_VARINT_BYTES = 10;
/** A buffer of up to this size is used again. */
const MAX_KEPT_BYTES = 1 << 16;

/** One value of a field. That of a 64-bit type is read as a bigint, an enum as its number, and a message as its bytes. */
export type Scalar = Int64 | boolean | ByteString;

export function wireTypeOf(type: FieldType): WireType {
  switch (type) {
    case FieldType.DOUBLE:
    case FieldType.FIXED64:
    case FieldType.SFIXED64:
      return WireType.Bit64;
    case FieldType.FLOAT:
    case FieldType.FIXED32:
    case FieldType.SFIXED32:
      return WireType.Bit32;
    case FieldType.STRING:
    case FieldType.BYTES:
    case FieldType.MESSAGE:
      return WireType.LengthDelimited;
    case FieldType.GROUP:
      return WireType.StartGroup;
    default:
      return WireType.Varint;
  }
}

/** Reads a part of a string. Each method takes the `pos` at which the innermost message ends, and throws past it. */
export class WireReader extends BinaryReader {
  private data: ByteString = '';
  /** Where in `data` a `pos` of 0 is. */
  private start = 0;

  constructor(readonly storage: Uint8Array) {
    super(storage);
  }

  /** In the whole string, from 0. */
  get offset(): number {
    return this.start + this.pos;
  }

  load(data: ByteString, start: number, end: number): void {
    const { storage } = this;
    for (let i = start; i < end; i++) storage[i - start] = data.charCodeAt(i);
    // This ends a varint that is cut short.
    storage[end - start] = 0;
    this.data = data;
    this.start = start;
    this.pos = 0;
  }

  /** A field's number, times 8, and its wire type. */
  readTag(end: number): number {
    const from = this.pos;
    const tag = this.uint32();
    if (this.pos > end || tag < 8 || this.isOver32Bits(from)) throw this.invalid('tag', from);
    return tag;
  }

  /** Reads a length, and gives the `pos` after that many bytes. */
  readEnd(end: number): number {
    const from = this.pos;
    const length = this.uint32();
    if (this.pos > end || this.isOver32Bits(from)) throw this.invalid('bytes length', from);
    if (this.pos + length > end) throw new Error(`unfinished bytes (len ${length} at offset ${this.offset + 1})`);
    return this.pos + length;
  }

  readScalar(type: FieldType, end: number): Scalar {
    if (type === FieldType.STRING || type === FieldType.BYTES || type === FieldType.MESSAGE)
      return this.readUpTo(this.readEnd(end));
    const from = this.pos;
    const value = this.readNumber(type);
    if (this.pos <= end) return value;
    const wireType = wireTypeOf(type);
    const kind = wireType === WireType.Varint ? 'varint' : wireType === WireType.Bit32 ? 'fixed32' : 'fixed64';
    throw this.invalid(`${kind} value`, from);
  }

  readUpTo(end: number): ByteString {
    const from = this.offset;
    this.pos = end;
    return detach(this.data.slice(from, this.offset), this.data);
  }

  skipValue(tag: number, end: number, depth = 0): void {
    const from = this.pos;
    const wireType: WireType = tag & 7;
    if (wireType === WireType.Varint) this.uint32();
    else if (wireType === WireType.LengthDelimited) this.pos = this.readEnd(end);
    else if (wireType === WireType.Bit32) this.pos += 4;
    else if (wireType === WireType.Bit64) this.pos += 8;
    else if (wireType === WireType.StartGroup) this.skipGroup(tag, end, depth + 1);
    else throw this.invalid(`wire type ${wireType}`, from - 1);
    if (this.pos > end) throw this.invalid('unknown field', from);
  }

  /** `skip` would read on past the message's end, through all that follows it. */
  private skipGroup(startTag: number, end: number, depth: number): void {
    if (depth > MAX_DEPTH) throw new Error(TOO_DEEP);
    const endTag = startTag - WireType.StartGroup + WireType.EndGroup;
    for (let tag; (tag = this.readTag(end)) !== endTag;) this.skipValue(tag, end, depth);
  }

  /** Whether `uint32` has dropped bits of the varint that it has just read. */
  private isOver32Bits(from: number): boolean {
    const { storage, pos } = this;
    return pos - from > 4 && storage.subarray(from + 4, pos).some((byte, i) => byte & (i === 0 ? 0x70 : 0x7f));
  }

  private readNumber(type: FieldType): Int64 | boolean {
    switch (type) {
      case FieldType.INT32:
      case FieldType.ENUM:
        return this.int32();
      case FieldType.UINT32:
        return this.uint32();
      case FieldType.SINT32:
        return this.sint32();
      case FieldType.BOOL:
        return this.bool();
      case FieldType.INT64:
        return this.int64() as bigint;
      case FieldType.UINT64:
        return this.uint64() as bigint;
      case FieldType.SINT64:
        return this.sint64() as bigint;
      case FieldType.FLOAT:
        return this.float();
      case FieldType.DOUBLE:
        return this.double();
      case FieldType.FIXED32:
        return this.fixed32();
      case FieldType.SFIXED32:
        return this.sfixed32();
      case FieldType.FIXED64:
        return this.fixed64() as bigint;
      case FieldType.SFIXED64:
        return this.sfixed64() as bigint;
      default:
        throw new Error('groups are not supported');
    }
  }

  private invalid(what: string, pos: number): Error {
    return new Error(`invalid ${what} at offset ${this.start + pos + 1}`);
  }
}

export class WireWriter extends BinaryWriter {
  constructor() {
    super(toBytes);
  }

  /** The value must be of the kind that the type takes. An integer loses the bits that do not fit. */
  writeScalar(type: FieldType, value: Scalar): this {
    if (typeof value === 'string') return this.string(value);
    if (typeof value === 'boolean') return this.bool(value);
    switch (type) {
      case FieldType.INT32:
      case FieldType.ENUM:
        return this.int32(toInt32(value));
      case FieldType.UINT32:
        return this.uint32(toInt32(value) >>> 0);
      case FieldType.SINT32:
        return this.sint32(toInt32(value));
      case FieldType.FIXED32:
      case FieldType.SFIXED32:
        return this.sfixed32(toInt32(value));
      case FieldType.FLOAT:
        return this.float(Math.fround(Number(value)));
      case FieldType.DOUBLE:
        return this.double(Number(value));
      case FieldType.FIXED64:
      case FieldType.SFIXED64:
        return this.sfixed64(BigInt.asIntN(64, toBigInt(value)));
      case FieldType.SINT64:
        return this.sint64(BigInt.asIntN(64, toBigInt(value)));
      default:
        if (typeof value === 'number' && value >>> 0 === value) return this.uint32(value);
        return this.int64(BigInt.asIntN(64, toBigInt(value)));
    }
  }
}

/**
 * Lends readers and writers, since a new buffer costs more than a small message does. A callback may start another
 * message, which then gets its own. One that an error leaves unreturned is simply dropped.
 */
export class WirePool {
  private readonly readers: WireReader[] = [];
  private readonly writers: WireWriter[] = [];

  reader(data: ByteString, start = 0, end = data.length): WireReader {
    const size = end - start + MAX_VARINT_BYTES;
    let reader = this.readers.pop();
    if (!reader || reader.storage.length < size) reader = new WireReader(new Uint8Array(2 ** (32 - Math.clz32(size))));
    reader.load(data, start, end);
    return reader;
  }

  release(reader: WireReader): void {
    if (reader.storage.length <= MAX_KEPT_BYTES) this.readers.push(reader);
  }

  writer(): WireWriter {
    return this.writers.pop() ?? new WireWriter();
  }

  /** Takes a writer back, and gives what it holds. */
  finish(writer: WireWriter): ByteString {
    const bytes = writer.finish();
    if (bytes.length <= MAX_KEPT_BYTES) this.writers.push(writer);
    return fromBytes(bytes);
  }

  /** One value, with no tag. */
  encodeScalar(type: FieldType, value: Scalar): ByteString {
    return this.finish(this.writer().writeScalar(type, value));
  }

  /** The number or boolean at an offset, and the offset after it. */
  decodeNumber(type: FieldType, data: ByteString, at: number, end: number): [value: Scalar, next: number] {
    const stop = Math.max(at, Math.min(end, at + MAX_VARINT_BYTES));
    const reader = this.reader(data, at, stop);
    const value = reader.readScalar(type, stop - at);
    this.release(reader);
    return [value, reader.offset];
  }
}
