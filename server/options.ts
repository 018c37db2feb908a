import type { IncomingMessage, Server } from 'node:http';
import type { ChunkFailure, Json } from './protocol.ts';
import type { PlayerStorage } from './storage.ts';

type Awaitable<T> = T | Promise<T>;

/** What the code of an NPC or of a choice works with. Its changes are stored together, or not at all. */
export interface Turn<State> {
  readonly player: string;
  /** A copy of the player's state, to change in place. */
  readonly state: State;
  /** Unique to this turn: a key for effects in other systems. */
  readonly id: string;
  /** Tells the player's clients of a reward, once the state that holds it is stored. */
  readonly grant: (reward: Json) => void;
}

/** Runs a turn, and gives the dialog that follows, or nothing to end the conversation. */
export type Handler<State> = (turn: Turn<State>) => Awaitable<Step<State> | undefined | void>;

/** One dialog to show, and the choices that the server will accept in it. */
export interface Step<State> {
  /** A `.lua` file in the dialogs folder, without its extension. */
  readonly dialog: string;
  /** The chunk's global `args`. */
  readonly args?: { readonly [key: string]: Json | undefined };
  /** A choice that is `false` or `undefined` is not offered. */
  readonly choices?: Readonly<Record<string, Handler<State> | false | undefined>>;
}

export interface ServerLimits {
  /** The largest message from a client. */
  readonly messageBytes: number;
  /** The rate that one connection may keep up, and how many messages it may send at once or have waiting. */
  readonly messagesPerSecond: number;
  readonly burst: number;
  readonly connections: number;
  readonly connectionsPerPlayer: number;
  /** The largest dialog file, and the largest `args` as JSON. */
  readonly dialogBytes: number;
  /** How much may wait to be sent to a client that does not read. */
  readonly backlogBytes: number;
  readonly helloSeconds: number;
  /** How long one call of a hook, a handler or the storage may take. */
  readonly hookSeconds: number;
  /** How long a dialog waits for a player who has no connection. */
  readonly resumeSeconds: number;
  /** The interval of the pings that find dead connections. */
  readonly heartbeatSeconds: number;
}

const DEFAULT_SERVER_LIMITS: ServerLimits = Object.freeze({
  messageBytes: 16 * 1024,
  messagesPerSecond: 10,
  burst: 40,
  connections: 10_000,
  connectionsPerPlayer: 8,
  dialogBytes: 256 * 1024,
  backlogBytes: 4 * 2 ** 20,
  helloSeconds: 10,
  hookSeconds: 10,
  resumeSeconds: 600,
  heartbeatSeconds: 30,
});

export interface DialogServerOptions<State> {
  /** The folder of `.lua` dialogs. */
  readonly dialogs: string | URL;
  /** What happens when a player talks to each NPC. */
  readonly npcs: Readonly<Record<string, Handler<State>>>;
  /** The state of a player who has none stored; `{}` by default. It must survive JSON. */
  readonly newState?: (player: string) => Awaitable<State>;
  /** The part of the state that the player's clients are kept up to date with; none by default. */
  readonly profile?: (state: State, player: string) => Json;
  /** Gives the player's id, or `undefined` to refuse. Without it, everyone is a guest with a token from the server. */
  readonly authenticate?: (token: string | undefined, request: IncomingMessage) => Awaitable<string | undefined>;
  /** The default is memory. */
  readonly storage?: PlayerStorage<State>;
  /** The origins whose pages may connect, or a test of the request. The default is this host's pages and loopback's. */
  readonly origins?: readonly string[] | ((request: IncomingMessage) => boolean);
  readonly limits?: Partial<ServerLimits>;
  /** Where to listen: by default 127.0.0.1, on any free port. */
  readonly host?: string;
  readonly port?: number;
  /** An HTTP or HTTPS server that is listening already, to share in place of `host` and `port`. */
  readonly server?: Server;
  /** The default is `/dialogs`. */
  readonly path?: string;
  /** A client could not run a dialog. The default logs it. */
  readonly onDialogFailed?: (failure: ChunkFailure, where: { player: string; dialog: string }) => void;
  /** A hook, a handler, the storage or a dialog file failed. The default logs it. */
  readonly onError?: (error: unknown) => void;
}

export function resolveLimits(given: Partial<ServerLimits> = {}): ServerLimits {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(DEFAULT_SERVER_LIMITS, name)) {
      throw new Error(`there is no limit named '${name}'; use ${Object.keys(DEFAULT_SERVER_LIMITS).join(', ')}`);
    }
    // Past this, Node's timers fire at once.
    const max = name.endsWith('Seconds') ? 2_000_000 : 2 ** 31 - 1;
    if (typeof value !== 'number' || !(value > 0 && value <= max)) {
      throw new Error(`the limit '${name}' must be a number above 0 and up to ${max}, not ${value}`);
    }
  }
  return { ...DEFAULT_SERVER_LIMITS, ...Object.fromEntries(entries) };
}
