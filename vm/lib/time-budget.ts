/** How long, in milliseconds, such work may take before it is rationed. */
const MAX_BURST = 1000;
/** The share of real time that it gets after that. */
const SHARE = 0.02;
/** How many times it is done at no charge, so that a leak check works however large the heap is. */
const FREE_USES = 6;

/** Rations slow work that a script can ask for as often as it likes. */
export class TimeBudget {
  private balance = MAX_BURST;
  private uses = 0;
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
    if (++this.uses > FREE_USES) this.balance -= performance.now() - start;
  }
}
