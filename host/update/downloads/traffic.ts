import { UpdateRefusal } from '../refusal.ts';

export const cancelled = (): UpdateRefusal => new UpdateRefusal('cancelled', 'the download was cancelled');

/** Runs `work` with a controller of its own, which `signal` aborts too. */
export async function withController<T>(signal: AbortSignal, work: (own: AbortController) => Promise<T>): Promise<T> {
  const own = new AbortController();
  const abort = (): void => own.abort();
  signal.addEventListener('abort', abort);
  try {
    if (signal.aborted) throw cancelled();
    return await work(own);
  } finally {
    signal.removeEventListener('abort', abort);
  }
}

/** Keeps the background download out of the way of what the game is waiting for. */
export class Traffic {
  private readonly urgent = new Set<Promise<unknown>>();
  private readonly restartable = new Set<AbortController>();

  /** No background request starts until `work` has ended. */
  async prioritize<T>(work: Promise<T>): Promise<T> {
    this.urgent.add(work);
    return work.finally(() => this.urgent.delete(work));
  }

  async idle(): Promise<void> {
    while (this.urgent.size > 0) await Promise.allSettled(this.urgent);
  }

  /** Runs a background request that `interrupt` may abort. Returns false if it did. */
  runRestartable(signal: AbortSignal, work: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
    return withController(signal, async (own) => {
      this.restartable.add(own);
      try {
        await work(own.signal);
        return true;
      } catch (error) {
        if (signal.aborted || !own.signal.aborted) throw error;
        return false;
      } finally {
        this.restartable.delete(own);
      }
    });
  }

  /** Leaves the bandwidth to a blocking fetch. */
  interrupt(): void {
    for (const controller of this.restartable) controller.abort();
  }
}
