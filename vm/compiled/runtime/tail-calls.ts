/**
 * Tail calls are plain calls, but every so often one in a chain goes through `bounce`. The first to do so stays as a
 * loop, and each later one unwinds to that loop and has it make the call.
 */

import type { Operations } from './operations.ts';
import { type CallStack, REGION, TOP } from './stack.ts';
import type { Threads } from './threads.ts';
import { type Closure, type Fn, PENDING, type Results, type Steps, type Value } from './values.ts';

/** How many tail calls in a chain may be on JavaScript's stack. */
const MAX_RUN_LENGTH = 32;
/** How many may be there in a recursion with such a chain at each level. Later ones keep their frames in the heap. */
const MAX_PLAIN_FRAMES = 2000;
/** What a chain of tail calls returns to the loop that is making them, in place of its next call. */
const BOUNCE: readonly Value[] = [];

/** Each puts a tail call on the stack, and gives the function to call with its arguments. */
export interface TailCalls {
  /** For a Lua function. */
  readonly replace: (callee: Fn, closure: Closure, depth: number) => Fn;
  /** For any other value. */
  readonly enterLast: (callee: Value, depth: number, site: number) => Value;
  /** Is no call: it lets go of the last one that bounced. */
  readonly release: () => void;
}

export function createTailCalls({ sites, callees }: CallStack, operations: Operations, threads: Threads): TailCalls {
  /** By depth, how long the chain has been since it last bounced. */
  const runs = new Uint8Array(2 * REGION);
  let next: Fn;
  let nextArgs: readonly Value[];
  /** What goes before the arguments of the next bounce: the value that is called through its `__call`. */
  let receiver: [Value] | undefined;

  /** Notes a call, and returns whether a loop is there to make it. */
  function isAwaited(args: readonly Value[]): boolean {
    nextArgs = receiver ? [...receiver, ...args] : args;
    receiver = undefined;
    return threads.current.trampoline === sites[TOP];
  }

  const bounce: Fn = (...args) => {
    if (isAwaited(args)) return BOUNCE;
    const thread = threads.current;
    const outer = thread.trampoline;
    thread.trampoline = sites[TOP];
    try {
      let results: Results;
      do results = (next.Δcode ?? next)(...nextArgs);
      while (results === BOUNCE);
      return results;
    } finally {
      thread.trampoline = outer;
    }
  };

  function* loop(): Steps {
    const thread = threads.current;
    const outer = thread.trampoline;
    thread.trampoline = sites[TOP];
    try {
      let results: Results;
      do if ((results = threads.call(next, nextArgs)) === PENDING) results = yield results;
      while (results === BOUNCE);
      return results;
    } finally {
      thread.trampoline = outer;
    }
  }

  bounce.Δresumable = (...args) => (isAwaited(args) ? BOUNCE : threads.start(loop()));
  bounce.Δcode = bounce;

  const callDeeply: Fn = (...args) => threads.runToEnd(next, args);
  callDeeply.Δresumable = (...args) => threads.defer(next, args);

  function deepened(callee: Fn): Fn {
    next = callee;
    return callDeeply;
  }

  function bounced(callee: Fn, depth: number): Fn {
    runs[depth] = 0;
    next = callee;
    return bounce;
  }

  function enterCallable(value: Value, depth: number): Value {
    const handler = operations.metatableOf(value)?.__call as Value;
    if (typeof handler !== 'function' || handler.Δlua === undefined) {
      return sites[depth] < 0 ? value : operations.callable(value);
    }
    callees[(sites[TOP] = depth)] = handler.Δlua;
    receiver = [value];
    return bounced(handler, depth);
  }

  return {
    replace(callee, closure, depth) {
      const run = typeof callees[depth] === 'function' ? 0 : runs[depth] + 1;
      callees[(sites[TOP] = depth)] = closure;
      if ((runs[depth] = run) >= MAX_RUN_LENGTH) return bounced(callee, depth);
      return (run + 1) * (depth & (REGION - 1)) <= MAX_PLAIN_FRAMES ? callee : deepened(callee);
    },
    enterLast(callee, depth, site) {
      sites[depth] = site;
      callees[(sites[TOP] = depth + 1)] = callee;
      return typeof callee === 'function' ? callee : enterCallable(callee, depth);
    },
    release() {
      [next, nextArgs] = [bounce, []];
    },
  };
}
