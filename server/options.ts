import type { IncomingMessage, Server } from 'node:http';
import type { ChunkFailure, Json } from './protocol.ts';
import type { Awaitable, PlayerStorage } from './storage.ts';

/** What the code of an NPC or of a choice works with. Its changes are stored together, or not at all. */
export interface Turn<State> {
  readonly player: string;
  /** A copy of the player's state, to change in place. */
  readonly state: State;
  /** Unique to this turn, and the same if it has to run again: a key for effects in other systems. */
  readonly id: string;
  /** Tells the player's clients of a reward, once the state that holds it is stored. */
  readonly grant: (reward: Json) => void;
}

/** Runs a turn, and gives the dialog that follows, or nothing to end the conversation. */
export type Handler<State> = (turn: Turn<State>) => Awaitable<Step<State> | undefined | void>;

/** A choice that states for itself when it is good, whatever else has changed since it was offered. */
export interface GuardedChoice<State> {
  readonly when: (state: State) => Awaitable<boolean>;
  readonly run: Handler<State>;
}

export type Choice<State> = Handler<State> | GuardedChoice<State>;

/** Begins a conversation that `push` asked for by name. `args` is what that was given, after JSON. */
export type PushHandler<State> = (turn: Turn<State>, args: never) => ReturnType<Handler<State>>;

/** One dialog to show, and the choices that the server will accept in it. */
export interface Step<State> {
  /** A `.lua` file in the dialogs folder, without its extension. */
  readonly dialog: string;
  /** The chunk's global `args`. */
  readonly args?: { readonly [key: string]: Json | undefined };
  /** A choice that is `false` or `undefined` is not offered. */
  readonly choices?: Readonly<Record<string, Choice<State> | false | undefined>>;
}

export interface UpdateOptions {
  /** An idempotency key. Once a call with it is stored for this player, a repeat changes nothing and gives true. */
  readonly key?: string;
}

/** What the rest of a game does to players through a dialog server. */
export interface Updater<State> {
  /**
   * Runs a turn with no dialog, for what happens outside conversations, wherever the player is. It waits for the
   * player's other work, so a handler must not await it for its own player. `change` runs again if another process
   * saves first.
   * @returns True when it is stored. False when it is not, or, with a key, when it is safe to repeat.
   * @throws UnknownOutcomeError Without a key, when the storage stays out of reach after the save was sent.
   */
  update(playerId: string, change: (turn: Turn<State>) => unknown, options?: UpdateOptions): Promise<boolean>;
  /**
   * Starts a conversation unasked, on the player's newest connection to this process. It waits and throws as `update`
   * does.
   * @returns False when the player is not connected here, or the handler or the storage failed.
   */
  push(playerId: string, handler: Handler<State>): Promise<boolean>;
  /**
   * Starts a conversation of the option `pushes`, in whichever process holds the player's connection. For a player who
   * is away it waits for `resumeSeconds`.
   * @returns Whether the push is stored, as `update` does.
   */
  push(playerId: string, name: string, args?: Json, options?: UpdateOptions): Promise<boolean>;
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
  /** How long a turn goes on trying, after conflicts or while the fate of its save is unknown. */
  readonly retrySeconds: number;
  /** How long a dialog, or a push by name, waits for a player who has no connection. */
  readonly resumeSeconds: number;
  /** How many players who have no connection keep their dialog in memory. */
  readonly awayPlayers: number;
  /** How many pushes by name may wait for one player. */
  readonly waitingPushes: number;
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
  retrySeconds: 30,
  resumeSeconds: 600,
  awayPlayers: 1000,
  waitingPushes: 16,
  heartbeatSeconds: 30,
});

export interface DialogServerOptions<State> {
  /** The folder of `.lua` dialogs. */
  readonly dialogs: string | URL;
  /** What happens when a player talks to each NPC. */
  readonly npcs: Readonly<Record<string, Handler<State>>>;
  /** The conversations that `push` can start by name, from any process. A client cannot ask for them. */
  readonly pushes?: Readonly<Record<string, PushHandler<State>>>;
  /** The state of a player who has none stored; `{}` by default. It must survive JSON. */
  readonly newState?: (player: string) => Awaitable<State>;
  /** The part of the state that the player's clients are kept up to date with; none by default. */
  readonly profile?: (state: State, player: string) => Json;
  /** Gives the player's id, or `undefined` to refuse. Without it, everyone is a guest with a token from the server. */
  readonly authenticate?: (token: string | undefined, request: IncomingMessage) => Awaitable<string | undefined>;
  /** The default is files, in `.NAME-players` beside the dialogs folder `NAME`. */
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
  /** The server is listening. A config file gets the server here, to call `update` and `push`. */
  readonly onStart?: (server: Updater<State>) => unknown;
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
