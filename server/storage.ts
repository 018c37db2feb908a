import type { Grant } from './protocol.ts';

export const RECORD_FORMAT = 1;

/** All that the server stores of one player. It is plain JSON. */
export interface PlayerRecord<State> {
  readonly format: typeof RECORD_FORMAT;
  /** Counts the saves, from 1. */
  readonly revision: number;
  readonly state: State;
  /** The ids of the latest turns that were saved, by which a save whose answer was lost is recognised. */
  readonly turns: readonly string[];
  /** The latest rewards, for clients that were away. */
  readonly rewards: readonly Grant[];
}

export interface PlayerStorage<State> {
  /** `undefined` or `null` for a player who has no record. */
  load(player: string): Promise<PlayerRecord<State> | undefined | null> | PlayerRecord<State> | undefined | null;
  /**
   * In one atomic step, stores the record only if the stored revision is `record.revision - 1` (0 when there is none).
   * @returns Whether it did.
   */
  save(player: string, record: PlayerRecord<State>): Promise<boolean> | boolean;
}

/** Keeps records until the process ends. */
export class MemoryStorage<State> implements PlayerStorage<State> {
  private readonly records = new Map<string, PlayerRecord<State>>();

  load(player: string): PlayerRecord<State> | undefined {
    return structuredClone(this.records.get(player));
  }

  save(player: string, record: PlayerRecord<State>): boolean {
    if ((this.records.get(player)?.revision ?? 0) !== record.revision - 1) return false;
    this.records.set(player, structuredClone(record));
    return true;
  }
}

/** Refuses a record that a save would damage: one of a later release, or one that the storage has corrupted. */
export function checkRecord<State>(record: PlayerRecord<State>, player: string): PlayerRecord<State> {
  const { format, revision, turns, rewards } = record;
  if (format !== RECORD_FORMAT) {
    throw new Error(`the record of ${player} has format ${String(format)}, which this server cannot read`);
  }
  if (!Number.isSafeInteger(revision) || !Array.isArray(turns) || !Array.isArray(rewards) || !('state' in record)) {
    throw new Error(`the record of ${player} is damaged: storage must give back all that it was given`);
  }
  return record;
}
