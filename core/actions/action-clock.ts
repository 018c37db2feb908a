import { roundElapsed } from '../time/elapsed.ts';

/** In seconds. Times that are this close differ only by rounding. */
export const TOLERANCE = 1e-9;

/** As in Cocos, an action that takes time takes at least this many seconds, and its first step is this long. */
export const MIN_DURATION = 1e-6;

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
    if (!(now > childStart + TOLERANCE && now < childEnd - TOLERANCE)) return false;
    this.elapsed = now;
    activeChild.update((now - childStart) / (childEnd - childStart));
    return true;
  }
}
