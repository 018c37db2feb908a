import { roundElapsed, SINGLE_PRECISION_LIMIT } from '../time/elapsed.ts';

/**
 * As in Cocos, an action that takes time takes at least this many seconds, and its first step is this long. So the first
 * step often ends just where a part of a sequence does, and rounding decides in which frame the next part runs. That is
 * why the actions divide time in single precision, and in the same order as Cocos.
 */
export const MIN_DURATION = Math.fround(1e-6);

/** `part / whole`, in single precision for as long as a clock is. */
export function ratio(part: number, whole: number): number {
  return part < SINGLE_PRECISION_LIMIT ? Math.fround(Math.fround(part) / Math.fround(whole)) : part / whole;
}

/** The length of one action followed by another. Even two instants take a moment. */
export function joinDurations(first: number, second: number): number {
  return Math.max(roundElapsed(roundElapsed(first) + roundElapsed(second)), MIN_DURATION);
}

/** An action's time. It is a separate object, because a field is slow to read across the many classes of action. */
export class ActionClock {
  elapsed = 0;
  stepped = false;
  /** Whether a step has set `done`, which only a step back in time undoes. */
  over = false;

  constructor(public duration: number) {}
}
