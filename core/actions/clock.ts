/** In seconds. Sixty steps of 1/60 fall a rounding error short of a second. */
export const TOLERANCE = 1e-9;

/** The time of an action. It is apart from the action, whose many classes would make it slow to reach in every step. */
export class Clock {
  elapsed = 0;
  stepped = false;
  /** Whether a step has set `done`, which only a step back in time undoes. */
  over = false;
  /** Between these two times, a step of the action does nothing but update this part of it. */
  part: { update(fraction: number): void } | undefined = undefined;
  partFrom = 0;
  partTo = 0;

  constructor(public duration: number) {}

  reset(): void {
    this.elapsed = 0;
    this.stepped = false;
    this.part = undefined;
  }

  /** Takes the action's step for it, if that stays within `part`, and returns whether it did. */
  coast(seconds: number): boolean {
    const { part } = this;
    if (part === undefined || !this.stepped || this.over) return false;
    const { partFrom, partTo } = this;
    const now = this.elapsed + seconds;
    if (!(now > partFrom + TOLERANCE && now < partTo - TOLERANCE)) return false;
    this.elapsed = now;
    part.update((now - partFrom) / (partTo - partFrom));
    return true;
  }
}
