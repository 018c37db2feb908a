/** In seconds. Sixty steps of 1/60 fall a rounding error short of a second. */
export const TOLERANCE = 1e-9;

/** The time of an action. It is apart from the action, whose many classes would make it slow to reach in every step. */
export class ActionClock {
  elapsed = 0;
  stepped = false;
  /** Whether a step has set `done`, which only a step back in time undoes. */
  over = false;
  /** Between these two times, a step of the action does nothing but update this part of it. */
  activeChild: { update(fraction: number): void } | undefined = undefined;
  childStart = 0;
  childEnd = 0;

  constructor(public duration: number) {}

  reset(): void {
    this.elapsed = 0;
    this.stepped = false;
    this.activeChild = undefined;
  }

  /** Takes the action's step for it, if that stays within `activeChild`, and returns whether it did. */
  stepChild(seconds: number): boolean {
    const { activeChild } = this;
    if (activeChild === undefined || !this.stepped || this.over) return false;
    const { childStart, childEnd } = this;
    const now = this.elapsed + seconds;
    if (!(now > childStart + TOLERANCE && now < childEnd - TOLERANCE)) return false;
    this.elapsed = now;
    activeChild.update((now - childStart) / (childEnd - childStart));
    return true;
  }
}
