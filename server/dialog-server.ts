import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import { Server as TlsServer } from 'node:tls';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import type { Registry } from 'prom-client';
import { WebSocketServer } from 'ws';
import { isLoopback } from '../core/net/policy.ts';
import { Connection } from './connection.ts';
import { Monitor } from './monitor.ts';
import type { DialogServerOptions, Handler, Turn, UpdateOptions, Updater } from './options.ts';
import type { Player } from './player.ts';
import { PlayerRegistry } from './player-registry.ts';
import { CLOSE_CODES, type Json } from './protocol.ts';
import { createServices, type Services } from './services.ts';
import type { PlayerStorage } from './storage.ts';
import { toJson } from './turn-runner.ts';

/** How long, in milliseconds, a client has to answer the closing handshake when the server stops. */
const CLOSE_TIMEOUT_MS = 1000;
/** A drain ends a share of the connections this often. */
const DRAIN_STEP_MS = 100;
/** The largest `args` of a push by name, which wait in the record. */
const MAX_PUSH_BYTES = 16 * 1024;

const isName = (value: unknown): boolean => typeof value === 'string' && value !== '';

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
export class DialogServer<State> implements Updater<State> {
  private readonly services: Services<State>;
  private readonly monitor: Monitor;
  private readonly players: PlayerRegistry<State>;
  private readonly connections = new Set<Connection<State>>();
  private readonly sockets: WebSocketServer;
  private readonly http: Server;
  private readonly path: string;
  private heartbeat: NodeJS.Timeout | undefined = undefined;

  /** @internal */
  constructor(private readonly options: DialogServerOptions<State>) {
    this.services = createServices(options);
    this.players = new PlayerRegistry(this.services);
    this.monitor = new Monitor(this.services, this.connections, this.players);
    const maxPayload = this.services.limits.messageBytes;
    this.sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload });
    this.http = options.server ?? createServer(this.monitor.respond);
    this.path = options.path ?? '/dialogs';
  }

  /** The address that it listens at. */
  get url(): string {
    const { address, family, port } = this.http.address() as AddressInfo;
    const scheme = this.http instanceof TlsServer ? 'wss' : 'ws';
    return `${scheme}://${family === 'IPv6' ? `[${address}]` : address}:${port}${this.path}`;
  }

  /** Where the players are kept. */
  get storage(): PlayerStorage<State> {
    return this.services.storage;
  }

  /** The server's metrics, as a registry of prom-client. */
  get metrics(): Registry {
    return this.services.metrics.registry;
  }

  /** Whether the server takes connections and its storage answers. */
  isHealthy(): Promise<boolean> {
    return this.monitor.isHealthy();
  }

  /** @internal */
  async listen(): Promise<void> {
    const { server, port = 0, host = '127.0.0.1' } = this.options;
    await this.players.subscribe();
    // A long backlog, because every client comes back at once after a restart.
    if (!server) await once(this.http.listen({ port, host, backlog: 4096 }), 'listening');
    this.http.on('upgrade', this.upgrade);
    this.heartbeat = setInterval(() => {
      for (const connection of this.connections) connection.heartbeat();
      this.players.sweep();
    }, 1000 * this.services.limits.heartbeatSeconds).unref();
  }

  push(playerId: string, handler: Handler<State>): Promise<boolean>;
  push(playerId: string, name: string, args?: Json, options?: UpdateOptions): Promise<boolean>;
  push(
    playerId: string,
    what: Handler<State> | string,
    args: Json = {},
    options: UpdateOptions = {},
  ): Promise<boolean> {
    return this.withPlayer(playerId, options, (player) => {
      if (typeof what === 'function') return player.push(what);
      return player.pushByName(what, this.checkPush(what, args), options.key);
    });
  }

  update(playerId: string, change: (turn: Turn<State>) => unknown, options: UpdateOptions = {}): Promise<boolean> {
    return this.withPlayer(playerId, options, (player) => player.update(change, options.key));
  }

  /**
   * Stops taking connections, ends those that it has evenly over some seconds, and then closes. Each is ended between
   * turns, and the other processes do not get all the players at once.
   */
  async drain(seconds: number): Promise<void> {
    this.monitor.isStopping = true;
    const connections = [...this.connections];
    const share = Math.ceil(connections.length / Math.max(1, (1000 * seconds) / DRAIN_STEP_MS));
    const draining: Promise<void>[] = [];
    while (connections.length > 0) {
      draining.push(...connections.splice(0, share).map((connection) => connection.drain()));
      if (connections.length > 0) await sleep(DRAIN_STEP_MS);
    }
    await Promise.all(draining);
    await this.close();
  }

  /** Ends every connection, and resolves once the turns that were under way are stored. A shared server stays up. */
  async close(): Promise<void> {
    this.monitor.isStopping = true;
    clearInterval(this.heartbeat);
    this.http.off('upgrade', this.upgrade);
    if (!this.options.server) this.http.close().closeAllConnections();
    const connections = [...this.connections];
    for (const connection of connections) connection.end(CLOSE_CODES.goingAway, 'the server is stopping');
    const timer = setTimeout(() => connections.forEach((connection) => connection.terminate()), CLOSE_TIMEOUT_MS);
    await Promise.all(connections.map(({ finished }) => finished));
    clearTimeout(timer);
    await this.players.close();
  }

  /** @returns The args as they will be stored. */
  private checkPush(name: string, args: Json): Json {
    const names = Object.keys(this.options.pushes ?? {});
    if (!names.includes(name)) throw new Error(`the option 'pushes' has no '${name}'; it has [${names.join(', ')}]`);
    const json = toJson(args);
    if (Buffer.byteLength(json) > MAX_PUSH_BYTES) {
      throw new Error(`the args of the push '${name}' are over the limit of ${MAX_PUSH_BYTES} bytes`);
    }
    return JSON.parse(json) as Json;
  }

  private withPlayer(
    id: string,
    { key }: UpdateOptions,
    work: (player: Player<State>) => Promise<boolean>,
  ): Promise<boolean> {
    const run = async (): Promise<boolean> => {
      if (!isName(id)) throw new Error(`a player's id must be a string that is not empty, not ${inspect(id)}`);
      if (key !== undefined && !isName(key)) {
        throw new Error(`a key must be a string that is not empty, not ${inspect(key)}`);
      }
      const player = this.players.acquire(id);
      try {
        return await work(player);
      } finally {
        this.players.release(player);
      }
    };
    const result = run();
    // This also keeps a caller that does not wait for the result from crashing the process.
    result.catch(this.services.hooks.report);
    return result;
  }

  private admits(request: IncomingMessage): boolean {
    const { origins = isLocalOrigin } = this.options;
    const { origin } = request.headers;
    try {
      return typeof origins === 'function' ? origins(request) : origin === undefined || origins.includes(origin);
    } catch (error) {
      this.services.hooks.report(error);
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
    const isFull = this.connections.size >= this.services.limits.connections;
    if (isFull || this.monitor.isStopping) return rejectUpgrade(socket, 503);
    this.sockets.handleUpgrade(request, socket, head, (opened) => {
      const connection = new Connection(opened, request, this.players, this.services);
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
  try {
    await server.listen();
    await options.onStart?.(server);
  } catch (error) {
    await server.close();
    throw error;
  }
  return server;
}
