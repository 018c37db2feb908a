import { randomUUID } from 'node:crypto';
import { type Client, Clients } from './clients.ts';
import { Conversation, type Participant } from './conversation.ts';
import { openerOf } from './dialog-turns.ts';
import type { Handler, Turn } from './options.ts';
import { type ChunkFailure, CLOSE_CODES, type Json, ProtocolError, type Refusal, Refused } from './protocol.ts';
import { type Transaction, UnknownOutcomeError } from './record-store.ts';
import type { Services } from './services.ts';
import type { Awaitable, PlayerRecord, StoredPush } from './storage.ts';
import { applyTurn } from './turn-runner.ts';

const waitingPushes = ({ pushes }: PlayerRecord<unknown>): StoredPush[] =>
  pushes?.filter(({ expires }) => expires > Date.now()) ?? [];

/** A player, over all their connections to this process. Work for one player is done in order, one piece at a time. */
export class Player<State> implements Participant<State> {
  /** How many connections and queued tasks use this object. */
  references = 0;
  readonly clients = new Clients();
  readonly conversation: Conversation<State>;
  private queue: Promise<unknown> = Promise.resolve();
  /** The latest revision that the clients have been told of, and the latest that the storage has announced. */
  private seen = 0;
  private announced = 0;
  private isCatchingUp = false;
  /** Whether the latest record had pushes that wait. */
  private hasPushes = false;
  private isDelivering = false;
  /** The dialog that the latest push by name opened here. The next push waits while it is on a screen. */
  private pushed: string | undefined = undefined;

  constructor(
    readonly id: string,
    private readonly services: Services<State>,
  ) {
    this.conversation = new Conversation(this, services);
  }

  enqueue<T>(work: () => Awaitable<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  join(client: Client, token: string | undefined): Promise<void> {
    return this.enqueue(async () => {
      if (this.clients.size >= this.services.limits.connectionsPerPlayer) {
        throw new ProtocolError(CLOSE_CODES.tryLater, 'this player has too many connections');
      }
      const record = await this.services.records.load(this.id);
      this.observe(record);
      this.clients.welcome(client, this.id, token, record, this.profileOf(record));
      this.awaitPushes();
    });
  }

  async talk(client: Client, npc: string): Promise<void> {
    const opener = openerOf(this.services, { npc });
    const reason = opener ? await this.turn('talk', () => this.conversation.talk(client, opener)) : 'unknown-npc';
    if (reason) client.send({ type: 'refused', reason });
  }

  async choose(client: Client, id: string, choice: string): Promise<void> {
    const reason = await this.turn('choose', () => this.conversation.choose(client, id, choice));
    if (reason) client.send({ type: 'refused', id, reason });
  }

  async dismiss(client: Client, id: string, failure?: ChunkFailure): Promise<void> {
    await this.enqueue(() => this.conversation.dismiss(client, id, failure)).catch(this.services.hooks.report);
    this.awaitPushes();
  }

  /** Starts a conversation on the newest connection. @returns Whether it did. */
  async push(handler: Handler<State>): Promise<boolean> {
    const work = async (): Promise<void> => {
      const client = this.clients.newest;
      if (!client) throw new Refused('unavailable');
      await this.conversation.talk(client, { handler, turnId: randomUUID() }, true);
    };
    return (await this.turn('push', work, true)) === undefined;
  }

  /** Leaves a push in the record, for whichever process holds a connection. @returns Whether it is stored. */
  pushByName(name: string, args: Json, key: string | undefined): Promise<boolean> {
    const { resumeSeconds, waitingPushes: max } = this.services.limits;
    return this.store('push', key, (record) => {
      const pushes = [
        ...waitingPushes(record),
        { id: randomUUID(), name, args, expires: Date.now() + 1000 * resumeSeconds },
      ];
      if (pushes.length > max) throw new Error(`${max} pushes are waiting for ${this.id} already`);
      return { ...record, pushes };
    });
  }

  /** Runs a turn that leaves the conversation alone. @returns Whether it is stored. */
  update(change: (turn: Turn<State>) => unknown, key: string | undefined): Promise<boolean> {
    const id = randomUUID();
    const handler: Handler<State> = async (turn) => {
      await change(turn);
    };
    return this.store('update', key, async (record) => {
      const result = await this.services.runner.run(handler, { id, player: this.id, state: record.state });
      // A first record is always stored, or a random `newState` would be drawn again.
      return result.changed || record.revision === 0 ? applyTurn(record, result) : undefined;
    });
  }

  /** The storage says that the record has this revision. */
  catchUp(revision: number): void {
    this.announced = Math.max(this.announced, revision);
    if (revision <= this.seen) return this.awaitPushes();
    if (this.isCatchingUp) return;
    this.isCatchingUp = true;
    this.enqueue(async () => {
      this.isCatchingUp = false;
      const isBehind = this.clients.size > 0 && this.announced > this.seen;
      if (isBehind) this.observe(await this.services.records.load(this.id));
    }).catch(this.services.hooks.report);
  }

  /** It must run inside `enqueue`. */
  transact(change: Transaction<State>['change'], settles = false): Promise<void> {
    return this.services.records.transact({ player: this.id, change, settles, observe: this.observe });
  }

  private async store(kind: string, key: string | undefined, change: Transaction<State>['change']): Promise<boolean> {
    const once = async (record: PlayerRecord<State>): Promise<PlayerRecord<State> | undefined> => {
      if (key === undefined) return change(record);
      const keys = await this.services.records.addKey(this.id, record, key);
      return keys && { ...((await change(record)) ?? record), keys };
    };
    // With a key, a caller that takes an unknown outcome for a failure and tries again does no harm.
    return (await this.turn(kind, () => this.transact(once, true), key === undefined)) === undefined;
  }

  /** Queues a turn. @returns Why it was refused, if it was. */
  private turn(kind: string, work: () => Promise<void>, throwsIfUnknown = false): Promise<Refusal | undefined> {
    return this.services.metrics.timeTurn(kind, () =>
      this.enqueue(work).then(
        () => undefined,
        (error: unknown) => {
          if (error instanceof Refused) return error.reason;
          if (throwsIfUnknown && error instanceof UnknownOutcomeError) throw error;
          this.services.hooks.report(error);
          return 'unavailable';
        },
      ),
    );
  }

  private profileOf({ state }: PlayerRecord<State>): Json {
    return this.services.options.profile?.(state, this.id) ?? {};
  }

  /** Brings the clients up to date with a stored record. */
  private readonly observe = (record: PlayerRecord<State>): void => {
    this.seen = record.revision;
    this.clients.closeSuperseded(record);
    try {
      if (this.clients.size > 0) this.clients.update(record, this.profileOf(record));
    } catch (error) {
      // The record is stored, so an error in the `profile` hook must not look like a failed turn.
      this.services.hooks.report(error);
    }
    this.conversation.observe(record);
    if (record.dialog?.id !== this.pushed && record.answered === this.pushed && this.pushed) {
      this.pushed = record.dialog?.id;
    }
    this.hasPushes = this.nextPush(record) !== undefined;
    this.awaitPushes();
  };

  /** The oldest push that this process has a handler for. */
  private nextPush(record: PlayerRecord<State>): StoredPush | undefined {
    return record.pushes?.find((push) => openerOf(this.services, { push }));
  }

  private get isReadyForPush(): boolean {
    return this.hasPushes && !(this.pushed && this.clients.isShowing(this.pushed));
  }

  /** A connection that has died unnoticed must not take a push from the process that the player has moved to. */
  private awaitPushes(): void {
    const client = this.isReadyForPush && !this.isDelivering ? this.clients.newest : undefined;
    client?.whenAlive(async () => {
      this.isDelivering = true;
      const refusal = await this.turn('deliver', () => this.transact((record) => this.deliver(client, record)));
      this.isDelivering = false;
      // After a failure, the next catch-up or turn tries again.
      if (!refusal) this.awaitPushes();
    });
  }

  private async deliver(client: Client, record: PlayerRecord<State>): Promise<PlayerRecord<State> | undefined> {
    const push = this.nextPush(record);
    const opener = push && openerOf(this.services, { push });
    if (!opener || !this.isReadyForPush || client !== this.clients.newest) return undefined;
    const rest = { ...record, pushes: waitingPushes(record).filter((each) => each !== push) };
    // A handler's fault has been reported, and its push is dropped.
    const opened = await this.conversation.begin(client, rest, opener).catch(() => undefined);
    this.pushed = opened?.dialog?.id;
    return opened ?? rest;
  }
}
