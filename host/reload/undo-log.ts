/** Changes that can be undone and redone. */
export class UndoLog {
  private readonly entries: { readonly apply: () => void; readonly undo: () => void }[] = [];

  do(apply: () => void, undo: () => void): void {
    apply();
    this.entries.push({ apply, undo });
  }

  /** Takes over changes that have been made already. */
  adopt({ entries }: UndoLog): void {
    this.entries.push(...entries);
  }

  undo(): void {
    for (const { undo } of this.entries.toReversed()) undo();
  }

  /** Runs `work` with all the changes undone. */
  without<T>(work: () => T): T {
    this.undo();
    try {
      return work();
    } finally {
      for (const { apply } of this.entries) apply();
    }
  }
}
