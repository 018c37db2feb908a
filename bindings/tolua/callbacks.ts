import { isStackOverflow } from '../../vm/errors.ts';
import type { ErrorHandler, LuaFunction, LuaValue } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import {
  type Codec,
  codec,
  type Codecs,
  formatRejection,
  MISMATCH,
  rejectionOf,
  type Values,
  writeOne,
} from './codec.ts';
import type { CallbackRef } from './handles.ts';

/** A Lua function as an argument. To keep it, name its owner. */
export class Callback<A extends unknown[], R> {
  constructor(
    readonly fn: LuaFunction,
    private readonly args: Codecs,
    private readonly result: Codec<R> | undefined,
    readonly lua: Binder,
  ) {}

  /** Calls it while the binding runs. Its error is the binding's error. */
  callNow(...values: A): R | undefined {
    return this.call(values, undefined);
  }

  /** @param onError Called with an error before the Lua stack unwinds. */
  call(values: A, onError: ErrorHandler | undefined): R | undefined {
    const { lua, result } = this;
    const args = values.slice(0, this.args.length) as LuaValue[];
    for (let i = 0; i < this.args.length; i++) args[i] = writeOne(this.args[i], values[i], lua);
    const returned = lua.vm.callWithHandler(this.fn, args, onError);
    if (result?.items) return readResults(result.items, returned, lua) as R;
    return result && readResult(result, returned[0], lua);
  }

  /**
   * Gives it to `owner`, until the owner dies, `Binder.disown` is called, or another callback takes the same `slot`.
   * The function returned reports an error and yields `undefined` for it, and does nothing once released.
   */
  ownedBy(owner: object, slot: string | number = ''): (...values: A) => R | undefined {
    const ref: CallbackRef = { callback: this, handle: undefined };
    this.lua.handles.own(owner, slot, ref);
    return guarded<A, R>(ref, this.lua);
  }

  /**
   * Gives a function for code outside the engine, which may call it at any time. Each call runs the callback in the next
   * frame, and reports its error. The callback needs no owner: it lives as long as the function is held.
   */
  queued(): (...values: A) => void {
    const ref: CallbackRef = { callback: this, handle: undefined };
    const call = guarded<A, R>(ref, this.lua);
    this.lua.handles.holders.add(ref);
    return (...values) => this.lua.engine.background.post(() => call(...values));
  }
}

function readResults(types: Codecs, values: readonly LuaValue[], lua: Binder): unknown[] {
  return types.map((type, i) => readResult(type, values[i], lua));
}

function readResult<R>(type: Codec<R>, value: LuaValue, lua: Binder): R {
  const read = type.read(value, lua);
  if (read === MISMATCH)
    throw new Error(`bad result from a callback (${formatRejection(rejectionOf(type, value, lua))})`);
  return read;
}

/** A stack overflow under this many nested callbacks means that they call one another without end. */
const RUNAWAY_DEPTH = 8;

/** It is separate from `ownedBy`, so that the closure does not capture the `Callback` itself. */
function guarded<A extends unknown[], R>(ref: CallbackRef, lua: Binder): (...values: A) => R | undefined {
  return (...values) => {
    const { nesting, aroundOutermost } = lua.handles;
    if (!aroundOutermost || nesting.depth > 0 || !ref.callback) return callGuarded(ref, lua, values);
    return callObserved(ref, lua, values);
  };
}

/** It is a function of its own, because its closure would cost every call an allocation. */
function callObserved<A extends unknown[], R>(ref: CallbackRef, lua: Binder, values: A): R | undefined {
  let result: R | undefined;
  lua.handles.aroundOutermost?.(
    ref.callback as object,
    values,
    ref.handle?.object,
    () => (result = callGuarded(ref, lua, values)),
  );
  return result;
}

function callGuarded<A extends unknown[], R>(ref: CallbackRef, lua: Binder, values: A): R | undefined {
  const { nesting } = lua.handles;
  if (nesting.runaway) return undefined;
  nesting.depth++;
  try {
    ref.handle?.group?.restore();
    return (ref.callback as Callback<A, R> | undefined)?.call(values, lua.handles.errorHandler);
  } catch (error) {
    // Each level would otherwise go on to its next call, and overflow again.
    nesting.runaway ||= nesting.depth > RUNAWAY_DEPTH && isStackOverflow(error);
    lua.engine.report(error);
    return undefined;
  } finally {
    if (--nesting.depth === 0) nesting.runaway = false;
  }
}

/** The callback that `owner` has in `slot`. Do not store the result, or it outlives its release. */
export function ownedCallback<A extends unknown[], R>(
  lua: Binder,
  owner: object,
  slot: string | number,
): Callback<A, R> | undefined {
  return lua.handles.for(owner).callbacks?.get(slot)?.callback as Callback<A, R> | undefined;
}

/** Gives `to` the callback that `from` has in `slot`, for a clone. */
export function shareCallback<A extends unknown[], R>(
  lua: Binder,
  from: object,
  to: object,
  slot: string | number = '',
): ((...values: A) => R | undefined) | undefined {
  return ownedCallback<A, R>(lua, from, slot)?.ownedBy(to, slot);
}

export function callback<const A extends Codecs, R = undefined>(
  args: A,
  result?: Codec<R>,
): Codec<Callback<Values<A>, R>> {
  const parameters = args.map((type, i) => `arg${i + 1}: ${type.type}`).join(', ');
  return codec<Callback<Values<A>, R>>(
    `fun(${parameters})${result ? `: ${result.type}` : ''}`,
    (value, lua) => (lua.vm.isFunction(value) ? new Callback<Values<A>, R>(value, args, result, lua) : MISMATCH),
    (value) => value.fn,
    'function',
  );
}
