import { LuaError } from '../errors.ts';
import { formatNumber } from '../lib/numbers.ts';
import { decodeText } from '../strings.ts';
import type { ByteString, LuaValue } from '../vm.ts';
import { ErrorReader } from './errors.ts';
import type { Coroutine } from './runtime/coroutine.ts';
import { Operations, Thrown } from './runtime/operations.ts';
import { CallStack, errorPrefix, OPEN_COUNT, TOP } from './runtime/stack.ts';
import { Threads } from './runtime/threads.ts';
import { all, first, type Results, typeOf, type Value } from './runtime/values.ts';

/** How many calls from JavaScript into Lua may be in progress, so that engine code never runs at the stack's very end. */
const MOST_NESTED = 200;

/** What a resume came to. On failure, `values` is the error alone. */
export interface Outcome {
  readonly state: 'yielded' | 'returned' | 'failed';
  readonly values: readonly Value[];
}

/** Calls from JavaScript into Lua, and the catching of what comes out of them. */
export class Calls {
  readonly stack = new CallStack();
  readonly operations = new Operations(this.stack);
  readonly threads = new Threads(this.stack, this.operations);
  readonly errors = new ErrorReader(this.stack);
  /** By depth, the name that a native function last passed on first. It is all that `debug.getlocal` sees of a frame. */
  readonly passed = new Map<number, ByteString>();
  nested = 0;

  /** Puts a call on the stack, above the running one. */
  push(callee: Value, count: number): void {
    const { sites, callees } = this.stack;
    sites[OPEN_COUNT] = count;
    callees[++sites[TOP]] = callee;
  }

  /** An error passes through it, and leaves the stack as it was when raised, for whoever catches it. */
  invoke(callee: Value, args: readonly Value[]): Results {
    const { stack, threads } = this;
    const { top } = stack;
    if (this.nested >= MOST_NESTED) throw new Thrown(`${errorPrefix(stack, 1)}stack overflow`);
    if (args.length > 0 && typeof args[0] === 'string') this.passed.set(top, args[0]);
    this.push(callee, args.length);
    this.nested++;
    threads.current.barriers++;
    const results = this.operations.run(callee, args);
    threads.current.barriers--;
    this.nested--;
    stack.top = top;
    return results;
  }

  /** Returns a function that brings the stack back to where it is now, after an error. */
  mark(): () => void {
    const { stack, nested } = this;
    const thread = this.threads.current;
    const { top } = stack;
    const { barriers } = thread;
    return () => {
      stack.top = top;
      thread.barriers = barriers;
      // A coroutine that has yielded since may have been resumed from another depth.
      this.nested = thread.body ? thread.nestedAtResume + barriers : nested;
    };
  }

  /** Runs `work`, and throws its error as a `LuaError`. */
  protect<T>(work: () => T): T {
    const restore = this.mark();
    try {
      return work();
    } catch (error) {
      const value = this.errors.valueOf(error);
      // An error that has passed through a native function has the fuller traceback already.
      const known = error instanceof LuaError && error.traceback;
      const traceback = known || decodeText(this.errors.traceback(this.stack, 0));
      restore();
      throw this.toError(value, traceback);
    }
  }

  resume(coroutine: Coroutine, args: readonly Value[]): Outcome {
    const { threads, nested } = this;
    if (coroutine.status !== 'suspended') {
      return {
        state: 'failed',
        values: [`cannot resume ${coroutine.status === 'dead' ? 'dead' : 'running'} coroutine`],
      };
    }
    if (nested >= MOST_NESTED) return { state: 'failed', values: ['stack overflow'] };
    const from = threads.enter(coroutine);
    this.nested = coroutine.nestedAtResume = nested + 1;
    let outcome: Outcome | undefined;
    try {
      const { done, value } = threads.advance(args);
      outcome = { state: done ? 'returned' : 'yielded', values: all(value) };
    } catch (error) {
      outcome = { state: 'failed', values: [this.errors.valueOf(error)] };
    } finally {
      threads.leave(from, outcome?.state === 'yielded' ? 'suspended' : 'dead');
      this.nested = nested;
    }
    return outcome;
  }

  toError(value: Value, traceback: string): LuaError {
    return new LuaError(decodeText(this.describe(value)), value as LuaValue, traceback);
  }

  private describe(value: Value): ByteString {
    if (typeof value === 'string') return value;
    if (typeof value === 'number') return formatNumber(value);
    const handler = this.operations.metatableOf(value)?.__tostring as Value;
    const restore = this.mark();
    try {
      const text = handler === undefined ? undefined : first(this.invoke(handler, [value]));
      if (typeof text === 'string') return text;
    } catch {
      // An error of the handler's is not described in turn, which might never end.
      restore();
    }
    return `(error object is a ${typeOf(value)} value)`;
  }
}
