import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import { Server as TlsServer } from 'node:tls';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { isLoopback } from '../core/net/policy.ts';
import { Connection } from './connection.ts';
import { type DialogServerOptions, type Handler, resolveLimits, type Turn } from './options.ts';
import { PlayerRegistry } from './player-registry.ts';
import { CLOSE_CODES } from './protocol.ts';
import { TurnRunner } from './turn-runner.ts';

/** How long, in milliseconds, a client has to answer the closing handshake when the server stops. */
const CLOSE_TIMEOUT_MS = 1000;

const hostnameOf = (address: string): string | undefined =>
  URL.canParse(address) ? new URL(address).hostname : undefined;

/** Browsers let any page open a WebSocket to any server, with that server's cookies. Other clients send no origin. */
function isLocalOrigin({ headers: { origin, host } }: IncomingMessage): boolean {
  if (origin === undefined) return true;
  const name = hostnameOf(origin);
  return name !== undefined && (isLoopback(name) || name === hostnameOf(`http://${host}`));
}

/** Refuses an upgrade. */
export function rejectUpgrade(socket: Duplex, status: number): void {
  socket.on('error', () => socket.destroy());
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
}

/** Sends players dialogs, and decides what their choices do. */
export class DialogServer<State> {
  private readonly runner: TurnRunner<State>;
  private readonly players: PlayerRegistry<State>;
  private readonly connections = new Set<Connection<State>>();
  private readonly sockets: WebSocketServer;
  private readonly http: Server;
  private readonly path: string;
  private heartbeat: NodeJS.Timeout | undefined = undefined;

  /** @internal */
  constructor(private readonly options: DialogServerOptions<State>) {
    if (!options.dialogs || !options.npcs) throw new Error('a dialog server needs a `dialogs` folder and `npcs`');
    this.runner = new TurnRunner(options, resolveLimits(options.limits));
    this.players = new PlayerRegistry(this.runner);
    const maxPayload = this.runner.limits.messageBytes;
    this.sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload });
    this.http =
      options.server ?? createServer((_, response) => response.writeHead(426, { upgrade: 'websocket' }).end());
    this.path = options.path ?? '/dialogs';
  }

  /** The address that it listens at. */
  get url(): string {
    const { address, family, port } = this.http.address() as AddressInfo;
    const scheme = this.http instanceof TlsServer ? 'wss' : 'ws';
    return `${scheme}://${family === 'IPv6' ? `[${address}]` : address}:${port}${this.path}`;
  }

  /** @internal */
  async listen(): Promise<void> {
    const { server, port = 0, host = '127.0.0.1' } = this.options;
    // A long backlog, because every client comes back at once after a restart.
    if (!server) await once(this.http.listen({ port, host, backlog: 4096 }), 'listening');
    this.http.on('upgrade', this.upgrade);
    this.heartbeat = setInterval(() => {
      for (const connection of this.connections) connection.heartbeat();
      this.players.sweep();
    }, 1000 * this.runner.limits.heartbeatSeconds).unref();
  }

  /**
   * Starts a conversation unasked, on the player's newest connection. It waits for the player's other work, so a
   * handler must not await it for its own player.
   * @returns False when the player is not connected, or the handler or the storage failed.
   */
  async push(playerId: string, handler: Handler<State>): Promise<boolean> {
    const player = this.players.acquire(playerId);
    try {
      return await player.enqueue(async () => {
        const client = player.newestClient;
        return client !== undefined && (await player.talk(client, handler)) === undefined;
      });
    } finally {
      this.players.release(player);
    }
  }

  /**
   * Runs a turn with no dialog, for what happens outside conversations, whether or not the player is connected. Like
   * `push`, it waits for the player's other work. A change makes the choices of an open dialog stale.
   * @returns False when the handler or the storage failed.
   */
  async update(playerId: string, change: (turn: Turn<State>) => unknown): Promise<boolean> {
    const player = this.players.acquire(playerId);
    try {
      return await player.enqueue(() => player.update(change));
    } finally {
      this.players.release(player);
    }
  }

  /** Ends every connection, and resolves once the turns that were under way are stored. A shared server stays up. */
  async close(): Promise<void> {
    clearInterval(this.heartbeat);
    this.http.off('upgrade', this.upgrade);
    if (!this.options.server) this.http.close().closeAllConnections();
    const connections = [...this.connections];
    for (const connection of connections) connection.end(CLOSE_CODES.goingAway, 'the server is stopping');
    const timer = setTimeout(() => connections.forEach((connection) => connection.terminate()), CLOSE_TIMEOUT_MS);
    await Promise.all(connections.map(({ finished }) => finished));
    clearTimeout(timer);
    await this.players.drained();
  }

  private admits(request: IncomingMessage): boolean {
    const { origins = isLocalOrigin } = this.options;
    const { origin } = request.headers;
    try {
      return typeof origins === 'function' ? origins(request) : origin === undefined || origins.includes(origin);
    } catch (error) {
      this.runner.report(error);
      return false;
    }
  }

  private readonly upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
    if (request.url?.split('?')[0] !== this.path) {
      // On a shared server, the path may be another listener's.
      if (this.http.listenerCount('upgrade') === 1) rejectUpgrade(socket, 404);
      return;
    }
    if (!this.admits(request)) return rejectUpgrade(socket, 403);
    if (this.connections.size >= this.runner.limits.connections) return rejectUpgrade(socket, 503);
    this.sockets.handleUpgrade(request, socket, head, (opened) => {
      const connection = new Connection(opened, request, this.players, this.runner);
      this.connections.add(connection);
      void connection.finished.then(() => this.connections.delete(connection));
    });
  };
}

/** Starts a dialog server, and resolves once it is listening. */
export async function createDialogServer<State = Record<string, unknown>>(
  options: DialogServerOptions<State>,
): Promise<DialogServer<State>> {
  const server = new DialogServer(options);
  await server.listen();
  return server;
}
