import { Player } from './player.ts';
import type { Services } from './services.ts';
import type { Subscription } from './storage.ts';

/** The players who are connected, who have work queued, or who may soon come back to a dialog. */
export class PlayerRegistry<State> {
  private readonly byId = new Map<string, Player<State>>();
  /** When each player who is only kept for their dialog went away, the earliest first. */
  private readonly away = new Map<string, number>();
  private subscription: Subscription | undefined = undefined;

  constructor(private readonly services: Services<State>) {}

  get size(): number {
    return this.byId.size;
  }

  /** Starts to follow the saves of other processes, if the storage tells of them. */
  async subscribe(): Promise<void> {
    this.subscription = await this.services.storage.subscribe?.({
      onRevision: (id, revision) => this.byId.get(id)?.catchUp(revision),
      onError: this.services.hooks.report,
    });
  }

  /** Returns the player's only object, and keeps it until `release`. */
  acquire(id: string): Player<State> {
    let player = this.byId.get(id);
    if (!player) this.byId.set(id, (player = new Player(id, this.services)));
    player.references++;
    this.subscription?.add(id);
    this.away.delete(id);
    return player;
  }

  release(player: Player<State>): void {
    player.references--;
    // A delivery or a catch-up may be queued, and two objects must never work for one player at once.
    void player.enqueue(() => {
      if (player.references > 0 || this.byId.get(player.id) !== player) return;
      this.subscription?.delete(player.id);
      if (player.conversation.isWaiting) this.away.set(player.id, performance.now());
      else this.forget(player.id);
      this.sweep();
    });
  }

  /** Forgets the dialogs of players who have been away too long, or longest when there are too many. */
  sweep(): void {
    const { resumeSeconds, awayPlayers } = this.services.limits;
    const oldest = performance.now() - 1000 * resumeSeconds;
    for (const [id, since] of this.away) {
      if (since >= oldest && this.away.size <= awayPlayers) break;
      this.forget(id);
    }
  }

  /** Resolves when the work queued so far is done, and other processes have been told of it. */
  async close(): Promise<void> {
    await Promise.all([...this.byId.values()].map((player) => player.enqueue(() => undefined)));
    await this.subscription?.close();
  }

  private forget(id: string): void {
    this.away.delete(id);
    this.byId.delete(id);
  }
}
