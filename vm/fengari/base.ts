import { ArgumentError } from '../errors.ts';
import { Arguments } from '../lib/arguments.ts';
import { isTruthy } from '../lib/runtime.ts';
import type { LuaFunction, LuaTable, LuaValue } from '../vm.ts';
import { errorPrefix, NamedFunction } from './frames.ts';
import { ALL_RESULTS, fengari, OK, type StackFunction, type Thread, YIELDED } from './internals.ts';
import { raise } from './native.ts';
import type { FengariState } from './state.ts';
import { argument, argumentCount, asTable, asValue, NIL, push, STRING, write } from './values.ts';

const { getgeneric, lua_pcallk, luaH_next } = fengari;

/** Turns the slot just under a protected call's results into its status. `below` counts the slots under that one. */
function finishProtectedCall(L: Thread, status: number, below: number): number {
  write(L.stack[L.ci.funcOff + below + 1], status === OK || status === YIELDED);
  if (status < 0) write(L.stack[L.top - 1], 'stack overflow');
  return argumentCount(L) - below;
}

/** Moves the arguments from a position up by one slot. */
function openGap(L: Thread, position: number): void {
  const { stack } = L;
  for (let i = L.top++; i > L.ci.funcOff + position; i--) stack[i].setfrom(stack[i - 1]);
}

/** Adds to a table the basic functions that work on the stack. */
export function addStackFunctions(state: FengariState, target: LuaTable): void {
  const check = new Arguments(state);
  const define = (name: string, body: StackFunction): LuaFunction => {
    const made = state.newStackFunction(name, body);
    state.rawSet(target, name, made);
    return made;
  };

  function requireArgument(L: Thread): void {
    if (argumentCount(L) === 0) throw new ArgumentError(1, 'value expected');
  }

  function raiseAt(L: Thread, value: LuaValue, level: number): never {
    const text = level > 0 ? check.toText(value) : undefined;
    if (text === undefined) return raise(L, value);
    state.meter?.allocate(text.length);
    return raise(L, errorPrefix(L, level) + text);
  }

  /**
   * A function that errors and yields pass through. Only its arguments are checked under a `try`, because catching and
   * throwing again costs more than the rest of a yield.
   */
  function defineTransparent(
    name: string,
    isValid: (L: Thread) => boolean,
    refuse: StackFunction,
    body: StackFunction,
  ): void {
    const guarded = state.guard(name, refuse);
    state.rawSet(target, name, asValue(new NamedFunction(state.main, name, (L) => (isValid(L) ? body : guarded)(L))));
  }

  defineTransparent(
    'pcall',
    (L) => argumentCount(L) > 0,
    () => {
      throw new ArgumentError(1, 'value expected');
    },
    (L) => {
      openGap(L, 1);
      return finishProtectedCall(L, lua_pcallk(L, argumentCount(L) - 2, ALL_RESULTS, 0, 0, finishProtectedCall), 0);
    },
  );

  defineTransparent(
    'xpcall',
    (L) => state.isFunction(argument(L, 2)),
    (L) => {
      throw check.mismatch(argument(L, 2), 2, 'function');
    },
    (L) => {
      // From (f, handler, ...) to (handler, status, f, ...).
      const first = L.ci.funcOff + 1;
      openGap(L, 3);
      L.stack[first + 2].setfrom(L.stack[first]);
      L.stack[first].setfrom(L.stack[first + 1]);
      return finishProtectedCall(L, lua_pcallk(L, argumentCount(L) - 3, ALL_RESULTS, 1, 1, finishProtectedCall), 1);
    },
  );

  define('error', (L) => raiseAt(L, argument(L, 1), check.integer(argument(L, 2), 2, 1)));

  define('assert', (L) => {
    requireArgument(L);
    return isTruthy(argument(L, 1)) ? argumentCount(L) : raiseAt(L, argument(L, 2) ?? 'assertion failed!', 1);
  });

  define('select', (L) => {
    const selector = argument(L, 1);
    const count = argumentCount(L) - 1;
    if (typeof selector === 'string' && selector[0] === '#') {
      push(L, count);
      return 1;
    }
    const index = check.integer(selector, 1);
    if (index === 0 || index < -count) throw new ArgumentError(1, 'index out of range');
    return index < 0 ? -index : Math.max(0, count - index + 1);
  });

  const next = define('next', (L) => {
    const table = asTable(check.table(argument(L, 1), 1));
    const key = L.ci.funcOff + 2;
    if (key >= L.top) push(L, undefined);
    L.top = key + 2;
    if (state.meter && L.stack[key].type === STRING) state.meter.key((argument(L, 2) as string).length);
    if (luaH_next(L, table, key)) return 2;
    push(L, undefined);
    return 1;
  });

  const nextIndex = state.newStackFunction('ipairs', (L) => {
    const table = asTable(check.table(argument(L, 1), 1));
    const index = check.number(argument(L, 2), 2) + 1;
    const slot = getgeneric(table, index);
    if (slot.type === NIL) return 0;
    push(L, index);
    L.stack[L.top++].setfrom(slot);
    return 2;
  });

  const iterate =
    (iterator: LuaFunction, start: LuaValue): StackFunction =>
    (L) => {
      requireArgument(L);
      const table = check.table(argument(L, 1), 1);
      push(L, iterator);
      push(L, table);
      push(L, start);
      return 3;
    };
  define('pairs', iterate(next, undefined));
  define('ipairs', iterate(nextIndex, 0));
}
