import { randomUUID } from 'node:crypto';
import type { Handler, Turn } from './options.ts';
import { type ChunkFailure, PROTOCOL_VERSION, type Refusal, type ServerMessage } from './protocol.ts';
import type { PlayerRecord } from './storage.ts';
import { lastSerial, type Outcome, type Screen, type Turns } from './turns.ts';

/** One of a player's connections. */
export interface Client {
  send(message: ServerMessage): void;
}

/** The one dialog in which a player may choose. */
interface Offer<State> {
  readonly id: string;
  readonly screen: Screen<State>;
  /** The revision of the record that the choices were worked out from; they are good for no other. */
  readonly revision: number;
  shownOn: Client;
  /** The choice has been made and its handler has run, but the storage has not confirmed the save. */
  decided?: { readonly choice: string; readonly outcome: Outcome<State> };
}

function logFailure({ kind, message }: ChunkFailure, { player, dialog }: { player: string; dialog: string }): void {
  // As JSON, because the words are the client's.
  console.error('A client could not run a dialog:', JSON.stringify({ player, dialog, kind, message }));
}

/** A player, over all their connections. Work for one player is done in order, one piece at a time. */
export class Player<State> {
  /** Connections and queued work that need this object, and when the last of them went. */
  users = 0;
  idleSince = 0;
  /** What each welcomed connection has been told, the newest connection last. */
  private readonly clients = new Map<Client, { profile: string; serial: number }>();
  private offer: Offer<State> | undefined = undefined;
  /** The dialog whose choice led to where the player is now. */
  private answered: string | undefined = undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly id: string,
    private readonly turns: Turns<State>,
  ) {}

  get connections(): number {
    return this.clients.size;
  }

  get newestClient(): Client | undefined {
    return [...this.clients.keys()].at(-1);
  }

  /** Whether there is anything to come back to after a lost connection. */
  get inConversation(): boolean {
    return this.offer !== undefined || this.answered !== undefined;
  }

  /** The methods below must run inside this. */
  inOrder<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  async join(client: Client, token: string | undefined): Promise<void> {
    const record = await this.turns.load(this.id);
    const { rewards } = record;
    const profile = this.turns.profile(this.id, record);
    client.send({ type: 'welcome', version: PROTOCOL_VERSION, player: this.id, token, profile, rewards });
    this.clients.set(client, { profile: JSON.stringify(profile), serial: lastSerial(rewards) });
  }

  leave(client: Client): void {
    this.clients.delete(client);
  }

  /** Starts a conversation, in place of any other. @returns Why not, if it could not. */
  async talk(client: Client, handler: Handler<State>): Promise<Refusal | undefined> {
    try {
      const outcome = await this.play(handler, await this.load());
      if (!outcome) return 'failed';
      if (!(await this.commit(outcome))) return 'stale';
      this.offer?.shownOn.send({ type: 'close', id: this.offer.id, reason: 'superseded' });
      this.advance(client, outcome, undefined);
      return undefined;
    } catch (error) {
      this.turns.report(error);
      return 'unavailable';
    }
  }

  /** Runs a turn that leaves the conversation alone. @returns Whether it is stored. */
  async update(change: (turn: Turn<State>) => unknown): Promise<boolean> {
    const handler: Handler<State> = async (turn) => {
      await change(turn);
    };
    try {
      const outcome = await this.play(handler, await this.load());
      if (!outcome || !(await this.commit(outcome))) return false;
      this.announce(outcome.record);
      return true;
    } catch (error) {
      this.turns.report(error);
      return false;
    }
  }

  async choose(client: Client, id: string, choice: string): Promise<void> {
    const refuse = (reason: Refusal): void => client.send({ type: 'refused', id, reason });
    if (id === this.answered) {
      // The answer to the first may have been lost with its connection.
      refuse('repeated');
      return this.show(client);
    }
    const { offer } = this;
    if (offer?.id !== id) return refuse('stale');
    if (!offer.screen.choices.has(choice) || (offer.decided && offer.decided.choice !== choice)) {
      return refuse('not-offered');
    }
    offer.shownOn = client;
    try {
      const result = await this.settle(offer, choice);
      if (typeof result !== 'string') return this.advance(client, result, id);
      this.offer = undefined;
      refuse(result);
    } catch (error) {
      this.turns.report(error);
      refuse('unavailable');
    }
  }

  /** The client has closed a dialog, or could not run it. */
  async dismiss(id: string, failure?: ChunkFailure): Promise<void> {
    if (this.offer?.id !== id) return;
    const where = { player: this.id, dialog: this.offer.screen.name };
    this.offer = this.answered = undefined;
    const { onDialogFailed = logFailure } = this.turns.options;
    if (failure) await this.turns.call('onDialogFailed', () => onDialogFailed(failure, where)).catch(this.turns.report);
  }

  /** Runs the choice's handler at most once, however often the storage fails and the client asks again. */
  private async settle(offer: Offer<State>, choice: string): Promise<Outcome<State> | Refusal> {
    if (!offer.decided) {
      const record = await this.load();
      if (record.revision !== offer.revision) return 'stale';
      const outcome = await this.play(offer.screen.choices.get(choice) as Handler<State>, record);
      if (!outcome) return 'failed';
      offer.decided = { choice, outcome };
    }
    const { outcome } = offer.decided;
    return (await this.commit(outcome)) ? outcome : 'stale';
  }

  private play(handler: Handler<State>, record: PlayerRecord<State>): Promise<Outcome<State> | void> {
    return this.turns.play(handler, this.id, record).catch(this.turns.report);
  }

  /**
   * When it throws, the save may or may not have landed, and it is safe to call again.
   * @returns False when something else changed the record first.
   */
  private async commit({ turn, record, changed }: Outcome<State>): Promise<boolean> {
    return !changed || (await this.turns.save(this.id, record)) || (await this.load()).turns.includes(turn);
  }

  /** The record may show a save that seemed to fail, or one by another server. */
  private async load(): Promise<PlayerRecord<State>> {
    const record = await this.turns.load(this.id);
    this.announce(record);
    return record;
  }

  private advance(client: Client, { record, next }: Outcome<State>, answered: string | undefined): void {
    this.offer = next && { id: randomUUID(), screen: next, revision: record.revision, shownOn: client };
    this.answered = answered;
    this.announce(record);
    this.show(client);
  }

  private show(client: Client): void {
    const { offer, answered } = this;
    if (offer) {
      const { name, source, args } = offer.screen;
      offer.shownOn = client;
      client.send({ type: 'dialog', id: offer.id, name, source, args });
    } else if (answered) {
      client.send({ type: 'close', id: answered, reason: 'done' });
    }
  }

  private announce(record: PlayerRecord<State>): void {
    try {
      const profile = this.turns.profile(this.id, record);
      const known = { profile: JSON.stringify(profile), serial: lastSerial(record.rewards) };
      for (const [client, told] of this.clients) {
        const rewards = record.rewards.filter(({ serial }) => serial > told.serial);
        if (rewards.length > 0 || told.profile !== known.profile) client.send({ type: 'update', profile, rewards });
        this.clients.set(client, known);
      }
    } catch (error) {
      // The record is stored, so a fault in the `profile` hook must not look like a failed turn.
      this.turns.report(error);
    }
  }
}
