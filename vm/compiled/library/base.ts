import { ArgumentError } from '../../errors.ts';
import { Arguments } from '../../lib/arguments.ts';
import { isTruthy } from '../../lib/runtime.ts';
import type { LuaValue, NativeFunction } from '../../vm.ts';
import { Thrown } from '../runtime/operations.ts';
import { errorPrefix } from '../runtime/stack.ts';
import type { Iterators } from '../runtime/support.ts';
import { rawGet } from '../runtime/table.ts';
import { Successors } from '../runtime/traversal.ts';
import {
  first,
  type Fn,
  isArray,
  isTable,
  NONE,
  type Results,
  type Steps,
  type Table,
  type Value,
} from '../runtime/values.ts';
import { type CompiledState, inner, outer } from '../state.ts';

export function defineGlobal(state: CompiledState, name: string, body: Fn): Fn {
  const made = state.newFunction(name, body as NativeFunction);
  state.rawSet(state.globals, name, made);
  return inner(made);
}

function succeeded(results: Results): Results {
  if (!isArray(results)) return [true, results];
  const values: Value[] = [true];
  for (let i = 0; i < results.length; i++) values.push(results[i]);
  return values;
}

/** `pcall` and `xpcall`, each in both forms. */
function addProtectedCalls(state: CompiledState, check: Arguments): void {
  const { calls } = state;

  /** A handler runs where the error is caught, but the stack is still that of the error, so it cannot tell. */
  function failed(error: unknown, handler: Value, restore: () => void): Results {
    let value = calls.errors.valueOf(error);
    const { top } = calls.stack;
    restore();
    try {
      calls.stack.top = top;
      if (handler !== undefined) value = first(calls.invoke(handler, [value]));
    } catch {
      value = 'error in error handling';
    }
    restore();
    return [false, value];
  }

  function protectedCall(callee: Value, handler: Value, args: readonly Value[]): Results {
    const restore = calls.mark();
    try {
      calls.push(callee, args.length);
      return succeeded(calls.operations.run(callee, args));
    } catch (error) {
      return failed(error, handler, restore);
    }
  }

  function* protectedSteps(callee: Value, handler: Value, args: readonly Value[]): Steps {
    const restore = calls.mark();
    try {
      calls.push(callee, args.length);
      return succeeded(yield* calls.threads.steps(callee, args));
    } catch (error) {
      return failed(error, handler, restore);
    }
  }

  const calleeIn = (args: Value[]): Value => inner(check.any(args as LuaValue[], 1));
  const checked = (handler: Value): Value => inner(check.function(outer(handler), 2));
  const pcall = defineGlobal(state, 'pcall', (...args) => protectedCall(calleeIn(args), undefined, args.slice(1)));
  pcall.Δresumable = (_, ...args) => protectedSteps(calleeIn(args), undefined, args.slice(1));
  const xpcall = defineGlobal(state, 'xpcall', (callee, handler, ...args) =>
    protectedCall(callee, checked(handler), args),
  );
  xpcall.Δresumable = (_, callee, handler, ...args) => protectedSteps(callee, checked(handler), args);
}

/** Adds the basic functions that need the runtime's insides. */
export function addBasics(state: CompiledState): Iterators {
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

  const successors = new Successors();
  const next = define('next', (value, key) => successors.after(table(value), key));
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
