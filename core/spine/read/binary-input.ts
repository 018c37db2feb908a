import { checkLength, viewOf } from '../../assets/bytes.ts';
import type { Rgba } from '../attachments.ts';

/** Reads the types of Spine's binary format, which is big-endian. It never reads or allocates beyond the file. */
export class BinaryInput {
  /** From 3.8, most names are indices in a table. */
  strings: readonly (string | undefined)[] | undefined = undefined;
  private at = 0;
  private readonly view: DataView;
  private readonly decoder = new TextDecoder();

  constructor(private readonly bytes: Uint8Array) {
    this.view = viewOf(bytes);
  }

  get isAtEnd(): boolean {
    return this.at === this.bytes.length;
  }

  damaged(reason: string): Error {
    return new Error(`it is damaged near byte ${this.at}: ${reason}`);
  }

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    checkLength(this.bytes, this.at + length);
    return (this.at += length) - length;
  }

  byte(): number {
    return this.view.getInt8(this.skip(1));
  }

  boolean(): boolean {
    return this.byte() !== 0;
  }

  short(): number {
    return this.view.getUint16(this.skip(2));
  }

  /** Seven bits in each byte, lowest first. A negative number takes all five bytes. */
  varint(): number {
    let value = 0;
    for (let shift = 0, byte = -1; byte < 0 && shift < 35; shift += 7) value |= ((byte = this.byte()) & 0x7f) << shift;
    return value;
  }

  /** With the sign in the lowest bit. */
  signedVarint(): number {
    const value = this.varint();
    return (value >>> 1) ^ -(value & 1);
  }

  float(): number {
    const value = this.view.getFloat32(this.skip(4));
    if (!Number.isFinite(value)) throw this.damaged(`a number is ${value}`);
    return value;
  }

  floats(count: number): number[] {
    return this.repeat(count, () => this.float());
  }

  /** Four channels, in the order of the file. */
  color(): Rgba {
    return this.repeat(4, () => (this.byte() & 0xff) / 255);
  }

  string(): string | undefined {
    const length = this.varint() - 1;
    if (length === -1) return undefined;
    const start = this.skip(this.checked(length));
    return this.decoder.decode(this.bytes.subarray(start, this.at));
  }

  /** A string that 3.8 keeps in its table. */
  name(): string | undefined {
    return this.strings ? this.oneOf(this.strings, 'name') : this.string();
  }

  /** A count of things that each take at least a byte. */
  count(): number {
    return this.checked(this.varint());
  }

  list<T>(read: (index: number) => T): T[] {
    return this.repeat(this.varint(), read);
  }

  repeat<T>(count: number, read: (index: number) => T): T[] {
    const items: T[] = [];
    for (let i = 0, end = this.checked(count); i < end; i++) items.push(read(i));
    return items;
  }

  /** An index in a list of this length. */
  index({ length }: { readonly length: number }, what: string): number {
    const index = this.varint();
    if (index < 0 || index >= length) throw this.damaged(`there is no ${what} ${index}`);
    return index;
  }

  oneOf<T>(items: readonly T[], what: string): T {
    return items[this.index(items, what)];
  }

  private checked(count: number): number {
    const left = this.bytes.length - this.at;
    if (count >= 0 && count <= left) return count;
    throw new Error(`it is truncated or damaged: at byte ${this.at} it counts ${count} items, with ${left} bytes left`);
  }
}
