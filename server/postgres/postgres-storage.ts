import { type ChangeListener, digestOf, type KeyArchive, type PlayerRecord } from '../storage.ts';
import type { PlayerStorage, Subscription } from '../storage.ts';
import { Database } from './database.ts';
import { Listener, Notifier } from './notifications.ts';

export interface PostgresOptions {
  /** The size of the pool; 10 by default. A server has one more connection, which listens. */
  readonly connections?: number;
  /** The longest that a save goes unnoticed when its notification is lost; 10 by default. */
  readonly catchUpSeconds?: number;
}

const INSERT = `INSERT INTO moonstage_players (digest, player, revision, record) VALUES ($1, $2, $3, $4)
  ON CONFLICT DO NOTHING`;
const UPDATE = `UPDATE moonstage_players SET player = $2, revision = $3, record = $4, saved_at = now()
  WHERE digest = $1 AND revision = $3::bigint - 1`;
export const ADD_KEYS = `INSERT INTO moonstage_keys (digest, key) SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING`;

/** Keeps players in PostgreSQL, for any number of processes, and tells each of the others' saves. */
export class PostgresStorage<State> implements PlayerStorage<State> {
  private readonly database: Database;
  private readonly notifier: Notifier;
  private readonly catchUpSeconds: number;

  /** It connects, and makes or upgrades its tables, when it is first used. */
  constructor(url: string, { connections = 10, catchUpSeconds = 10 }: PostgresOptions = {}) {
    for (const [name, value] of Object.entries({ connections, catchUpSeconds })) {
      if (typeof value !== 'number' || !(value > 0 && value <= 86_400)) {
        throw new Error(`the option '${name}' must be a number above 0 and up to 86400, not ${value}`);
      }
    }
    this.database = new Database(url, connections);
    this.notifier = new Notifier(this.database);
    this.catchUpSeconds = catchUpSeconds;
  }

  readonly keys: KeyArchive = {
    add: async (player, keys) => {
      await this.database.query('add_keys', ADD_KEYS, [digestOf(player), keys]);
    },
    has: async (player, key) => {
      const text = 'SELECT FROM moonstage_keys WHERE digest = $1 AND key = $2';
      return (await this.database.query('has_key', text, [digestOf(player), key])).rowCount === 1;
    },
  };

  async load(player: string): Promise<PlayerRecord<State> | undefined> {
    const text = 'SELECT revision, record FROM moonstage_players WHERE digest = $1';
    const { rows } = await this.database.query<{ revision: string; record: PlayerRecord<State> }>('load', text, [
      digestOf(player),
    ]);
    // The column counts, so that a change in SQL need raise only that.
    return rows[0] && { ...rows[0].record, revision: Number(rows[0].revision) };
  }

  async save(player: string, record: PlayerRecord<State>): Promise<boolean> {
    const [digest, { revision }] = [digestOf(player), record];
    // The id is there for people to search by, and PostgreSQL's text cannot hold a NUL.
    const values = [digest, player.replaceAll('\0', '\ufffd'), revision, JSON.stringify(record)];
    const [name, text] = revision === 1 ? ['insert', INSERT] : ['update', UPDATE];
    const isSaved = (await this.database.query(name, text, values)).rowCount === 1;
    if (isSaved) this.notifier.announce(digest, revision);
    return isSaved;
  }

  async subscribe(listener: ChangeListener): Promise<Subscription> {
    const subscription = new Listener(this.database, this.notifier, listener, this.catchUpSeconds);
    await subscription.start();
    return subscription;
  }

  async check(): Promise<void> {
    await this.database.query('check', 'SELECT');
  }

  /** Ends the pool's connections now. A process can exit without this. */
  async close(): Promise<void> {
    await this.notifier.flush();
    await this.database.close();
  }
}
