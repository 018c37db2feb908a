import CRC32 from 'crc-32';
import { ArgumentError } from '../../vm/errors.ts';
import type { ByteString, LuaFunction } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';

interface Checksum {
  readonly empty: number;
  add(sum: number, data: ByteString): number;
  /** The sum of two pieces, from the sum of each and the length of the second. */
  join(first: number, second: number, length: number): number;
}

const MODULUS = 65521;
const halvesOf = (sum: number): [number, number] => [sum & 0xffff, sum >>> 16];

export const ADLER32: Checksum = {
  empty: 1,
  add(sum, data) {
    let [low, high] = halvesOf(sum);
    for (let i = 0; i < data.length; i++) {
      low = (low + data.charCodeAt(i)) % MODULUS;
      high = (high + low) % MODULUS;
    }
    return high * 0x10000 + low;
  },
  join(first, second, length) {
    const [[low, high], [nextLow, nextHigh]] = [halvesOf(first), halvesOf(second)];
    const carried = low + MODULUS - 1;
    return ((high + nextHigh + (length % MODULUS) * carried) % MODULUS) * 0x10000 + ((carried + nextLow) % MODULUS);
  },
};

/** The product of two polynomials modulo CRC-32's, each with its lowest term in the highest bit. */
function multiply(a: number, b: number): number {
  let product = 0;
  for (let [bits, term] = [a, b]; bits !== 0; bits <<= 1, term = (term >>> 1) ^ (term & 1 ? 0xedb88320 : 0)) {
    if (bits & 0x80000000) product ^= term;
  }
  return product;
}

/** The polynomial x^8, which moves a sum along by one byte. */
const ONE_BYTE = 1 << 23;

export const CRC: Checksum = {
  empty: 0,
  add: (sum, data) => CRC32.bstr(data, sum) >>> 0,
  join(first, second, length) {
    let moved = first;
    for (
      let [left, shift] = [length, ONE_BYTE];
      left >= 1;
      left = Math.floor(left / 2), shift = multiply(shift, shift)
    ) {
      if (left % 2) moved = multiply(shift, moved);
    }
    return (moved ^ second) >>> 0;
  },
};

/** A function that adds a string, or all that another such function has had, and gives the sum and the length so far. */
export function newChecksum({ vm, formatNumber }: Binder, checksum: Checksum): LuaFunction {
  let [sum, length] = [checksum.empty, 0];
  return vm.newFunction('checksum', (input) => {
    if (vm.isFunction(input)) {
      const [other, count] = vm.call(input);
      if (typeof other !== 'number' || typeof count !== 'number' || !Number.isSafeInteger(count)) {
        throw new ArgumentError(1, 'expected function to return two numbers');
      }
      [sum, length] = [checksum.join(sum, other, count), length + count];
    } else if (input !== undefined) {
      const data = typeof input === 'number' ? formatNumber(input) : input;
      if (typeof data !== 'string') throw new ArgumentError(1, `string expected, got ${vm.typeOf(input)}`);
      [sum, length] = [checksum.add(sum, data), length + data.length];
    }
    return [sum, length];
  });
}
