import { Player } from './player.ts';
import type { TurnRunner } from './turn-runner.ts';

/** The players who are connected, or who may still resume a dialog. */
export class PlayerRegistry<State> {
  private readonly byId = new Map<string, Player<State>>();

  constructor(private readonly runner: TurnRunner<State>) {}

  /** Returns the player's only object, and keeps it until `release`. */
  acquire(id: string): Player<State> {
    let player = this.byId.get(id);
    if (!player) this.byId.set(id, (player = new Player(id, this.runner)));
    player.references++;
    return player;
  }

  release(player: Player<State>): void {
    if (--player.references > 0) return;
    player.idleSince = performance.now();
    if (!player.inConversation) this.byId.delete(player.id);
  }

  /** Forgets the dialogs of players who have been away too long. */
  sweep(): void {
    const oldest = performance.now() - 1000 * this.runner.limits.resumeSeconds;
    for (const { id, references: users, idleSince } of this.byId.values()) {
      if (users === 0 && idleSince < oldest) this.byId.delete(id);
    }
  }

  /** Resolves when the work queued so far is done. */
  async drained(): Promise<void> {
    await Promise.all([...this.byId.values()].map((player) => player.enqueue(() => undefined)));
  }
}
