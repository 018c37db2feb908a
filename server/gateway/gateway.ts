import type { IncomingMessage } from 'node:http';
import { connect, isIP, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { isLoopback } from '../../core/net/policy.ts';
import { AddressCounts, clientAddressOf } from './addresses.ts';
import { DEFAULT_LIMITS, type GatewayLimits } from './limits.ts';
import { relay } from './relay.ts';
import { parseTarget, type Target, targetTest } from './targets.ts';

const MAX_FRAME = 2 ** 20;

export interface GatewayOptions {
  /** The targets, each `HOST:PORT` or `HOST:FIRST-LAST`, or a test of one. */
  readonly allow: readonly string[] | ((target: Target, request: IncomingMessage) => boolean);
  /** The origins whose pages may connect, or a test of the request. The default is loopback's. */
  readonly origins?: readonly string[] | ((request: IncomingMessage) => boolean);
  /** Whether a client's address is the last of `X-Forwarded-For`. */
  readonly trustProxy?: boolean;
  readonly limits?: Partial<GatewayLimits>;
  /** Hears why a connection was refused, or could not be made. */
  readonly onRefusal?: (message: string) => void;
}

type Verdict = (isAccepted: boolean, status?: number) => void;

/** A client's text as it may be printed. */
const quoted = (text: string | undefined): string => JSON.stringify(text?.slice(0, 200)).replace(/[^ -~]/g, '?');

/** Browsers let any page open a WebSocket to any server. Other clients send no origin. */
function originTest(origins: GatewayOptions['origins']): (request: IncomingMessage) => boolean {
  if (typeof origins === 'function') return origins;
  const listed = origins?.map((origin) => new URL(origin).origin);
  return ({ headers: { origin } }) =>
    origin === undefined ||
    (listed?.includes(origin) ?? (URL.canParse(origin) && isLoopback(new URL(origin).hostname)));
}

/** Relays WebSocket connections to TCP servers. */
export class Gateway {
  readonly limits: GatewayLimits;
  private readonly allows: (target: Target, request: IncomingMessage) => boolean;
  private readonly admits: (request: IncomingMessage) => boolean;
  /** The server of each client. An entry stays until both have closed. */
  private readonly pairs = new Map<Socket, Socket>();
  private readonly counts = new AddressCounts();
  private readonly sockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MAX_FRAME,
    handleProtocols: (offered) => offered.has('binary') && 'binary',
    // The handshake is answered once the server has accepted, so that to a page an open WebSocket means a connection.
    verifyClient: ({ req }, verdict) => this.dial(req, verdict),
  });

  constructor(private readonly options: GatewayOptions) {
    this.limits = { ...DEFAULT_LIMITS, ...options.limits };
    this.allows = typeof options.allow === 'function' ? options.allow : targetTest(options.allow);
    this.admits = originTest(options.origins);
  }

  /** Takes an HTTP server's `upgrade` event. */
  readonly upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
    this.sockets.handleUpgrade(request, socket, head, (client) =>
      relay(client, this.pairs.get(request.socket) as Socket, this.limits.heartbeatMs),
    );
  };

  /** Drops every connection. */
  close(): void {
    for (const pair of this.pairs) for (const socket of pair) socket.destroy();
  }

  private dial(request: IncomingMessage, verdict: Verdict): void {
    const refuse = (status: number, reason: string): void => {
      this.options.onRefusal?.(reason);
      verdict(false, status);
    };
    if (!this.admits(request)) return refuse(403, `pages of ${quoted(request.headers.origin ?? '')} may not connect`);
    const named = this.targetText(request);
    const target = parseTarget(named);
    if (!target || !this.allows(target, request)) return refuse(403, `the target ${quoted(named)} is not allowed`);
    const address = this.addressOf(request);
    const { connections, connectionsPerAddress, connectMs } = this.limits;
    if (this.pairs.size >= connections) return refuse(503, `there are already ${connections} connections`);
    if (this.counts.of(address) >= connectionsPerAddress) {
      return refuse(429, `${quoted(address)} already has ${connectionsPerAddress} connections`);
    }

    const host = target.host.replace(/^\[|\]$/g, '');
    const server = connect({ host, port: target.port, noDelay: true, keepAlive: true, autoSelectFamily: true });
    const timer = setTimeout(() => server.destroy(new Error('it did not answer')), connectMs);
    const fail = (error: NodeJS.ErrnoException): void =>
      refuse(502, `cannot reach ${target.host}:${target.port}: ${error.code ?? error.message}`);
    this.pair(request.socket, server, address);
    server.once('error', fail).once('close', () => clearTimeout(timer));
    server.once('connect', () => {
      clearTimeout(timer);
      server.off('error', fail);
      verdict(true);
    });
  }

  /** Counts a client and its server, and ends the server's connection after the client's. */
  private pair(client: Socket, server: Socket, address: string): void {
    const closed = (socket: Socket): Promise<unknown> => new Promise((resolve) => socket.once('close', resolve));
    this.pairs.set(
      client,
      server.on('error', () => undefined),
    );
    this.counts.add(address, 1);
    let linger: NodeJS.Timeout | undefined;
    client.once('close', () => {
      if (server.connecting) return void server.destroy();
      // `ws` first delivers the frames that it has read.
      setImmediate(() => server.resume().end());
      linger = setTimeout(() => server.destroy(), this.limits.connectMs);
    });
    void Promise.all([closed(client), closed(server)]).then(() => {
      clearTimeout(linger);
      this.pairs.delete(client);
      this.counts.add(address, -1);
    });
  }

  /** A client that names no target means the only one. */
  private targetText({ url = '' }: IncomingMessage): string {
    const { allow } = this.options;
    const only = typeof allow !== 'function' && allow.length === 1 ? allow[0] : '';
    return new URLSearchParams(url.split('?')[1]).get('target') ?? only;
  }

  private addressOf({ headers, socket }: IncomingMessage): string {
    const forwarded = this.options.trustProxy ? String(headers['x-forwarded-for']).split(',').at(-1)?.trim() : '';
    return clientAddressOf(forwarded && isIP(forwarded) ? forwarded : (socket.remoteAddress ?? ''));
  }
}
