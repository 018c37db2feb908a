import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from 'pg';
import { messageOf } from '../../core/errors.ts';
import { type ChangeListener, digestOf, type Subscription } from '../storage.ts';
import type { Database } from './database.ts';

/** A payload is `DIGEST:REVISION`, or several with spaces between. */
const CHANNEL = 'moonstage_players';
/** A payload holds up to 8,000 bytes. */
const SAVES_IN_A_PAYLOAD = 150;
const GATHER_MS = 5;
const PLAYERS_IN_A_QUERY = 2000;
const RECONNECT_MS = 500;

/**
 * Announces saves, in batches after they are committed. PostgreSQL commits transactions that notify one at a time, so a
 * NOTIFY inside each save would hold the whole database to one save for each flush of its disk.
 */
export class Notifier {
  private readonly waiting: string[] = [];
  private sending: Promise<void> | undefined = undefined;

  constructor(private readonly database: Database) {}

  announce(digest: string, revision: number): void {
    this.waiting.push(`${digest}:${revision}`);
    this.sending ??= this.send();
  }

  async flush(): Promise<void> {
    await this.sending;
  }

  private async send(): Promise<void> {
    while (this.waiting.length > 0) {
      await sleep(GATHER_MS);
      const payloads = [];
      while (this.waiting.length > 0) payloads.push(this.waiting.splice(0, SAVES_IN_A_PAYLOAD).join(' '));
      // The listeners' catch-up makes good a failure here, as it does the death of this process.
      await this.database
        .query('notify', `SELECT pg_notify('${CHANNEL}', payload) FROM unnest($1::text[]) payload`, [payloads])
        .catch(() => undefined);
    }
    this.sending = undefined;
  }
}

/**
 * Listens for saves. A notification can be lost, so it also reads the revisions of all its players: each time that it
 * connects, and at an interval, which also finds a connection that has died in silence.
 */
export class Listener implements Subscription {
  /** By their digests. */
  private readonly players = new Map<string, string>();
  private readonly closing = new AbortController();
  private running: Promise<void> | undefined = undefined;

  constructor(
    private readonly database: Database,
    private readonly notifier: Notifier,
    private readonly listener: ChangeListener,
    private readonly catchUpSeconds: number,
  ) {}

  /** Rejects if the first connection fails. After that it reconnects by itself. */
  async start(): Promise<void> {
    this.running = this.run(await this.connect());
  }

  add(player: string): void {
    this.players.set(digestOf(player), player);
  }

  delete(player: string): void {
    this.players.delete(digestOf(player));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.running, this.notifier.flush()]);
  }

  private async connect(): Promise<{ client: Client; lost: AbortSignal }> {
    const [client, loss] = [await this.database.newClient(), new AbortController()];
    client.on('error', (error) => loss.abort(error));
    client.on('notification', ({ payload = '' }) => {
      for (const [digest, revision] of payload.split(' ').map((save) => save.split(':'))) this.tell(digest, revision);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      return { client, lost: loss.signal };
    } catch (error) {
      await client.end();
      throw error;
    }
  }

  private async run(first: { client: Client; lost: AbortSignal }): Promise<void> {
    const { signal } = this.closing;
    for (let connection: typeof first | undefined = first; connection || !signal.aborted;) {
      if (connection) await this.follow(connection.client, connection.lost);
      await sleep(RECONNECT_MS * (0.5 + Math.random()), undefined, { signal }).catch(() => undefined);
      connection = signal.aborted ? undefined : await this.connect().catch(() => undefined);
    }
  }

  /** Returns when the connection is lost, or the subscription is closed. */
  private async follow(client: Client, lost: AbortSignal): Promise<void> {
    const signal = AbortSignal.any([lost, this.closing.signal]);
    try {
      for (;;) {
        await this.catchUp(client);
        await sleep(1000 * this.catchUpSeconds, undefined, { signal });
      }
    } catch (error) {
      const cause: unknown = lost.reason ?? error;
      const message = `lost the connection that listens to PostgreSQL, and will reconnect: ${messageOf(cause)}`;
      if (!this.closing.signal.aborted) this.listener.onError(new Error(message, { cause }));
    }
    await client.end();
  }

  private async catchUp(client: Client): Promise<void> {
    const digests = [...this.players.keys()];
    do {
      const { rows } = await client.query<{ digest: string; revision: string }>(
        'SELECT digest, revision FROM moonstage_players WHERE digest = ANY($1)',
        [digests.splice(0, PLAYERS_IN_A_QUERY)],
      );
      for (const { digest, revision } of rows) this.tell(digest, revision);
    } while (digests.length > 0);
  }

  private tell(digest: string, revision: string): void {
    const player = this.players.get(digest);
    if (player !== undefined && Number(revision) > 0) this.listener.onRevision(player, Number(revision));
  }
}
