/** Within a millionth of `Math.sin`. It is inlined, where that is a call which costs several times as much. */
export function fastSin(radians: number): number {
  const halfTurns = Math.floor(radians * (1 / Math.PI) + 0.5);
  const x = radians - halfTurns * Math.PI;
  const square = x * x;
  const series = 1 / 120 + square * (-1 / 5040 + square * (1 / 362880 - square * (1 / 39916800)));
  return x * (1 + square * (-1 / 6 + square * series)) * (1 - 2 * (halfTurns & 1));
}

export function fastCos(radians: number): number {
  return fastSin(radians + Math.PI / 2);
}
