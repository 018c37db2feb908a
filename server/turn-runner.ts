import type { DialogFile, DialogFiles } from './dialog-files.ts';
import type { Hooks } from './hooks.ts';
import type { Choice, Handler, Step } from './options.ts';
import { type Grant, type Json, MAX_NAME_LENGTH, Refused } from './protocol.ts';
import { type ReadSet, TrackedState } from './read-set.ts';
import type { PlayerRecord } from './storage.ts';

/** How many of its latest rewards a record keeps. */
const MAX_REWARDS = 32;

/** A step that is ready to send. */
export interface PreparedStep<State> extends DialogFile {
  readonly args: Json;
  readonly choices: ReadonlyMap<string, Choice<State>>;
}

/** What a handler decided. It has no effect until it is saved. */
export interface TurnResult<State> {
  readonly state: State;
  readonly granted: readonly Json[];
  readonly changed: boolean;
  readonly next: PreparedStep<State> | undefined;
  /** What this turn read, if it is part of a conversation. */
  readonly reads: ReadSet | undefined;
}

export interface TurnContext<State> {
  readonly id: string;
  readonly player: string;
  readonly state: State;
  /** The reads of the conversation, which the turn adds to. */
  readonly reads?: ReadSet;
}

export const lastSerial = (rewards: readonly Grant[]): number => rewards.at(-1)?.serial ?? 0;

/** JSON would turn such a value into null or `{}`, and so lose it silently. */
function rejectLossyValue(key: string, value: unknown): unknown {
  const lost = typeof value === 'number' ? !Number.isFinite(value) : value instanceof Map || value instanceof Set;
  if (lost)
    throw new Error(`'${key}' is ${typeof value === 'number' ? value : 'a Map or a Set'}, which JSON cannot hold`);
  return value;
}

export const toJson = (value: unknown): string => JSON.stringify(value ?? null, rejectLossyValue);

/** The record with a turn's state and rewards. */
export function applyTurn<State>(
  record: PlayerRecord<State>,
  { state, granted }: TurnResult<State>,
): PlayerRecord<State> {
  const first = lastSerial(record.rewards) + 1;
  const rewards = [...record.rewards, ...granted.map((reward, index) => ({ serial: first + index, reward }))];
  return { ...record, state, rewards: rewards.slice(-Math.max(MAX_REWARDS, granted.length)) };
}

/** Runs the game's handlers. */
export class TurnRunner<State> {
  constructor(
    private readonly files: DialogFiles,
    private readonly maxArgsBytes: number,
    private readonly hooks: Hooks,
  ) {}

  /** Runs a handler on a copy of the state, and validates its result. A fault is reported, and throws `Refused`. */
  async run(handler: Handler<State>, { id, player, state, reads }: TurnContext<State>): Promise<TurnResult<State>> {
    try {
      const before = toJson(state);
      const tracked = reads && new TrackedState<State>(before, reads);
      const granted: Json[] = [];
      const turn = Object.freeze({
        id,
        player,
        state: tracked ? tracked.state : (JSON.parse(before) as State),
        grant: (reward: Json): void => void granted.push(JSON.parse(toJson(reward)) as Json),
      });
      const step = await this.hooks.call('a handler', () => handler(turn));
      const next = step ? this.prepare(step) : undefined;
      const after = tracked ? tracked.untracked(() => toJson(turn.state)) : toJson(turn.state);
      const result = JSON.parse(after) as State;
      tracked?.finish(after === before ? result : JSON.parse(before), result);
      const changed = after !== before || granted.length > 0;
      return { state: result, granted: [...granted], changed, next, reads: tracked?.reads };
    } catch (error) {
      this.hooks.report(error);
      throw new Refused('failed');
    }
  }

  private prepare({ dialog, args = {}, choices = {} }: Step<State>): PreparedStep<State> {
    const chunk = this.files.read(dialog);
    const json = toJson(args);
    if (Buffer.byteLength(json) > this.maxArgsBytes) {
      throw new Error(`the args of ${chunk.name} are over the limit of ${this.maxArgsBytes} bytes`);
    }
    const offered = new Map<string, Choice<State>>();
    for (const [name, choice] of Object.entries(choices)) {
      if (!choice) continue;
      const functions = typeof choice === 'function' ? [choice] : [choice.when, choice.run];
      if (functions.some((each) => typeof each !== 'function') || name.length > MAX_NAME_LENGTH) {
        throw new Error(
          `the choice '${name}' of ${chunk.name} needs a function or { when, run }, and a name of at most ${MAX_NAME_LENGTH} characters`,
        );
      }
      offered.set(name, choice);
    }
    return { ...chunk, args: JSON.parse(json) as Json, choices: offered };
  }
}
