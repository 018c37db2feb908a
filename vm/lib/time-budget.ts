/** How long, in milliseconds, such work may take before it is rationed. */
const MAX_BURST = 1000;
/** The share of real time that it gets after that. */
const SHARE = 0.02;

/** Rations slow work that a script can ask for as often as it likes. */
export class TimeBudget {
  private balance = MAX_BURST;
  private updatedAt = performance.now();

  get isSpent(): boolean {
    const now = performance.now();
    this.balance = Math.min(MAX_BURST, this.balance + (now - this.updatedAt) * SHARE);
    this.updatedAt = now;
    return this.balance <= 0;
  }

  spend(work: () => void): void {
    const start = performance.now();
    work();
    this.balance -= performance.now() - start;
  }
}
