import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { WebSocket } from 'ws';
import type { ClientMessage, PlayerStatus, ServerMessage } from '../../server/protocol.ts';
import { BOUNTY, FIRST_GOLD, PRICE } from './project/server/rules.js';

export type State = {
  gold: number;
  swords: number;
  kills: number;
  gifts: number;
  /** The purchases that left the gold below zero. */
  debts: number;
};

export interface Findings {
  rewards: number;
  lost: number;
  doubled: number;
  /** Players whose gold does not add up, who ran into debt, or whose client shows something else than is stored. */
  wrong: number;
}

interface Request {
  readonly message: ClientMessage;
  readonly isAnswer: (message: ServerMessage) => boolean;
  readonly resolve: (message: ServerMessage) => void;
}

export const pause = (): Promise<void> => sleep(200 + 800 * Math.random());

/** A player's client, which reconnects and repeats as the real one does. It keeps its own account, for the audit. */
export class Bot {
  /** The rewards that a server has confirmed, and the purchases that were asked for. */
  readonly owed = new Set<string>();
  readonly chosen = new Set<string>();
  connections = 0;
  private readonly announced: string[] = [];
  private serial = 0;
  private profile: unknown;
  private socket: WebSocket | undefined = undefined;
  private isOnline = false;
  private isClosed = false;
  private request: Request | undefined = undefined;
  private onWelcome: (() => void) | undefined = undefined;

  constructor(
    readonly name: string,
    private readonly url: string,
  ) {}

  /** Connects, or drops the connection and waits for the next. */
  reconnect(): Promise<void> {
    if (this.socket) this.socket.terminate();
    else this.connect();
    return new Promise((resolve) => (this.onWelcome = resolve));
  }

  close(): void {
    this.isClosed = true;
    this.socket?.terminate();
  }

  send(message: ClientMessage): void {
    if (this.isOnline) this.socket?.send(JSON.stringify(message));
  }

  /** Sends a message until it is answered. */
  ask(message: ClientMessage, isAnswer: Request['isAnswer']): Promise<ServerMessage> {
    this.send(message);
    return new Promise((resolve) => (this.request = { message, isAnswer, resolve }));
  }

  /** Compares what is stored with what this client was promised and told. */
  audit({ gold, swords, kills, gifts, debts }: State): Findings {
    const told = new Set(this.announced);
    const due = new Set([...this.owed, ...[...told].filter((reward) => this.chosen.has(reward))]);
    const surplus = Object.entries({ sword: swords, kill: kills, gift: gifts }).map(
      ([kind, stored]) => stored - [...due].filter((reward) => reward.startsWith(kind)).length,
    );
    const sum = (counts: number[]): number => counts.reduce((total, count) => total + Math.max(0, count), 0);
    const addsUp = gold === FIRST_GOLD + BOUNTY * kills - PRICE * swords && debts === 0;
    return {
      rewards: due.size,
      lost: Math.max(sum(surplus.map((count) => -count)), [...due].filter((reward) => !told.has(reward)).length),
      doubled: Math.max(sum(surplus), this.announced.length - told.size),
      wrong: addsUp && isDeepStrictEqual(this.profile, { gold, swords, kills, gifts, debts }) ? 0 : 1,
    };
  }

  private connect(): void {
    if (this.isClosed) return;
    const socket = (this.socket = new WebSocket(this.url, { perMessageDeflate: false }));
    socket.on('open', () => socket.send(JSON.stringify({ type: 'hello', version: 1, token: this.name })));
    socket.on('message', (data: Buffer) => this.receive(JSON.parse(data.toString()) as ServerMessage));
    socket.on('error', () => undefined);
    socket.on('close', () => {
      this.isOnline = false;
      if (!this.isClosed) void pause().then(() => this.connect());
    });
  }

  private receive(message: ServerMessage): void {
    const { request } = this;
    if (message.type === 'welcome' || message.type === 'update') this.note(message);
    if (message.type === 'dialog' && message.name === 'thanks.lua') {
      this.owed.add((message.args as { receipt: string }).receipt);
    }
    if (message.type === 'welcome') {
      this.isOnline = true;
      this.connections++;
      if (request) this.send(request.message);
      this.onWelcome?.();
    } else if (message.type === 'refused' && message.reason === 'unavailable') {
      void pause().then(() => request && request === this.request && this.send(request.message));
    } else if (request?.isAnswer(message)) {
      this.request = undefined;
      request.resolve(message);
    }
  }

  private note({ profile, rewards }: PlayerStatus): void {
    this.profile = profile;
    for (const { serial, reward } of rewards) {
      if (serial > this.serial) this.announced.push(reward as string);
      this.serial = Math.max(this.serial, serial);
    }
  }
}
