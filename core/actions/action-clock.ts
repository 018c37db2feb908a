import { roundElapsed, SINGLE_PRECISION_LIMIT } from '../time/elapsed.ts';

/**
 * As in Cocos, an action that takes time takes at least this many seconds, and its first step is this long. So the first
 * step often ends just where a part of a sequence does, and rounding decides in which frame the next part runs. That is
 * why the actions divide time in single precision, and in the same order as Cocos.
 */
export const MIN_DURATION = Math.fround(1e-6);

/** Up to this share of its end time, no rounding can end a part of a sequence. */
const CLEAR_OF_END = 0.99999;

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
  /** From `childStart` to `childEnd`, a step of the action only updates this child. */
  activeChild: { update(fraction: number): void } | undefined = undefined;
  childStart = 0;
  childEnd = 0;

  constructor(public duration: number) {}

  reset(): void {
    this.elapsed = 0;
    this.stepped = false;
    this.activeChild = undefined;
  }

  /** A fast path: steps the action if the step stays within `activeChild`, and returns whether it did. */
  stepChild(seconds: number): boolean {
    const { activeChild } = this;
    if (activeChild === undefined || !this.stepped || this.over) return false;
    const { childStart, childEnd } = this;
    const now = roundElapsed(this.elapsed + seconds);
    if (!(now > childStart && now < childEnd * CLEAR_OF_END)) return false;
    this.elapsed = now;
    activeChild.update((now - childStart) / (childEnd - childStart));
    return true;
  }
}
