import { type Json, PROTOCOL_VERSION, type ServerMessage } from './protocol.ts';
import type { PlayerRecord } from './storage.ts';
import { lastSerial } from './turn-runner.ts';

/** One of a player's connections. */
export interface Client {
  send(message: ServerMessage): void;
  /** Calls back once the other end has shown that it is still there. A later call replaces the callback. */
  whenAlive(callback: () => void): void;
}

/** What a client has been told. */
interface View {
  profile: string;
  serial: number;
  dialog: string | undefined;
  /** False for a dialog that was open when the client connected, and that it may not have on its screen. */
  isShown: boolean;
}

/** A player's welcomed connections in this process, which it keeps in step with the record. */
export class Clients {
  /** The newest connection is last. */
  private readonly views = new Map<Client, View>();

  get size(): number {
    return this.views.size;
  }

  get newest(): Client | undefined {
    return [...this.views.keys()].at(-1);
  }

  welcome(
    client: Client,
    player: string,
    token: string | undefined,
    record: PlayerRecord<unknown>,
    profile: Json,
  ): void {
    const { rewards, dialog } = record;
    client.send({ type: 'welcome', version: PROTOCOL_VERSION, player, token, profile, rewards });
    const serial = lastSerial(rewards);
    this.views.set(client, { profile: JSON.stringify(profile), serial, dialog: dialog?.id, isShown: false });
  }

  delete(client: Client): void {
    this.views.delete(client);
  }

  show(client: Client, id: string, { name, source, args }: { name: string; source: string; args: Json }): void {
    client.send({ type: 'dialog', id, name, source, args });
    const view = this.views.get(client);
    if (view) Object.assign(view, { dialog: id, isShown: true });
  }

  isShowing(id: string): boolean {
    return [...this.views.values()].some(({ dialog, isShown }) => isShown && dialog === id);
  }

  /** The client need not be told when this dialog ends. With no id, that is the one it may have had when it connected. */
  forget(client: Client, id?: string): void {
    const view = this.views.get(client);
    if (view && (id === undefined ? !view.isShown : view.dialog === id)) view.dialog = undefined;
  }

  closeSuperseded({ dialog, answered }: PlayerRecord<unknown>): void {
    for (const [client, view] of this.views) {
      if (view.dialog === undefined || view.dialog === dialog?.id) continue;
      if (view.dialog !== answered) client.send({ type: 'close', id: view.dialog, reason: 'superseded' });
      view.dialog = undefined;
    }
  }

  update(record: PlayerRecord<unknown>, profile: Json): void {
    const current = { profile: JSON.stringify(profile), serial: lastSerial(record.rewards) };
    for (const [client, view] of this.views) {
      const rewards = record.rewards.filter(({ serial }) => serial > view.serial);
      if (rewards.length > 0 || view.profile !== current.profile) client.send({ type: 'update', profile, rewards });
      Object.assign(view, current);
    }
  }
}
