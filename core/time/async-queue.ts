/** Work that ends between frames, such as a download, and whose results the game must see only inside one. */
export class AsyncQueue {
  private tasks: (() => void)[] = [];
  private readonly loads = new Set<Promise<unknown>>();
  private holds = 0;

  constructor(private readonly report: (error: unknown) => void) {}

  /** Runs `task` in the next frame, after input and before updates. */
  post(task: () => void): void {
    this.tasks.push(task);
  }

  deliver(): void {
    if (this.tasks.length === 0) return;
    const tasks = this.tasks;
    this.tasks = [];
    for (const task of tasks) {
      try {
        task();
      } catch (error) {
        this.report(error);
      }
    }
  }

  /** Has `settled` wait for `load`, and reports its failure. */
  track(load: Promise<unknown>): void {
    const tracked = load.catch(this.report).finally(() => this.loads.delete(tracked));
    this.loads.add(tracked);
  }

  /** For an answer from a player or a server, which nothing may wait for: it sets `needsRealTime`, and reports its failure. */
  trackRequest(request: Promise<unknown>): void {
    void request.catch(this.report).finally(this.holdRealTime());
  }

  /** Whether any tracked load is left. */
  get loading(): boolean {
    return this.loads.size > 0;
  }

  /** Resolves once no tracked load is left. */
  async settled(): Promise<void> {
    while (this.loads.size > 0) await Promise.all(this.loads);
  }

  /** Whether the game waits on the outside world, so that a test run must not let its frames outrun real time. */
  get needsRealTime(): boolean {
    return this.holds > 0;
  }

  /** Sets `needsRealTime` until the returned function is called. */
  holdRealTime(): () => void {
    let held = true;
    this.holds++;
    return () => {
      if (held) this.holds--;
      held = false;
    };
  }
}
