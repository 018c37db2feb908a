import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Refusal } from './protocol.ts';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** One server's figures, for Prometheus. No label holds anything of a player's. */
export class Metrics {
  readonly registry = new Registry();

  readonly errors = new Counter(this.named('errors_total', 'Errors given to onError.'));
  readonly conflicts = new Counter(
    this.named('conflicts_total', 'Saves that came second to another, and were redone.'),
  );
  readonly staleChoices = new Counter(this.named('stale_choices_total', 'Choices answered with the current dialog.'));
  readonly turns = new Histogram({
    ...this.named('turn_seconds', "Turns, with the wait for the player's other work."),
    labelNames: ['kind', 'outcome'],
    buckets: SECONDS,
  });
  readonly storage = new Histogram({
    ...this.named('storage_seconds', 'Calls of the storage.'),
    labelNames: ['operation'],
    buckets: SECONDS,
  });

  /** Adds a gauge that is read at each scrape. */
  watch(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ ...this.named(name, help), collect: () => gauge.set(read()) });
  }

  /** Times a turn, which gives its refusal if it has one. */
  async timeTurn(kind: string, turn: () => Promise<Refusal | undefined>): Promise<Refusal | undefined> {
    const end = this.turns.startTimer({ kind });
    let outcome = 'unknown';
    try {
      const refusal = await turn();
      outcome = refusal ?? 'ok';
      return refusal;
    } finally {
      end({ outcome });
    }
  }

  private named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `moonstage_${name}`, help, registers: [this.registry] };
  }
}
