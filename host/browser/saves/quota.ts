/** Large files and logs leave this much room, so that small saves still fit when they have used up the rest. */
const RESERVE_BYTES = 2 * 2 ** 20;
const ESTIMATE_MS = 1000;

/** The room that the browser says is left. A page that is not served securely is told nothing. */
export class Quota {
  private room = Infinity;
  private estimatedAt = -Infinity;
  private askedToPersist = false;

  /** Tells whether so many more bytes fit, and counts them if they do. */
  take(bytes: number): boolean {
    const fits = bytes <= this.room - RESERVE_BYTES;
    if (fits) this.room -= bytes;
    else this.refresh();
    return fits;
  }

  /** Room has been freed, by an amount that only the next estimate knows. */
  reset(): void {
    [this.room, this.estimatedAt] = [Infinity, -Infinity];
  }

  refresh(): void {
    if (performance.now() - this.estimatedAt < ESTIMATE_MS) return;
    this.estimatedAt = performance.now();
    navigator.storage
      ?.estimate?.()
      .then(({ quota = Infinity, usage = 0 }) => (this.room = quota - usage))
      .catch(() => {});
  }

  /** Asks the browser never to evict the site's data, except in Firefox, which would ask the player. */
  persist(): void {
    if (this.askedToPersist || navigator.userAgent.includes('Firefox/')) return;
    this.askedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}
