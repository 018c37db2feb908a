import { appendFileSync } from 'node:fs';

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** @param share From 0 to 1. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

/** The median milliseconds of each piece of work. They take turns, so that a noisy machine slows all alike. */
export function timeInTurns<K extends string>(work: Record<K, () => unknown>, rounds = 9): Record<K, number> {
  const entries = Object.entries<() => unknown>(work).map(([name, run]) => ({ name, run, times: [] as number[] }));
  // The first round warms up.
  for (let round = 0; round <= rounds; round++) {
    for (const { run, times } of entries) {
      const start = performance.now();
      run();
      if (round > 0) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<K, number>;
}

/** The JavaScript heap after a collection, in bytes. */
export function heapInUse(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

/** Prints rows in aligned columns; the first is the heading. It also adds them, as a line, to the file `BENCH_TABLES`. */
export function printTable(rows: readonly (readonly (string | number)[])[]): void {
  if (process.env.BENCH_TABLES) appendFileSync(process.env.BENCH_TABLES, `${JSON.stringify(rows)}\n`);
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column] ?? '').length)));
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => String(cell).padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    );
}

/** "met" or "MISSED", for a bar's column. */
export function verdict(met: boolean): string {
  return met ? 'met' : 'MISSED';
}

/** In bytes. It is the median of a few tries, since a collection during one hides part of its garbage. */
export function garbageOf(run: () => void): number {
  const tries = Array.from({ length: 5 }, () => {
    const before = heapInUse();
    run();
    return process.memoryUsage().heapUsed - before;
  });
  return median(tries);
}

/** The processor time of all this process's threads, which a busy machine does not stretch. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
