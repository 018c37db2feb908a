import { randomUUID } from 'node:crypto';
import { type DialogFile, DialogFiles } from './dialog-files.ts';
import type { DialogServerOptions, Handler, ServerLimits, Step } from './options.ts';
import { type Grant, type Json, MAX_NAME_LENGTH } from './protocol.ts';
import { checkRecord, MemoryStorage, type PlayerRecord, type PlayerStorage, RECORD_FORMAT } from './storage.ts';

/** How many of its latest turns, and of its latest rewards, a record keeps. */
const MAX_HISTORY = 32;

/** A step that is ready to send. */
export interface PreparedStep<State> extends DialogFile {
  readonly args: Json;
  readonly choices: ReadonlyMap<string, Handler<State>>;
}

/** What a handler decided. It has no effect until it is committed. */
export interface TurnResult<State> {
  readonly turn: string;
  readonly record: PlayerRecord<State>;
  readonly changed: boolean;
  readonly next: PreparedStep<State> | undefined;
}

export const lastSerial = (rewards: readonly Grant[]): number => rewards.at(-1)?.serial ?? 0;

/** JSON would turn such a value into null or `{}`, and so lose it silently. */
function rejectLossyValue(key: string, value: unknown): unknown {
  const lost = typeof value === 'number' ? !Number.isFinite(value) : value instanceof Map || value instanceof Set;
  if (lost)
    throw new Error(`'${key}' is ${typeof value === 'number' ? value : 'a Map or a Set'}, which JSON cannot hold`);
  return value;
}

const toJson = (value: unknown): string => JSON.stringify(value ?? null, rejectLossyValue);

/** Runs the game's own code against players' records, and stores what it decides. */
export class TurnRunner<State> {
  private readonly files: DialogFiles;
  private readonly storage: PlayerStorage<State>;

  constructor(
    readonly options: DialogServerOptions<State>,
    readonly limits: ServerLimits,
  ) {
    this.files = new DialogFiles(options.dialogs, limits.dialogBytes);
    this.storage = options.storage ?? new MemoryStorage();
  }

  /** Calls `onError`. If that throws too, the error is logged and the server goes on. */
  readonly report = (error: unknown): void => {
    const notify = async (): Promise<void> => (this.options.onError ?? console.error)(error);
    notify().catch(console.error);
  };

  /** Calls a hook, and gives up on one that hangs, so that its player is not stuck. */
  async call<T>(what: string, hook: () => T | Promise<T>): Promise<T> {
    const { hookSeconds } = this.limits;
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`${what} took over ${hookSeconds} seconds`)), 1000 * hookSeconds);
    });
    try {
      return await Promise.race([hook(), timeout]);
    } finally {
      clearTimeout(timer);
    }
  }

  async load(player: string): Promise<PlayerRecord<State>> {
    const stored = await this.call('storage.load', () => this.storage.load(player));
    if (stored) return checkRecord(stored, player);
    const { newState = () => ({}) as State } = this.options;
    const state = await this.call('newState', () => newState(player));
    return { format: RECORD_FORMAT, revision: 0, state, turns: [], rewards: [] };
  }

  profile(player: string, { state }: PlayerRecord<State>): Json {
    return this.options.profile?.(state, player) ?? {};
  }

  /** Runs a handler on a copy of the state. Its result is validated here, before any save. */
  async run(handler: Handler<State>, player: string, record: PlayerRecord<State>): Promise<TurnResult<State>> {
    const before = toJson(record.state);
    const granted: Grant[] = [];
    const turn = Object.freeze({
      id: randomUUID(),
      player,
      state: JSON.parse(before) as State,
      grant(reward: Json): void {
        const serial = lastSerial(record.rewards) + granted.length + 1;
        granted.push({ serial, reward: JSON.parse(toJson(reward)) as Json });
      },
    });
    const step = await this.call('a handler', () => handler(turn));
    const next = step ? this.prepare(step) : undefined;
    const after = toJson(turn.state);
    // A first record is always stored, or a random `newState` would change while a dialog is open.
    const changed = after !== before || granted.length > 0 || record.revision === 0;
    if (!changed) return { turn: turn.id, record, changed, next };
    const updated: PlayerRecord<State> = {
      format: RECORD_FORMAT,
      revision: record.revision + 1,
      state: JSON.parse(after) as State,
      turns: [...record.turns, turn.id].slice(-MAX_HISTORY),
      rewards: [...record.rewards, ...granted].slice(-Math.max(MAX_HISTORY, granted.length)),
    };
    return { turn: turn.id, record: updated, changed, next };
  }

  /** @returns False when the stored record is not the one before this. */
  async save(player: string, record: PlayerRecord<State>): Promise<boolean> {
    const saved: unknown = await this.call('storage.save', () => this.storage.save(player, record));
    if (typeof saved !== 'boolean') throw new Error('storage.save must return whether it stored the record');
    return saved;
  }

  private prepare({ dialog, args = {}, choices = {} }: Step<State>): PreparedStep<State> {
    const chunk = this.files.read(dialog);
    const json = toJson(args);
    if (Buffer.byteLength(json) > this.limits.dialogBytes) {
      throw new Error(`the args of ${chunk.name} are over the limit of ${this.limits.dialogBytes} bytes`);
    }
    const offered = new Map<string, Handler<State>>();
    for (const [choice, handler] of Object.entries(choices)) {
      if (!handler) continue;
      if (typeof handler !== 'function' || choice.length > MAX_NAME_LENGTH) {
        throw new Error(
          `the choice '${choice}' of ${chunk.name} needs a function, and a name of at most ${MAX_NAME_LENGTH} characters`,
        );
      }
      offered.set(choice, handler);
    }
    return { ...chunk, args: JSON.parse(json) as Json, choices: offered };
  }
}
