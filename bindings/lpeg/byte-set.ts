import type { ByteString } from '../../vm/vm.ts';

/** A bit for each byte, and one more for the end of the subject. */
export type ByteSet = bigint;

export const END = 256;
export const ALL_BYTES: ByteSet = (1n << 256n) - 1n;
export const ANYTHING: ByteSet = (1n << 257n) - 1n;

export const byteRange = (first: number, last: number): ByteSet =>
  first > last ? 0n : (2n << BigInt(last)) - (1n << BigInt(first));

export function bytesIn(text: ByteString): ByteSet {
  let set = 0n;
  for (let i = 0; i < text.length; i++) set |= 1n << BigInt(text.charCodeAt(i));
  return set;
}

/** @param ranges Pairs of a first and a last byte. */
export function bytesBetween(ranges: ByteString): ByteSet {
  let set = 0n;
  for (let i = 0; i < ranges.length; i += 2) set |= byteRange(ranges.charCodeAt(i), ranges.charCodeAt(i + 1));
  return set;
}

/** 1 at each member. */
export function lookupTable(set: ByteSet): Uint8Array {
  const bits = set.toString(2);
  const table = new Uint8Array(END + 1);
  for (let i = 0; i < bits.length; i++) table[i] = bits.charCodeAt(bits.length - 1 - i) & 1;
  return table;
}
