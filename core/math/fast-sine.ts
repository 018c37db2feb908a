/**
 * Puts the cosine and the sine of one number of an array, in radians, at two of its indices. They are within a millionth,
 * for a fraction of the cost of `Math.cos` and `Math.sin`. A fraction that was passed or returned might be allocated.
 */
export function fastCosSin(numbers: number[], angleAt: number, cosAt: number, sinAt: number): void {
  const halfTurns = Math.floor(numbers[angleAt] * (1 / Math.PI) + 0.5);
  const sign = 1 - 2 * (halfTurns & 1);
  const x = numbers[angleAt] - halfTurns * Math.PI;
  const x2 = x * x;
  const cosTail = 1 / 24 + x2 * (-1 / 720 + x2 * (1 / 40320 + x2 * (-1 / 3628800)));
  const sinTail = 1 / 120 + x2 * (-1 / 5040 + x2 * (1 / 362880 + x2 * (-1 / 39916800)));
  numbers[cosAt] = sign * (1 + x2 * (-1 / 2 + x2 * cosTail));
  numbers[sinAt] = sign * x * (1 + x2 * (-1 / 6 + x2 * sinTail));
}
