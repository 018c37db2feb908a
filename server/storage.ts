import { createHash } from 'node:crypto';
import type { Grant, Json } from './protocol.ts';

export const RECORD_FORMAT = 1;

export type Awaitable<T> = T | Promise<T>;

/** A push by name, which any process can run. */
export interface StoredPush {
  /** The id of its turn. */
  readonly id: string;
  readonly name: string;
  readonly args: Json;
  /** In milliseconds since 1970. */
  readonly expires: number;
}

/** The handler that began a conversation, by its name. */
export type Origin = { readonly npc: string } | { readonly push: StoredPush };

/** A player's open dialog. Its choices are functions, which only the process that offered them holds. */
export interface StoredDialog {
  readonly id: string;
  readonly name: string;
  /** What to run to offer the dialog again. */
  readonly origin?: Origin;
  /** For the first dialog of a conversation, a digest of all that the player sees. */
  readonly digest?: string;
  /** For a later dialog, its `args` if they are small, so that any process can repeat the answer to a choice. */
  readonly args?: Json;
}

/** All that the server stores of one player. It is plain JSON. */
export interface PlayerRecord<State> {
  readonly format: typeof RECORD_FORMAT;
  /** Counts the saves, from 1. */
  readonly revision: number;
  readonly state: State;
  /** The id of each recent server's latest save, by which a save whose answer was lost is recognised. */
  readonly turns: readonly string[];
  /** The latest rewards, for clients that were away. */
  readonly rewards: readonly Grant[];
  /** Digests of the idempotency keys that the storage has not archived yet. */
  readonly keys?: readonly string[];
  readonly dialog?: StoredDialog;
  /** The id of the dialog whose answer led to where the player is now. */
  readonly answered?: string;
  /** The pushes that wait for the player, the oldest first. */
  readonly pushes?: readonly StoredPush[];
}

/** Keeps idempotency keys out of the records, so that a record stays small however many keys its player has used. */
export interface KeyArchive {
  /** Resolves once the keys are durable. A key may be added twice. Each is 32 hexadecimal digits. */
  add(player: string, keys: readonly string[]): Awaitable<void>;
  has(player: string, key: string): Awaitable<boolean>;
}

export interface ChangeListener {
  /** A watched player's record has this revision. It may be told more than once, and out of order. */
  onRevision(player: string, revision: number): void;
  onError(error: unknown): void;
}

/** The players whose records a server wants to hear of. */
export interface Subscription {
  add(player: string): void;
  delete(player: string): void;
  close(): Promise<void>;
}

export interface PlayerStorage<State> {
  /** `undefined` or `null` for a player who has no record. */
  load(player: string): Awaitable<PlayerRecord<State> | undefined | null>;
  /**
   * In one atomic step, stores the record only if the stored revision is `record.revision - 1` (0 when there is none).
   * @returns Whether it did.
   */
  save(player: string, record: PlayerRecord<State>): Awaitable<boolean>;
  readonly keys?: KeyArchive;
  /** Tells of the saves of other processes. A server calls it once, as it starts. */
  subscribe?(listener: ChangeListener): Promise<Subscription>;
  /** Throws if the storage cannot be used now. */
  check?(): Awaitable<void>;
}

/** 32 hexadecimal digits. A player's names their file and their row, since an id may hold anything. */
export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);

/** Keeps every record until the process ends. */
export class MemoryStorage<State> implements PlayerStorage<State> {
  private readonly records = new Map<string, PlayerRecord<State>>();
  private readonly archived = new Set<string>();

  readonly keys: KeyArchive = {
    add: (player, keys) => keys.forEach((key) => this.archived.add(key + player)),
    has: (player, key) => this.archived.has(key + player),
  };

  load(player: string): PlayerRecord<State> | undefined {
    return structuredClone(this.records.get(player));
  }

  save(player: string, record: PlayerRecord<State>): boolean {
    if ((this.records.get(player)?.revision ?? 0) !== record.revision - 1) return false;
    this.records.set(player, structuredClone(record));
    return true;
  }
}

/** Refuses a record that a save would damage: one of a later release, or one that the storage has corrupted. */
export function checkRecord<State>(record: PlayerRecord<State>, player: string): PlayerRecord<State> {
  const { format, revision, turns, rewards, keys, pushes } = record;
  if (format !== RECORD_FORMAT) {
    throw new Error(`the record of ${player} has format ${String(format)}, which this server cannot read`);
  }
  const lists = [turns, rewards, keys ?? [], pushes ?? []];
  if (!Number.isSafeInteger(revision) || !lists.every(Array.isArray) || !('state' in record)) {
    throw new Error(`the record of ${player} is damaged: storage must give back all that it was given`);
  }
  return record;
}
