import { createHash, randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import type { Client } from './clients.ts';
import type { Player } from './player.ts';
import type { PlayerRegistry } from './player-registry.ts';
import { type ClientMessage, CLOSE_CODES, parseClientMessage, ProtocolError, type ServerMessage } from './protocol.ts';
import type { Services } from './services.ts';

interface Identity {
  readonly id: string;
  /** A new guest's secret. */
  readonly token?: string;
}

/** A guest's id is made from their token, so the server stores no secret and a restart forgets nobody. */
function guest(given: string | undefined): Identity {
  const token = given || randomBytes(24).toString('base64url');
  const id = `guest-${createHash('sha256').update(token).digest('hex').slice(0, 24)}`;
  return given ? { id } : { id, token };
}

/** One socket. It enforces the limits, handles the hello, and processes messages in order. */
export class Connection<State> implements Client {
  /** Resolves when the socket has closed and its messages have been dealt with. */
  readonly finished: Promise<void>;
  private player: Player<State> | undefined = undefined;
  private queue: Promise<void> = Promise.resolve();
  private waiting = 0;
  /** Set when the server ends the connection. What a client sent before it left by itself still counts. */
  private ended = false;
  private answeredPing = true;
  /** How many of the server's pings have had no pong. */
  private pings = 0;
  private onPong: (() => void) | undefined = undefined;
  private tokens: number;
  private refilledAt = performance.now();
  private readonly helloTimer: NodeJS.Timeout;

  constructor(
    private readonly socket: WebSocket,
    private readonly request: IncomingMessage,
    private readonly players: PlayerRegistry<State>,
    private readonly services: Services<State>,
  ) {
    const { burst, helloSeconds } = services.limits;
    this.tokens = burst;
    this.helloTimer = setTimeout(() => this.end(CLOSE_CODES.noHello, 'no hello came'), 1000 * helloSeconds);
    socket.on('message', (data: Buffer, isBinary) => this.guard(() => this.receive(data, isBinary)));
    socket.on('ping', () => this.guard(() => this.consumeToken()));
    socket.on('pong', () => this.guard(() => this.receivePong()));
    // `ws` has already closed the socket, with the code for the client's error.
    socket.on('error', () => (this.ended = true));
    this.finished = new Promise((resolve) => socket.on('close', () => resolve(this.leave())));
  }

  send(message: ServerMessage): void {
    const { socket } = this;
    if (socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount > this.services.limits.backlogBytes) socket.terminate();
    else socket.send(JSON.stringify(message));
  }

  end(code: number, reason: string): void {
    this.ended = true;
    this.socket.close(code, reason);
  }

  terminate(): void {
    this.socket.terminate();
  }

  /** Drops the connection if it has not answered since the last heartbeat. */
  heartbeat(): void {
    if (!this.answeredPing) return this.terminate();
    this.answeredPing = false;
    this.ping();
  }

  whenAlive(callback: () => void): void {
    if (!this.onPong) this.ping();
    this.onPong = callback;
  }

  /** Ends the connection once the messages that have come are answered. */
  drain(): Promise<void> {
    return this.queue.then(() => this.end(CLOSE_CODES.goingAway, 'the server is stopping'));
  }

  private ping(): void {
    this.pings++;
    this.socket.ping();
  }

  private receivePong(): void {
    if (this.pings > 0) this.pings--;
    else this.consumeToken();
    const { onPong } = this;
    [this.answeredPing, this.onPong] = [true, undefined];
    onPong?.();
  }

  private guard(work: () => void): void {
    try {
      if (!this.ended) work();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    if (error instanceof ProtocolError) return this.end(error.code, error.message);
    this.services.hooks.report(error);
    this.end(CLOSE_CODES.tryLater, 'the server has a fault');
  }

  /** Limits the rate of messages with a token bucket. */
  private consumeToken(): void {
    const { burst, messagesPerSecond } = this.services.limits;
    const now = performance.now();
    this.tokens = Math.min(burst, this.tokens + ((now - this.refilledAt) / 1000) * messagesPerSecond) - 1;
    this.refilledAt = now;
    if (this.tokens < 0 || this.waiting >= burst) throw new ProtocolError(CLOSE_CODES.tooFast, 'too many messages');
  }

  private receive(data: Buffer, isBinary: boolean): void {
    this.consumeToken();
    if (isBinary) throw new ProtocolError(CLOSE_CODES.badMessage, 'a message must be text');
    const message = parseClientMessage(data.toString());
    // Ahead of the queue, so that a slow hook does not look like a dead connection.
    if (message.type === 'ping') return this.send({ type: 'pong' });
    this.waiting++;
    this.queue = this.queue
      .then(() => (this.ended ? undefined : this.handle(message)))
      .catch((error: unknown) => this.fail(error))
      .finally(() => this.waiting--);
  }

  private async handle(message: Exclude<ClientMessage, { type: 'ping' }>): Promise<void> {
    const { player } = this;
    if (message.type === 'hello' && !player) return this.handleHello(message.token);
    if (message.type === 'hello' || !player) {
      throw new ProtocolError(CLOSE_CODES.badMessage, "'hello' must come first, and once");
    }
    if (message.type === 'talk') return player.talk(this, message.npc);
    if (message.type === 'choose') return player.choose(this, message.id, message.choice);
    const { type: _, id, ...failure } = message;
    return player.dismiss(this, id, 'kind' in failure ? failure : undefined);
  }

  private async handleHello(token: string | undefined): Promise<void> {
    clearTimeout(this.helloTimer);
    const identity = await this.identify(token);
    this.player = this.players.acquire(identity.id);
    await this.player.join(this, identity.token);
  }

  private async identify(token: string | undefined): Promise<Identity> {
    const { authenticate } = this.services.options;
    if (!authenticate) return guest(token);
    const id: unknown = await this.services.hooks.call('authenticate', () => authenticate(token, this.request));
    if (!id) throw new ProtocolError(CLOSE_CODES.unauthorized, 'the token was refused');
    if (typeof id !== 'string')
      throw new Error(`authenticate must return the player's id as a string, not a ${typeof id}`);
    return { id };
  }

  private async leave(): Promise<void> {
    clearTimeout(this.helloTimer);
    await this.queue;
    if (!this.player) return;
    this.player.clients.delete(this);
    this.players.release(this.player);
  }
}
