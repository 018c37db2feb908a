import { randomUUID } from 'node:crypto';
import type { Client, Clients } from './clients.ts';
import { conclude, decide, type Decision, holds, open, type OpenDialog, type Opener } from './dialog-turns.ts';
import { openerOf, type Proposal } from './dialog-turns.ts';
import { type ChunkFailure, Refused } from './protocol.ts';
import type { Transaction } from './record-store.ts';
import type { Services } from './services.ts';
import type { PlayerRecord } from './storage.ts';

/** What a conversation needs of its player. */
export interface Participant<State> {
  readonly id: string;
  readonly clients: Clients;
  transact(change: Transaction<State>['change'], settles?: boolean): Promise<void>;
}

function logFailure({ kind, message }: ChunkFailure, { player, dialog }: { player: string; dialog: string }): void {
  // As JSON, because the text comes from the client.
  console.error('A client could not run a dialog:', JSON.stringify({ player, dialog, kind, message }));
}

/**
 * A player's dialogs. The record says which one is open, so the storage's compare-and-swap lets it be answered once,
 * whichever processes the player reaches. Methods throw `Refused`, or the storage's error.
 */
export class Conversation<State> {
  /** The record's open dialog, if this process offered it. */
  private dialog: OpenDialog<State> | undefined = undefined;
  /** A choice whose handler has run, and whose save is not confirmed. The handler does not run again. */
  private decided: { readonly choice: string; readonly decision: Decision<State> } | undefined = undefined;
  /** The latest turn to be given to the storage. It takes effect when a record shows it, however late that is. */
  private proposed: { readonly client: Client; readonly proposal: Proposal<State> } | undefined = undefined;

  constructor(
    private readonly player: Participant<State>,
    private readonly services: Services<State>,
  ) {}

  /** Whether this process holds anything that the record does not. */
  get isWaiting(): boolean {
    return this.dialog !== undefined && this.dialog.step.choices.size > 0;
  }

  /** Follows a stored record. */
  observe(record: PlayerRecord<State>): void {
    if (this.dialog?.id !== record.dialog?.id) this.dialog = this.decided = undefined;
    if (!this.proposed) return;
    const { client, proposal } = this.proposed;
    if (record.revision <= proposal.record.revision) return;
    this.proposed = undefined;
    if (record.dialog?.id !== proposal.dialog?.id || record.answered !== proposal.record.answered) return;
    this.dialog = proposal.dialog;
    if (this.dialog) this.player.clients.show(client, this.dialog.id, this.dialog.step);
    else if (record.answered) client.send({ type: 'close', id: record.answered, reason: 'done' });
  }

  /** Starts a conversation, in place of any other. */
  talk(client: Client, opener: Opener<State>, settles = false): Promise<void> {
    const turnId = randomUUID();
    return this.player.transact((record) => this.begin(client, record, opener, turnId), settles);
  }

  /** Runs a conversation's first turn, as part of a transaction. @returns The record to save. */
  async begin(
    client: Client,
    record: PlayerRecord<State>,
    opener: Opener<State>,
    turnId?: string,
  ): Promise<PlayerRecord<State>> {
    const proposal = await open(this.services, this.player.id, record, opener, turnId);
    this.player.clients.forget(client);
    return this.propose(client, proposal);
  }

  async choose(client: Client, id: string, choice: string): Promise<void> {
    const { dialog, decided } = this;
    if (dialog?.id === id && (!dialog.step.choices.has(choice) || (decided && decided.choice !== choice))) {
      throw new Refused('not-offered');
    }
    try {
      await this.player.transact(async (record) => {
        if (record.answered === id) return this.repeat(client, id, record);
        if (record.dialog?.id !== id) throw new Refused('stale');
        return this.propose(client, await this.answer(record, id, choice));
      });
    } catch (error) {
      if (error instanceof Refused) await this.end(client, id).catch(this.services.hooks.report);
      throw error;
    }
  }

  /** The client has closed a dialog, or could not run it. */
  async dismiss(client: Client, id: string, failure?: ChunkFailure): Promise<void> {
    const { options, hooks } = this.services;
    // A dialog with no choices can stay in the record, which spares a save.
    const dialog = await this.end(client, id, failure !== undefined || this.isWaiting || this.dialog?.id !== id);
    const { onDialogFailed = logFailure } = options;
    if (!failure || dialog === undefined) return;
    await hooks.call('onDialogFailed', () => onDialogFailed(failure, { player: this.player.id, dialog }));
  }

  /** @returns The dialog's name, if it was open. */
  private async end(client: Client, id: string, saves = true): Promise<string | undefined> {
    let name: string | undefined;
    this.player.clients.forget(client, id);
    if (this.dialog?.id === id) this.dialog = this.decided = undefined;
    if (!saves) return undefined;
    await this.player.transact((record) => {
      name = record.dialog?.id === id ? record.dialog.name : undefined;
      return name === undefined ? undefined : { ...record, dialog: undefined, answered: undefined };
    });
    return name;
  }

  private propose(client: Client, proposal: Proposal<State>): PlayerRecord<State> {
    this.proposed = { client, proposal };
    return proposal.record;
  }

  /** Takes a choice of the open dialog. If it is stale, the proposal is for the current dialog. */
  private async answer(record: PlayerRecord<State>, id: string, name: string): Promise<Proposal<State>> {
    const { services, player } = this;
    const held = this.dialog;
    let outcome = held && (await this.take(record, held, name));
    if (typeof outcome === 'object') return outcome;

    const opener = held ? held.opener : openerOf(services, record.dialog?.origin);
    if (!opener) throw new Refused('stale');
    const current = await open(services, player.id, record, opener);
    // If a new talk would show the player the very same dialog, their choice is one that they could make in that.
    const isSame = !current.changed && current.record.dialog?.digest === record.dialog?.digest;
    if (outcome !== 'ran' && isSame && current.dialog) {
      outcome = await this.take(record, { ...current.dialog, id }, name);
      if (typeof outcome === 'object') return outcome;
    }
    services.metrics.staleChoices.inc();
    return { record: { ...current.record, answered: id }, dialog: current.dialog };
  }

  /** @returns For a stale choice, whether its handler has run. */
  private async take(
    record: PlayerRecord<State>,
    dialog: OpenDialog<State>,
    name: string,
  ): Promise<Proposal<State> | 'ran' | 'not-run'> {
    if (!this.decided) {
      const choice = dialog.step.choices.get(name);
      if (!choice || !holds(dialog, choice, record.state)) return 'not-run';
      const decision = await decide(this.services, this.player.id, record.state, dialog, choice);
      if (typeof decision === 'string') return decision === 'guard' ? 'not-run' : 'ran';
      [this.dialog, this.decided] = [dialog, { choice: name, decision }];
    }
    return conclude(record, dialog, this.decided.decision) ?? 'ran';
  }

  /** The answer to a choice may have been lost with its connection, or with its process. */
  private async repeat(
    client: Client,
    id: string,
    record: PlayerRecord<State>,
  ): Promise<PlayerRecord<State> | undefined> {
    const { services, player } = this;
    client.send({ type: 'refused', id, reason: 'repeated' });
    const stored = record.dialog;
    const step = this.dialog?.step ?? (stored?.args && { ...services.files.read(stored.name), args: stored.args });
    const opener = step ? undefined : openerOf(services, stored?.origin);
    if (!opener) {
      if (stored && step) player.clients.show(client, stored.id, step);
      else client.send({ type: 'close', id, reason: 'done' });
      return undefined;
    }
    const current = await open(services, player.id, record, opener);
    return this.propose(client, { record: { ...current.record, answered: id }, dialog: current.dialog });
  }
}
