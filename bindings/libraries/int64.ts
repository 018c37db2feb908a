/** A Lua number holds 53 bits. A larger integer crosses as a string of its digits, so that an id comes back whole. */

const MAX_EXACT = 2n ** 53n;

export const int64ToLua = (value: bigint): number | string =>
  value >= -MAX_EXACT && value <= MAX_EXACT ? Number(value) : String(value);

/** The integer that a string of digits stands for. */
export const parseInt64 = (text: string): bigint | undefined => (/^-?\d{1,20}$/.test(text) ? BigInt(text) : undefined);
