import { ArgumentError, LuaError } from '../errors.ts';
import { Arguments } from '../lib/arguments.ts';
import { addFunctions } from '../lib/runtime.ts';
import type { LuaTable, LuaValue } from '../vm.ts';
import { errorPrefix, NamedFunction } from './frames.ts';
import { fengari, OK, type Thread, YIELDED } from './internals.ts';
import { raise } from './native.ts';
import type { FengariState } from './state.ts';
import { argumentCount, asValue } from './values.ts';

const { lua_State, lua_yield } = fengari;

function asThread(value: LuaValue): Thread {
  if (!(value instanceof lua_State)) throw new ArgumentError(1, 'coroutine expected');
  return value;
}

function yieldValues(L: Thread): number {
  if (L.nny > 0) raise(L, errorPrefix(L, 1) + 'attempt to yield across C-call boundary');
  return lua_yield(L, argumentCount(L));
}

export function coroutineLibrary(state: FengariState): LuaTable {
  const check = new Arguments(state);

  function resume(thread: Thread, args: LuaValue[]): [boolean, ...LuaValue[]] {
    const { status, values } = state.tryResume(thread, args);
    state.meter?.work(16 + 2 * (args.length + values.length));
    return [status === OK || status === YIELDED, ...values];
  }

  const library = addFunctions(state, state.newTable(), {
    create: (body) => state.newThread(check.function(body, 1)),
    resume: (thread, ...args) => resume(asThread(thread), args),
    status: (thread) => state.statusOf(asThread(thread)),
    running: () => (state.thread === state.main ? undefined : asValue(state.thread)),
    isyieldable: () => state.thread.nny === 0,
    wrap(body) {
      const thread = asThread(state.newThread(check.function(body, 1)));
      const wrapper = state.newFunction('wrap', (...args) => {
        const [succeeded, ...values] = resume(thread, args);
        if (succeeded) return values;
        const [problem] = values;
        if (typeof problem !== 'string') throw new LuaError('', problem);
        state.meter?.allocate(problem.length);
        throw new LuaError('', errorPrefix(state.thread, 1) + problem);
      });
      state.meter?.capture(wrapper, [asValue(thread)]);
      if (wrapper instanceof NamedFunction) wrapper.thread = thread;
      return wrapper;
    },
  });
  state.rawSet(library, 'yield', asValue(new NamedFunction(state.main, 'yield', yieldValues)));
  return library;
}
