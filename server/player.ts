import { randomUUID } from 'node:crypto';
import type { Handler, Turn } from './options.ts';
import { type ChunkFailure, PROTOCOL_VERSION, type Refusal, type ServerMessage } from './protocol.ts';
import type { PlayerRecord } from './storage.ts';
import { lastSerial, type TurnResult, type PreparedStep, type TurnRunner } from './turn-runner.ts';

/** One of a player's connections. */
export interface Client {
  send(message: ServerMessage): void;
}

/** The dialog that waits for a choice. A player has at most one. */
interface OpenDialog<State> {
  readonly id: string;
  readonly step: PreparedStep<State>;
  /** The revision of the record that the choices were computed from. They are invalid for any other. */
  readonly revision: number;
  shownOn: Client;
  /** The choice has been made and its handler has run, but the storage has not confirmed the save. */
  decided?: { readonly choice: string; readonly result: TurnResult<State> };
}

function logFailure({ kind, message }: ChunkFailure, { player, dialog }: { player: string; dialog: string }): void {
  // As JSON, because the text comes from the client.
  console.error('A client could not run a dialog:', JSON.stringify({ player, dialog, kind, message }));
}

/** A player, over all their connections. Work for one player is done in order, one piece at a time. */
export class Player<State> {
  /** How many connections and queued tasks use this object, and when the last of them ended. */
  references = 0;
  idleSince = 0;
  /** What was last sent to each welcomed connection, the newest connection last. */
  private readonly clients = new Map<Client, { profile: string; serial: number }>();
  private dialog: OpenDialog<State> | undefined = undefined;
  /** The dialog whose choice led to where the player is now. */
  private answered: string | undefined = undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly id: string,
    private readonly runner: TurnRunner<State>,
  ) {}

  get connections(): number {
    return this.clients.size;
  }

  get newestClient(): Client | undefined {
    return [...this.clients.keys()].at(-1);
  }

  /** Whether there is a conversation to resume after a lost connection. */
  get inConversation(): boolean {
    return this.dialog !== undefined || this.answered !== undefined;
  }

  /** The methods below must run inside this. */
  enqueue<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  async join(client: Client, token: string | undefined): Promise<void> {
    const record = await this.runner.load(this.id);
    const { rewards } = record;
    const profile = this.runner.profile(this.id, record);
    client.send({ type: 'welcome', version: PROTOCOL_VERSION, player: this.id, token, profile, rewards });
    this.clients.set(client, { profile: JSON.stringify(profile), serial: lastSerial(rewards) });
  }

  leave(client: Client): void {
    this.clients.delete(client);
  }

  /** Starts a conversation, in place of any other. @returns Why not, if it could not. */
  async talk(client: Client, handler: Handler<State>): Promise<Refusal | undefined> {
    try {
      const result = await this.runTurn(handler, await this.load());
      if (!result) return 'failed';
      if (!(await this.commit(result))) return 'stale';
      this.dialog?.shownOn.send({ type: 'close', id: this.dialog.id, reason: 'superseded' });
      this.advance(client, result, undefined);
      return undefined;
    } catch (error) {
      this.runner.report(error);
      return 'unavailable';
    }
  }

  /** Runs a turn that leaves the conversation alone. @returns Whether it is stored. */
  async update(change: (turn: Turn<State>) => unknown): Promise<boolean> {
    const handler: Handler<State> = async (turn) => {
      await change(turn);
    };
    try {
      const result = await this.runTurn(handler, await this.load());
      if (!result || !(await this.commit(result))) return false;
      this.sendUpdates(result.record);
      return true;
    } catch (error) {
      this.runner.report(error);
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
    const { dialog } = this;
    if (dialog?.id !== id) return refuse('stale');
    if (!dialog.step.choices.has(choice) || (dialog.decided && dialog.decided.choice !== choice)) {
      return refuse('not-offered');
    }
    dialog.shownOn = client;
    try {
      const result = await this.resolveChoice(dialog, choice);
      if (typeof result !== 'string') return this.advance(client, result, id);
      this.dialog = undefined;
      refuse(result);
    } catch (error) {
      this.runner.report(error);
      refuse('unavailable');
    }
  }

  /** The client has closed a dialog, or could not run it. */
  async dismiss(id: string, failure?: ChunkFailure): Promise<void> {
    if (this.dialog?.id !== id) return;
    const where = { player: this.id, dialog: this.dialog.step.name };
    this.dialog = this.answered = undefined;
    const { onDialogFailed = logFailure } = this.runner.options;
    if (failure)
      await this.runner.call('onDialogFailed', () => onDialogFailed(failure, where)).catch(this.runner.report);
  }

  /** Runs the choice's handler at most once, however often the storage fails and the client asks again. */
  private async resolveChoice(dialog: OpenDialog<State>, choice: string): Promise<TurnResult<State> | Refusal> {
    if (!dialog.decided) {
      const record = await this.load();
      if (record.revision !== dialog.revision) return 'stale';
      const result = await this.runTurn(dialog.step.choices.get(choice) as Handler<State>, record);
      if (!result) return 'failed';
      dialog.decided = { choice, result };
    }
    const { result } = dialog.decided;
    return (await this.commit(result)) ? result : 'stale';
  }

  private runTurn(handler: Handler<State>, record: PlayerRecord<State>): Promise<TurnResult<State> | void> {
    return this.runner.run(handler, this.id, record).catch(this.runner.report);
  }

  /**
   * When it throws, the save may or may not have landed, and it is safe to call again.
   * @returns False when something else changed the record first.
   */
  private async commit({ turn, record, changed }: TurnResult<State>): Promise<boolean> {
    return !changed || (await this.runner.save(this.id, record)) || (await this.load()).turns.includes(turn);
  }

  /** The record may show a save that seemed to fail, or one by another server. */
  private async load(): Promise<PlayerRecord<State>> {
    const record = await this.runner.load(this.id);
    this.sendUpdates(record);
    return record;
  }

  private advance(client: Client, { record, next }: TurnResult<State>, answered: string | undefined): void {
    this.dialog = next && { id: randomUUID(), step: next, revision: record.revision, shownOn: client };
    this.answered = answered;
    this.sendUpdates(record);
    this.show(client);
  }

  private show(client: Client): void {
    const { dialog, answered } = this;
    if (dialog) {
      const { name, source, args } = dialog.step;
      dialog.shownOn = client;
      client.send({ type: 'dialog', id: dialog.id, name, source, args });
    } else if (answered) {
      client.send({ type: 'close', id: answered, reason: 'done' });
    }
  }

  private sendUpdates(record: PlayerRecord<State>): void {
    try {
      const profile = this.runner.profile(this.id, record);
      const current = { profile: JSON.stringify(profile), serial: lastSerial(record.rewards) };
      for (const [client, sent] of this.clients) {
        const rewards = record.rewards.filter(({ serial }) => serial > sent.serial);
        if (rewards.length > 0 || sent.profile !== current.profile) client.send({ type: 'update', profile, rewards });
        this.clients.set(client, current);
      }
    } catch (error) {
      // The record is stored, so an error in the `profile` hook must not look like a failed turn.
      this.runner.report(error);
    }
  }
}
