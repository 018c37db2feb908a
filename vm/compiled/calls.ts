import { LuaError } from '../errors.ts';
import { Collector } from '../lib/collector.ts';
import { formatNumber } from '../lib/numbers.ts';
import { decodeText } from '../strings.ts';
import type { ByteString, ErrorHandler, LuaValue } from '../vm.ts';
import { ErrorReader } from './errors.ts';
import { type Coroutine, DEAD, SUSPENDED } from './runtime/coroutine.ts';
import { Operations, Thrown } from './runtime/operations.ts';
import { CallStack, errorPrefix, OPEN_COUNT, REGION, TOP } from './runtime/stack.ts';
import { Threads } from './runtime/threads.ts';
import { first, type Results, typeOf, type Value } from './runtime/values.ts';
import { WeakTables } from './runtime/weak-tables.ts';

/** How many calls from JavaScript into Lua may be in progress, so that engine code never runs at the stack's very end. */
const MAX_NESTED_CALLS = 200;

/** Interleaves the depths of the stack's two regions, which keeps an array of them short. */
const placeOf = (depth: number): number => (depth < REGION ? 2 * depth : 2 * (depth - REGION) + 1);

/** Calls from JavaScript into Lua, and the catching of what comes out of them. */
export class Calls {
  readonly stack = new CallStack();
  readonly collector = new Collector();
  readonly operations = new Operations(this.stack, new WeakTables(this.collector));
  readonly threads = new Threads(this.stack, this.operations);
  readonly errors = new ErrorReader(this.stack);
  /** By `placeOf` its depth, the name that a native function last passed on first. */
  private readonly passed: ByteString[] = [];

  /** It is all that `debug.getlocal` sees of a frame. */
  passedAt(depth: number): ByteString | undefined {
    return this.passed[placeOf(depth)];
  }

  /** Puts a call on the stack, above the running one. */
  push(callee: Value, count: number): void {
    const { sites, callees } = this.stack;
    sites[OPEN_COUNT] = count;
    callees[++sites[TOP]] = callee;
  }

  /** How many calls from JavaScript are in progress. */
  get nested(): number {
    const { nestedAtResume, barriers } = this.threads.current;
    return nestedAtResume + barriers;
  }

  /** An error passes through it, and leaves the stack as it was when raised, for whoever catches it. */
  invoke(callee: Value, args: readonly Value[]): Results {
    const { stack } = this;
    const { top } = stack;
    const thread = this.threads.current;
    if (this.nested >= MAX_NESTED_CALLS) throw new Thrown(`${errorPrefix(stack, 1)}stack overflow`);
    if (args.length > 0 && typeof args[0] === 'string') this.passed[placeOf(top)] = args[0];
    this.push(callee, args.length);
    thread.barriers++;
    const results = this.operations.run(callee, args);
    thread.barriers--;
    stack.top = top;
    return results;
  }

  /** After an error, brings the running thread back to a depth, and to the `barriers` that it had there. */
  unwind(top: number, barriers: number): void {
    this.stack.top = top;
    this.threads.current.barriers = barriers;
  }

  /** Runs `work`, and throws its error as a `LuaError`. */
  protect<T>(work: () => T): T {
    const { top } = this.stack;
    const { barriers } = this.threads.current;
    try {
      return work();
    } catch (error) {
      throw this.failure(error, top, barriers, undefined);
    }
  }

  /** As `invoke` under `protect`, with no closure to leave as garbage at each callback. */
  invokeProtected(callee: Value, args: readonly Value[], handler: ErrorHandler | undefined): Results {
    const { top } = this.stack;
    const { barriers } = this.threads.current;
    try {
      return this.invoke(callee, args);
    } catch (error) {
      throw this.failure(error, top, barriers, handler);
    }
  }

  /** What the coroutine yields or returns, or else a `Thrown`, which is returned. */
  resume(coroutine: Coroutine, args: Results): Results | Thrown {
    const { threads, nested } = this;
    if (coroutine.state !== SUSPENDED) {
      return new Thrown(`cannot resume ${coroutine.status === 'dead' ? 'dead' : 'running'} coroutine`);
    }
    if (nested >= MAX_NESTED_CALLS) return new Thrown('stack overflow');
    const from = threads.current;
    coroutine.nestedAtResume = nested + 1;
    try {
      return threads.resume(coroutine, args);
    } catch (error) {
      try {
        return new Thrown(this.errors.valueOf(error));
      } finally {
        if (threads.current === coroutine) threads.abandon(0);
        threads.leave(from, DEAD);
      }
    }
  }

  toError(value: Value, traceback: string): LuaError {
    return new LuaError(decodeText(this.describe(value)), value as LuaValue, traceback);
  }

  /** Tells the handler of an error while the stack is still that of the error, and then unwinds. */
  private failure(error: unknown, top: number, barriers: number, handler: ErrorHandler | undefined): LuaError {
    const value = this.errors.valueOf(error);
    // An error that has passed through a native function has the fuller traceback already.
    const known = error instanceof LuaError && error.traceback;
    const traceback = known || decodeText(this.errors.traceback(this.stack, 0));
    this.unwind(handler ? this.stack.top : top, barriers);
    const failure = this.toError(value, traceback);
    try {
      handler?.(failure);
    } finally {
      this.unwind(top, barriers);
    }
    return failure;
  }

  private describe(value: Value): ByteString {
    if (typeof value === 'string') return value;
    if (typeof value === 'number') return formatNumber(value);
    const handler = this.operations.metatableOf(value)?.__tostring as Value;
    const { top } = this.stack;
    const { barriers } = this.threads.current;
    try {
      const text = handler === undefined ? undefined : first(this.invoke(handler, [value]));
      if (typeof text === 'string') return text;
    } catch {
      // An error of the handler's is not described in turn, which might never end.
      this.unwind(top, barriers);
    }
    return `(error object is a ${typeOf(value)} value)`;
  }
}
