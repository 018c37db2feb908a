import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../core/errors.ts';
import type { Hooks } from './hooks.ts';
import type { Metrics } from './metrics.ts';
import { type Awaitable, checkRecord, digestOf, type PlayerRecord, type PlayerStorage } from './storage.ts';
import { RECORD_FORMAT } from './storage.ts';

/** How many servers' latest saves a record lists. */
const MAX_WRITERS = 32;
/** How many keys a record holds before they move to the storage's archive, and how many if there is none. */
const [KEYS_BEFORE_ARCHIVING, MAX_KEYS] = [16, 4096];
/** How often a save is tried, when it is known after each try that it did not land. */
const MAX_TRIES = 3;

/** The storage went out of reach during a save, which may or may not have landed. */
export class UnknownOutcomeError extends Error {
  override readonly name = 'UnknownOutcomeError';

  constructor(player: string, cause: unknown) {
    super(`the storage did not tell whether the record of ${player} was saved: ${messageOf(cause)}`, { cause });
  }
}

/** The wait is random, so that two servers that contend for a record stop meeting. */
const backOff = (tries: number): Promise<void> => sleep(Math.random() * Math.min(5 * 2 ** tries, 500));

export interface Transaction<State> {
  readonly player: string;
  /** Gives the record that should replace this one, or nothing to save nothing. It runs again after a conflict. */
  readonly change: (record: PlayerRecord<State>) => Awaitable<PlayerRecord<State> | undefined>;
  /** Sees each record that is known to be stored: those that are loaded, and the one that is saved. */
  readonly observe: (record: PlayerRecord<State>) => void;
  /** Whether to find out what became of a failed save. A client's turn need not, as the client asks again. */
  readonly settles: boolean;
}

/** Reads and changes records through a storage that may fail, come late, or be shared with other servers. */
export class RecordStore<State> {
  /** Begins the id of each of this server's saves. */
  private readonly writer = `${randomBytes(9).toString('base64url')}:`;
  private saves = 0;

  constructor(
    private readonly storage: PlayerStorage<State>,
    private readonly newState: (player: string) => Awaitable<State>,
    private readonly retrySeconds: number,
    private readonly hooks: Hooks,
    private readonly metrics: Metrics,
  ) {}

  async load(player: string): Promise<PlayerRecord<State>> {
    const stored = await this.call('load', () => this.storage.load(player));
    if (stored) return checkRecord(stored, player);
    const state = await this.hooks.call('newState', () => this.newState(player));
    return { format: RECORD_FORMAT, revision: 0, state, turns: [], rewards: [] };
  }

  /** If it throws, and the transaction `settles`, nothing was saved unless the error is an `UnknownOutcomeError`. */
  async transact({ player, change, observe, settles }: Transaction<State>): Promise<void> {
    const deadline = performance.now() + 1000 * this.retrySeconds;
    let record = await this.load(player);
    for (let tries = 0; ; tries++) {
      observe(record);
      const changed = await change(record);
      if (!changed) return;
      const id = this.writer + (++this.saves).toString(36);
      const turns = [...record.turns.filter((turn) => !turn.startsWith(this.writer)), id].slice(-MAX_WRITERS);
      const next = { ...changed, revision: record.revision + 1, turns };
      if (await (settles ? this.settle(player, next, deadline) : this.save(player, next))) return observe(next);
      if (tries > 0) await backOff(tries);
      record = await this.load(player);
      // A driver that repeats a statement by itself says no to a save that landed.
      if (record.turns.includes(id)) return observe(record);
      this.metrics.conflicts.inc();
      if (record.revision < next.revision) throw new Error(`storage.save refused the next revision of ${player}`);
      if (performance.now() > deadline) {
        throw new Error(`others kept changing the record of ${player} for over ${this.retrySeconds} seconds`);
      }
    }
  }

  /** @returns The record's keys with this one added, or nothing if the player has used it before. */
  async addKey(player: string, record: PlayerRecord<State>, key: string): Promise<string[] | undefined> {
    const [digest, recent, archive] = [digestOf(key), record.keys ?? [], this.storage.keys];
    if (recent.includes(digest)) return undefined;
    if (!archive) return [...recent, digest].slice(-MAX_KEYS);
    // Keys are archived before they leave the record, so one that was not in it is archived already, or is new.
    if (await this.call('keys.has', () => archive.has(player, digest))) return undefined;
    if (recent.length < KEYS_BEFORE_ARCHIVING) return [...recent, digest];
    await this.call('keys.add', () => archive.add(player, recent));
    return [digest];
  }

  private async save(player: string, record: PlayerRecord<State>, unanswered?: Set<unknown>): Promise<boolean> {
    const saved: unknown = await this.call('save', async () => {
      const saving = Promise.resolve(this.storage.save(player, record));
      unanswered?.add(saving);
      return saving.finally(() => unanswered?.delete(saving));
    });
    if (typeof saved !== 'boolean') throw new Error('storage.save must return whether it stored the record');
    return saved;
  }

  /**
   * Repeats a save until it is known to have landed or to be unable to. Of all the saves of one revision only one can
   * land, so a repeat is safe, and it shuts out an earlier try that is still on its way.
   * @returns False when another save took the revision.
   */
  private async settle(player: string, record: PlayerRecord<State>, deadline: number): Promise<boolean> {
    const unanswered = new Set<unknown>();
    let cause: unknown;
    for (let tries = 1; ; tries++) {
      try {
        if (await this.save(player, record, unanswered)) return true;
        cause ??= new Error(`storage.save refused the next revision of ${player}`);
      } catch (error) {
        cause = error;
        await backOff(tries + 2);
      }
      const mayYetLand = unanswered.size > 0;
      const stored = await this.load(player).catch(() => undefined);
      if (stored && stored.revision >= record.revision) {
        if (stored.turns.includes(record.turns[record.turns.length - 1])) return true;
        // The list is in order, so it would hold this save if it still holds an older one.
        const isWhole = stored.turns.length < MAX_WRITERS || record.turns.includes(stored.turns[0]);
        if (isWhole) return false;
        throw new UnknownOutcomeError(player, cause);
      }
      if (stored && !mayYetLand && tries >= MAX_TRIES) throw cause;
      if (performance.now() > deadline) throw stored && !mayYetLand ? cause : new UnknownOutcomeError(player, cause);
      if (!stored) await backOff(tries + 2);
    }
  }

  private call<T>(operation: string, work: () => Awaitable<T>): Promise<T> {
    return this.hooks.call(`storage.${operation}`, work).finally(this.metrics.storage.startTimer({ operation }));
  }
}
