/** Past this many seconds, single precision would make a clock drift. */
export const SINGLE_PRECISION_LIMIT = 16;

/** Rounds a sum of seconds as Cocos does, so that with a fixed step a wait ends in the same frame as there. */
export function roundElapsed(seconds: number): number {
  return seconds < SINGLE_PRECISION_LIMIT ? Math.fround(seconds) : seconds;
}
