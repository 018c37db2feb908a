import { ArgumentError } from '../../errors.ts';
import { Arguments } from '../../lib/arguments.ts';
import { isTruthy } from '../../lib/runtime.ts';
import type { LuaValue, NativeFunction } from '../../vm.ts';
import { Thrown } from '../runtime/operations.ts';
import { errorPrefix } from '../runtime/stack.ts';
import type { Basics } from '../runtime/support.ts';
import { rawGet } from '../runtime/table.ts';
import { entryAfter } from '../runtime/traversal.ts';
import {
  first,
  type Fn,
  isTable,
  NONE,
  PENDING,
  type Results,
  type Steps,
  succeeded,
  type Table,
  type Value,
} from '../runtime/values.ts';
import { type CompiledState, inner, outer } from '../state.ts';

export function defineGlobal(state: CompiledState, name: string, body: Fn): Fn {
  const made = state.newFunction(name, body as NativeFunction);
  state.rawSet(state.globals, name, made);
  return inner(made);
}

/** `pcall` and `xpcall`, each in both forms. */
function addProtectedCalls(state: CompiledState, check: Arguments): void {
  const { calls } = state;

  /** A handler runs where the error is caught, but the stack is still that of the error, so it cannot tell. */
  function failed(error: unknown, handler: Value, depth: number, barriers: number): Results {
    let value = calls.errors.valueOf(error);
    const { top } = calls.stack;
    calls.unwind(top, barriers);
    try {
      if (handler !== undefined) value = first(calls.invoke(handler, [value]));
    } catch {
      value = 'error in error handling';
    }
    calls.unwind(depth, barriers);
    return [false, value];
  }

  function protectedCall(callee: Value, handler: Value, args: readonly Value[]): Results {
    const { top } = calls.stack;
    const { barriers } = calls.threads.current;
    try {
      calls.push(callee, args.length);
      return succeeded(calls.operations.run(callee, args));
    } catch (error) {
      return failed(error, handler, top, barriers);
    }
  }

  function resumableCall(callee: Value, handler: Value, args: readonly Value[]): Results {
    const { threads } = calls;
    const { top } = calls.stack;
    const { barriers, waiting } = threads.current;
    const base = waiting.length;
    try {
      calls.push(callee, args.length);
      const results = threads.call(callee, args);
      return results === PENDING ? threads.start(awaitCall(handler, top, barriers)) : succeeded(results);
    } catch (error) {
      threads.abandon(base);
      return failed(error, handler, top, barriers);
    }
  }

  function* awaitCall(handler: Value, depth: number, barriers: number): Steps {
    try {
      return succeeded(yield PENDING);
    } catch (error) {
      return failed(error, handler, depth, barriers);
    }
  }

  /** Tells a missing argument from nil. */
  const given = (callee: Value, count: number): Value => (count > 0 ? callee : inner(check.any([], 1)));
  const checked = (handler: Value): Value => inner(check.function(outer(handler), 2));
  const pcall = defineGlobal(state, 'pcall', function (callee, ...args) {
    return protectedCall(given(callee, arguments.length), undefined, args);
  });
  pcall.Δresumable = function (callee, ...args) {
    return resumableCall(given(callee, arguments.length), undefined, args);
  };
  const xpcall = defineGlobal(state, 'xpcall', (callee, handler, ...args) =>
    protectedCall(callee, checked(handler), args),
  );
  xpcall.Δresumable = (callee, handler, ...args) => resumableCall(callee, checked(handler), args);
}

/** Adds the basic functions that need the runtime's insides. */
export function addBasics(state: CompiledState): Basics {
  const check = new Arguments(state);
  const define = (name: string, body: Fn): Fn => defineGlobal(state, name, body);
  const table = (value: Value): Table => (isTable(value) ? value : inner(check.table(outer(value), 1)));

  function raise(value: Value, level: number): never {
    const text = level > 0 ? check.toText(outer(value)) : undefined;
    throw new Thrown(text === undefined ? value : errorPrefix(state.calls.stack, level) + text);
  }

  addProtectedCalls(state, check);
  define('error', (value, level) => raise(value, check.integer(outer(level), 2, 1)));
  define('assert', (...args) =>
    isTruthy(check.any(args as LuaValue[], 1)) ? args : raise(args[1] ?? 'assertion failed!', 1),
  );
  define('select', (selector, ...args) => {
    if (typeof selector === 'string' && selector[0] === '#') return args.length;
    const index = check.integer(outer(selector), 1);
    if (index === 0 || index < -args.length) throw new ArgumentError(1, 'index out of range');
    return index === args.length ? args[index - 1] : args.slice(index < 0 ? index : index - 1);
  });

  const next = define('next', (value, key) => entryAfter(table(value), key));
  const nextItem: Fn = (value, previous) => {
    const index = check.number(outer(previous), 2) + 1;
    const item = rawGet(table(value), index);
    return item === undefined ? NONE : [index, item];
  };
  state.newFunction('ipairs', nextItem as NativeFunction);
  define('pairs', (...args) => [next, table(inner(check.any(args as LuaValue[], 1))), undefined]);
  define('ipairs', (...args) => [nextItem, table(inner(check.any(args as LuaValue[], 1))), 0]);
  return { next, nextItem };
}
