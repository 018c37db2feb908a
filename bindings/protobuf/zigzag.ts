/** The coding that keeps small negative integers short, for scripts that apply it themselves. */

export const zigzag32 = (value: number): number => ((value << 1) ^ (value >> 31)) >>> 0;
export const unzigzag32 = (value: number): number => (value >>> 1) ^ -(value & 1);

export const zigzag64 = (value: bigint): bigint =>
  BigInt.asUintN(64, (value << 1n) ^ (BigInt.asIntN(64, value) >> 63n));
export const unzigzag64 = (value: bigint): bigint => (BigInt.asUintN(64, value) >> 1n) ^ -(value & 1n);
