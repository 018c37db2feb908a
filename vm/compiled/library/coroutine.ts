import { ArgumentError } from '../../errors.ts';
import { Arguments } from '../../lib/arguments.ts';
import { addFunctions } from '../../lib/runtime.ts';
import type { LuaTable, LuaValue, NativeFunction } from '../../vm.ts';
import type { Coroutine } from '../runtime/coroutine.ts';
import { Thrown } from '../runtime/operations.ts';
import { errorPrefix } from '../runtime/stack.ts';
import { type Fn, NONE, resultsOf, succeeded, type Userdata, type Value } from '../runtime/values.ts';
import { type CompiledState, inner, outer } from '../state.ts';

export const coroutineIn = (value: LuaValue): Coroutine | undefined => inner<Userdata | undefined>(value)?.Δcoroutine;

function asCoroutine(value: LuaValue): Coroutine {
  const coroutine = coroutineIn(value);
  if (!coroutine) throw new ArgumentError(1, 'coroutine expected');
  return coroutine;
}

export function coroutineLibrary(state: CompiledState): LuaTable {
  const check = new Arguments(state);
  const { calls } = state;
  const { threads } = calls;

  return addFunctions(state, state.newTable(), {
    create: (body) => state.newThread(check.function(body, 1)),
    resume(thread, ...args) {
      const outcome = calls.resume(asCoroutine(thread), resultsOf(args as Value[]));
      if (outcome === NONE) return true;
      return (outcome instanceof Thrown ? [false, outcome.value] : succeeded(outcome)) as LuaValue;
    },
    status: (thread) => asCoroutine(thread).status,
    running: () => (threads.current === threads.main ? undefined : outer(threads.current.handle)),
    isyieldable: () => threads.current !== threads.main && threads.current.barriers === 0,
    wrap(body) {
      const coroutine = asCoroutine(state.newThread(check.function(body, 1)));
      const wrapper = state.newFunction('wrap', (...args) => {
        const outcome = calls.resume(coroutine, resultsOf(args as Value[]));
        if (!(outcome instanceof Thrown)) return outcome as LuaValue;
        throw typeof outcome.value === 'string' ? new Thrown(errorPrefix(calls.stack, 1) + outcome.value) : outcome;
      });
      inner<Fn>(wrapper).Δthread = coroutine.handle;
      return wrapper;
    },
    yield: threads.yieldFunction as NativeFunction,
  });
}
