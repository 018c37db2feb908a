/** The turns of a conversation. Each gives the record to save and the dialog that follows, and saves nothing itself. */

import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Choice, Handler } from './options.ts';
import { merge, ReadSet } from './read-set.ts';
import type { Services } from './services.ts';
import { digestOf, type Origin, type PlayerRecord, type StoredDialog } from './storage.ts';
import { applyTurn, type PreparedStep, type TurnResult } from './turn-runner.ts';

/** The longest `args`, as JSON, that a record keeps. */
const MAX_STORED_ARGS = 2048;

/** What begins a conversation. One that is a pushed function has no origin. */
export interface Opener<State> {
  readonly handler: Handler<State>;
  readonly origin?: Origin;
  /** A push is one turn, however often it has to be offered. */
  readonly turnId?: string;
}

/** A dialog that waits for a choice, in the process that offered it. */
export interface OpenDialog<State> {
  readonly id: string;
  readonly step: PreparedStep<State>;
  /** Offers the current dialog when this one is stale. Absent where that could give a push's reward again. */
  readonly opener: Opener<State> | undefined;
  /** The state that the choices were offered against. */
  readonly state: State;
  /** Those of the whole conversation: a confirmation depends on the gold that the step before it checked. */
  readonly reads: ReadSet;
  /** Whether anything else has changed the state during the conversation. */
  readonly isDisturbed: boolean;
}

export interface Proposal<State> {
  readonly record: PlayerRecord<State>;
  readonly dialog: OpenDialog<State> | undefined;
}

/** What the handler of a choice decided, and from which state. */
export interface Decision<State> {
  readonly nextId: string;
  readonly base: State;
  readonly result: TurnResult<State>;
  /** What the decision depends on. */
  readonly reads: ReadSet;
}

/** A client may talk to an NPC at any time, so running its handler again is always safe. */
const isNpc = <State>(opener: Opener<State> | undefined): boolean => 'npc' in (opener?.origin ?? {});

/** Nothing, if this process has no such handler. */
export function openerOf<State>({ options }: Services<State>, origin: Origin | undefined): Opener<State> | undefined {
  const { npcs, pushes = {} } = options;
  if (!origin) return undefined;
  if ('npc' in origin) return Object.hasOwn(npcs, origin.npc) ? { handler: npcs[origin.npc], origin } : undefined;
  const { id, name, args, expires } = origin.push;
  if (!Object.hasOwn(pushes, name) || expires < Date.now()) return undefined;
  return { handler: (turn) => pushes[name](turn, structuredClone(args) as never), origin, turnId: id };
}

function storedForm<State>({ id, step, opener }: OpenDialog<State>, isFirst: boolean): StoredDialog {
  const { name, source, args, choices } = step;
  const json = JSON.stringify(args);
  const origin = choices.size > 0 ? opener?.origin : undefined;
  if (isFirst) return { id, name, origin, digest: digestOf(`${name}\n${json}\n${source}`) };
  return { id, name, origin, args: json.length <= MAX_STORED_ARGS ? args : undefined };
}

/** Runs the first turn of a conversation, in place of any other. */
export async function open<State>(
  { runner }: Services<State>,
  player: string,
  record: PlayerRecord<State>,
  opener: Opener<State>,
  turnId: string = randomUUID(),
): Promise<Proposal<State> & { readonly changed: boolean }> {
  const reads = new ReadSet();
  const result = await runner.run(opener.handler, { id: opener.turnId ?? turnId, player, state: record.state, reads });
  const { next: step, state, changed } = result;
  const again = isNpc(opener) || !changed ? opener : undefined;
  const dialog = step && { id: randomUUID(), step, opener: again, state, reads, isDisturbed: false };
  const stored = dialog && storedForm(dialog, true);
  return { record: { ...applyTurn(record, result), dialog: stored, answered: undefined }, dialog, changed };
}

/** Whether a choice can be run on this state. One that has a guard is asked when it runs. */
export function holds<State>(dialog: OpenDialog<State>, choice: Choice<State>, state: State): boolean {
  return typeof choice !== 'function' || dialog.reads.agrees(dialog.state, state);
}

/** Runs a choice. @returns Why it is stale, if it is: its guard refused, or it used an outdated state of an earlier turn. */
export async function decide<State>(
  { runner }: Services<State>,
  player: string,
  state: State,
  dialog: OpenDialog<State>,
  choice: Choice<State>,
): Promise<Decision<State> | 'guard' | 'late-read'> {
  let isRefused = false;
  const handler: Handler<State> = async (turn) => {
    if (typeof choice === 'function') return choice(turn);
    isRefused = !(await choice.when(turn.state));
    return isRefused ? undefined : choice.run(turn);
  };
  // The dialog's id is the same in every process, so it is a key that holds even if this one dies before it saves.
  const result = await runner.run(handler, { id: dialog.id, player, state, reads: dialog.reads });
  const isCurrent = dialog.reads.takeLateReads(state);
  if (isRefused) return 'guard';
  if (!isCurrent && (dialog.isDisturbed || !isDeepStrictEqual(dialog.state, state))) return 'late-read';
  const reads = typeof choice === 'function' ? dialog.reads : (result.reads as ReadSet);
  return { nextId: randomUUID(), base: state, result, reads };
}

/** Applies a decision to a record, which may be newer than the one that it came from. Nothing, if they conflict. */
export function conclude<State>(
  record: PlayerRecord<State>,
  { id, opener, state: offered, reads, isDisturbed }: OpenDialog<State>,
  { nextId, base, result, reads: depends }: Decision<State>,
): Proposal<State> | undefined {
  const isRebased = record.state !== base;
  if (isRebased && !depends.agrees(base, record.state)) return undefined;
  const state = isRebased ? (merge(base, result.state, record.state) as State) : result.state;
  const dialog = result.next && {
    id: nextId,
    step: result.next,
    opener: isNpc(opener) ? opener : undefined,
    state,
    reads,
    isDisturbed: isDisturbed || !isDeepStrictEqual(offered, record.state),
  };
  const stored = dialog && storedForm(dialog, false);
  return { record: { ...applyTurn(record, { ...result, state }), dialog: stored, answered: id }, dialog };
}
