/** The 64-bit keys, hashes and key exchange of skynet's login. Each value is eight bytes, the least first. */

import { _MD5, md5 } from '@noble/hashes/legacy.js';
import { concatBytes, createView, randomBytes } from '@noble/hashes/utils.js';
import { xor } from './xor.ts';

/** The largest prime of 64 bits. */
const PRIME = 2n ** 64n - 59n;
const GENERATOR = 5n;

function fromWords(low: number, high: number): Uint8Array {
  const bytes = new Uint8Array(8);
  createView(bytes).setUint32(0, low, true);
  createView(bytes).setUint32(4, high, true);
  return bytes;
}

function toInteger(bytes: Uint8Array): bigint {
  const value = createView(bytes).getBigUint64(0, true);
  if (value === 0n) throw new Error("Can't be 0");
  return value;
}

function power(base: bigint, exponent: bigint): Uint8Array {
  let result = 1n;
  for (let [square, bits] = [base, exponent]; bits > 0n; square = (square * square) % PRIME, bits >>= 1n) {
    if (bits & 1n) result = (result * square) % PRIME;
  }
  return fromWords(Number(result & 0xffffffffn), Number(result >> 32n));
}

export const publicKey = (secret: Uint8Array): Uint8Array => power(GENERATOR, toInteger(secret));
export const sharedSecret = (theirs: Uint8Array, secret: Uint8Array): Uint8Array =>
  power(toInteger(theirs), toInteger(secret));

/** It is never zero. */
export function randomKey(): Uint8Array {
  const key = randomBytes(8);
  key[0] ||= 1;
  return key;
}

/** Bernstein's hash and Sobel's, side by side. */
export function hashKey(text: Uint8Array): Uint8Array {
  let [low, high] = [5381, 1315423911];
  for (const byte of text) {
    low = (low * 33 + byte) | 0;
    high ^= (high << 5) + byte + (high >>> 2);
  }
  return fromWords(low, high);
}

/** MD5's rounds over one block, without padding and without adding the starting state. */
class Md5Rounds extends _MD5 {
  run(block: Uint8Array): number[] {
    const start = this.get();
    this.update(block);
    return this.get().map((word, i) => word - start[i]);
  }
}

export function hmac64(x: Uint8Array, y: Uint8Array): Uint8Array {
  const row = concatBytes(...[x, y].flatMap((value) => [value.subarray(4), value.subarray(0, 4)]));
  const [a, b, c, d] = new Md5Rounds().run(concatBytes(row, row, row, row));
  return fromWords(c ^ d, a ^ b);
}

export function hmac64Md5(x: Uint8Array, y: Uint8Array): Uint8Array {
  const hash = md5(concatBytes(x, y, x, y, x, y));
  return xor(hash.subarray(0, 8), hash.subarray(8));
}
