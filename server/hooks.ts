import type { Metrics } from './metrics.ts';
import type { Awaitable } from './storage.ts';

/** Calls code that is not the server's own: handlers, hooks and the storage. */
export class Hooks {
  constructor(
    private readonly seconds: number,
    private readonly onError: (error: unknown) => void,
    private readonly metrics: Metrics,
  ) {}

  /** Calls `onError`. If that throws too, the error is logged and the server goes on. */
  readonly report = (error: unknown): void => {
    this.metrics.errors.inc();
    const notify = async (): Promise<void> => this.onError(error);
    notify().catch(console.error);
  };

  /** Gives up on a hook that hangs, so that its player is not stuck. */
  async call<T>(what: string, hook: () => Awaitable<T>): Promise<T> {
    const { seconds } = this;
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`${what} took over ${seconds} seconds`)), 1000 * seconds);
    });
    try {
      return await Promise.race([hook(), timeout]);
    } finally {
      clearTimeout(timer);
    }
  }
}
