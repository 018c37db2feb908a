import { checkLength, viewOf } from '../assets/bytes.ts';

/** By the byte that starts a float. The next two say that an integer follows, or four bytes. */
const COMMON_FLOATS = [0, 1, -1, 0.5];
const INTEGER_FLOAT = 4;
const MAX_BITS = 32;

/** Reads the numbers and strings of a ccbi file. It throws at the end of the file, and for a value that cannot be. */
export class CcbInput {
  private strings: readonly string[] = [];
  private readonly view: DataView;

  constructor(
    private readonly bytes: Uint8Array,
    private offset: number,
  ) {
    this.view = viewOf(bytes);
  }

  byte(): number {
    return this.bytes[this.skip(1)];
  }

  flag(): boolean {
    return this.byte() !== 0;
  }

  unsigned(): number {
    return this.gammaCode() - 1;
  }

  signed(): number {
    const code = this.gammaCode();
    return code % 2 === 1 ? (code - 1) / 2 : -code / 2;
  }

  float(): number {
    const form = this.byte();
    if (form < INTEGER_FLOAT) return COMMON_FLOATS[form];
    const value = form === INTEGER_FLOAT ? this.signed() : this.view.getFloat32(this.skip(4), true);
    return Number.isFinite(value) ? value : this.fail('a number is not finite');
  }

  /** One of some values, by its index. */
  oneOf<T>(values: readonly T[], what: string): T {
    const index = this.unsigned();
    return values[index] ?? this.fail(`there is no ${what} ${index}`);
  }

  /** Reads the table to which every later `string` refers. */
  readStrings(): void {
    const decoder = new TextDecoder();
    this.strings = this.list(() => {
      const length = this.view.getUint16(this.skip(2));
      return decoder.decode(this.bytes.subarray(this.skip(length), this.offset));
    });
  }

  string(): string {
    return this.oneOf(this.strings, 'string');
  }

  /** Every item takes a byte at least, so a count is checked against what is left before any is read. */
  list<T>(read: () => T, count = this.unsigned()): T[] {
    if (count > this.bytes.length - this.offset) this.fail(`a list of ${count} is longer than the rest of the file`);
    return Array.from({ length: count }, read);
  }

  fail(problem: string): never {
    throw new Error(`it is damaged near byte ${this.offset}: ${problem}`);
  }

  /** Gives the offset of what it passes over. */
  private skip(length: number): number {
    checkLength(this.bytes, this.offset + length);
    return (this.offset += length) - length;
  }

  /** An Elias gamma code, from the low bit of each byte up, and padded to a whole byte. */
  private gammaCode(): number {
    let [bits, left] = [0, 0];
    const next = (): number => {
      if (left === 0) [bits, left] = [this.byte(), 8];
      return (bits >> (8 - left--)) & 1;
    };
    let length = 0;
    while (next() === 0) if (++length > MAX_BITS) this.fail('an integer is too long');
    let code = 1;
    for (; length > 0; length--) code = 2 * code + next();
    return code;
  }
}
