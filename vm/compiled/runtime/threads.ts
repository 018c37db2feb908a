/**
 * Calls that can yield. Such a call is an ordinary one until it has to wait. It then leaves what remains of it, as a
 * generator, in its thread's `waiting`, and gives `PENDING` to its caller, which does the same. One loop runs those
 * generators later, the innermost first, so a resume does not pass through the callers.
 */

import { Coroutine, DEAD, NORMAL, RUNNING, SUSPENDED } from './coroutine.ts';
import { type Operations, Thrown } from './operations.ts';
import { type CallStack, COROUTINE_BASE, errorPrefix, type Frames, MAIN_BASE, REGION, TOP } from './stack.ts';
import {
  all,
  type Closure,
  type Fn,
  NONE,
  PENDING,
  type Results,
  resultsOf,
  type Steps,
  type Value,
} from './values.ts';

/** A deeper call waits for the loop to run it, which frees JavaScript's stack. */
export const MAX_NESTED_DEPTH = 200;
/** So does one whose depth times its number of arguments is more than this. */
const MAX_NESTED_ARGUMENTS = 2500;
/** The most calls in progress in a thread, and how many more for each that JavaScript makes, such as of an error handler. */
const [MAX_CALLS, SPARE_CALLS] = [20_000, 50];
/** Calls that pass on a growing list of arguments would fill the memory long before that depth. */
const MAX_HELD_ARGUMENTS = 1 << 23;

const YIELD_ACROSS_NATIVE = 'attempt to yield across C-call boundary';

/** Each generator function has a prototype of its own, so to look for `next` on a generator is slow. */
// oxlint-disable-next-line typescript/unbound-method -- It is given its generator at each call.
const { next } = (Object.getPrototypeOf(function* () {}) as GeneratorFunction).prototype as Steps;

export const isReplaced = ({ next, proto }: Closure): boolean => next !== undefined || proto.successor !== undefined;

/** The function that runs in place of a closure which a reload has replaced. */
function replacementOf(closure: Closure): Fn {
  const next = closure.next ?? (closure.proto.successor?.(closure) as Fn);
  return isReplaced(next.Δlua as Closure) ? replacementOf(next.Δlua as Closure) : next;
}

/** The closure that runs when a Lua function is called, after any reloads. */
export function latest(closure: Closure): Closure {
  return isReplaced(closure) ? (replacementOf(closure).Δlua as Closure) : closure;
}

function reverseFrom(list: Steps[], start: number): void {
  for (let low = start, high = list.length - 1; low < high; low++, high--) {
    const steps = list[low];
    list[low] = list[high];
    list[high] = steps;
  }
}

export class Threads {
  readonly main = new Coroutine(undefined);
  current = this.main;
  /** `coroutine.yield`. Generated code that meets it does not call it, and for no values only gives `PENDING`. */
  readonly yieldFunction: Fn = () => {
    throw new Error(YIELD_ACROSS_NATIVE);
  };
  private yielded: Results = NONE;
  /** Whether the calls that are beginning to wait do so only because they are deep. */
  private isDeferring = false;
  /** How many arguments the last such call had. */
  private deferredArguments = 0;
  /** The coroutine whose frames the stack holds. */
  private occupant: Coroutine | undefined = undefined;

  constructor(
    private readonly stack: CallStack,
    private readonly operations: Operations,
  ) {
    operations.threads = this;
    this.yieldFunction.Δresumable = (...values) => this.yield(resultsOf(values));
  }

  /** Makes a call that is already on the stack. It may give `PENDING`. */
  call(callee: Value, args: readonly Value[]): Results {
    const { operations } = this;
    if (typeof callee !== 'function') return this.call(operations.callHandler(callee), [callee, ...args]);
    const closure = callee.Δlua;
    if (closure === undefined) return (callee.Δresumable ?? callee)(...args);
    if (isReplaced(closure)) return this.call(this.forward(closure), args);
    const depth = this.stack.sites[TOP] & (REGION - 1);
    if (depth > MAX_NESTED_DEPTH || depth * args.length > MAX_NESTED_ARGUMENTS) return this.defer(callee, args);
    if (operations.watcher !== undefined || operations.profiled) return this.start(this.stepsOf(callee, args));
    const { resumable } = closure.proto;
    if (resumable === undefined) return closure.proto.callCold(callee, args);
    if (args.length === 2) return resumable(callee, args[0], args[1]);
    return args.length === 1
      ? resumable(callee, args[0])
      : args.length === 0
        ? resumable(callee)
        : resumable(callee, ...args);
  }

  /** Runs a generator for as long as it need not wait, and gives its results or `PENDING`. */
  start(steps: Steps): Results {
    const step = next.call(steps);
    if (step.done) return step.value;
    this.current.waiting.push(steps);
    return PENDING;
  }

  /** Has the loop make a call of a Lua function. */
  defer(callee: Fn, args: readonly Value[]): Results {
    const { stack, current } = this;
    const depth = stack.top - stack.base;
    // An estimate. One long list does not count, since the calls below it may have had none.
    const heldArguments = depth * Math.min(args.length, this.deferredArguments);
    this.deferredArguments = args.length;
    if (depth > MAX_CALLS + SPARE_CALLS * current.barriers || heldArguments > MAX_HELD_ARGUMENTS) {
      stack.sites[stack.top] = 0;
      throw new Thrown(`${errorPrefix(stack, 1)}stack overflow`);
    }
    const closure = callee.Δlua as Closure;
    current.waiting.push(this.stepsOf(isReplaced(closure) ? this.forward(closure) : callee, args));
    this.isDeferring = true;
    return PENDING;
  }

  yield(values: Results): Results {
    this.yielded = values;
    return PENDING;
  }

  /** A call of a Lua function that no reload has replaced, as a generator. */
  stepsOf(callee: Fn, args: readonly Value[]): Steps {
    return (callee.Δlua as Closure).proto.stepsOf(callee, args);
  }

  /** Hands the running call to the function that has replaced its own. */
  forward(closure: Closure): Fn {
    const { callees, top } = this.stack;
    const replacement = replacementOf(closure);
    const wasTailCall = typeof callees[top] !== 'function';
    callees[top] = wasTailCall ? replacement.Δlua : replacement;
    return replacement;
  }

  /** Makes a call that is already on the stack in a form that can yield, where it must not. */
  runToEnd(callee: Value, args: readonly Value[]): Results {
    const { waiting } = this.current;
    const base = waiting.length;
    try {
      let results = this.proceed(base, this.call(callee, args), false);
      while (results === PENDING) {
        this.yielded = NONE;
        results = this.proceed(base, new Error(YIELD_ACROSS_NATIVE), true);
      }
      return results;
    } catch (error) {
      this.abandon(base);
      throw error;
    }
  }

  /**
   * Forgets the waiting calls from `base` on, after an error. JavaScript may have run out of stack when only the inner
   * calls had begun to wait.
   */
  abandon(base: number): void {
    this.current.waiting.length = base;
    this.isDeferring = false;
    this.yielded = NONE;
  }

  /** Runs a suspended coroutine until it yields or returns, and gives the values. After an error, call `leave`. */
  resume(coroutine: Coroutine, args: Results): Results {
    const { stack, current: from } = this;
    from.state = NORMAL;
    from.top = stack.sites[TOP];
    if (coroutine !== this.occupant) this.occupy(coroutine);
    const isNew = coroutine.top === COROUTINE_BASE;
    stack.sites[TOP] = isNew ? COROUTINE_BASE : coroutine.top - 1;
    (this.current = coroutine).state = RUNNING;
    let results = this.proceed(0, isNew ? this.begin(coroutine, args) : args, false);
    const hasYielded = results === PENDING;
    if (!hasYielded) stack.sites[TOP] = COROUTINE_BASE;
    else if ((results = this.yielded) !== NONE) this.yielded = NONE;
    this.leave(from, hasYielded ? SUSPENDED : DEAD);
    return results;
  }

  /** Goes back from the running coroutine to the thread that resumed it. */
  leave(to: Coroutine, state: number): void {
    const { stack, current } = this;
    current.state = state;
    current.top = stack.sites[TOP];
    if (to !== this.main) this.occupy(to);
    stack.sites[TOP] = to.top;
    (this.current = to).state = RUNNING;
  }

  framesOf(coroutine: Coroutine): Frames {
    if (coroutine === this.current) return this.stack;
    if (coroutine !== this.main && coroutine !== this.occupant) return coroutine.savedFrames(this.yieldFunction);
    const { sites, callees } = this.stack;
    return { sites, callees, base: coroutine.body ? COROUTINE_BASE : MAIN_BASE, top: coroutine.top };
  }

  /** Lets go of the calls that have returned, and of a coroutine that is not running. */
  releaseFrames(): void {
    const { stack, main, current } = this;
    current.top = stack.top;
    // This also replaces what a running coroutine saved earlier.
    this.occupant?.saveFrames(stack);
    if (current === main) this.occupant = undefined;
    else stack.callees.fill(undefined, main.top + 1, COROUTINE_BASE);
    stack.callees.fill(undefined, stack.top + 1);
  }

  /**
   * The loop. It runs the waiting calls from `base` on, and gives the outermost's results, or `PENDING` at a yield.
   * @param sent The results or the error for the innermost, or else `PENDING` if calls have just begun to wait.
   */
  private proceed(base: number, sent: unknown, failed: boolean): Results {
    const { waiting } = this.current;
    for (let top = base - 1; ;) {
      if (sent === PENDING) {
        // They came innermost first.
        if (waiting.length > top + 2) reverseFrom(waiting, top + 1);
        if (!this.isDeferring) return PENDING;
        this.isDeferring = false;
      }
      if ((top = waiting.length - 1) < base) break;
      try {
        const step = failed ? waiting[top].throw(sent) : next.call(waiting[top], sent as Results);
        if (step.done) waiting.pop();
        sent = step.value;
        failed = false;
      } catch (error) {
        this.abandon(top);
        sent = error;
        failed = true;
      }
    }
    if (failed) throw sent;
    return sent as Results;
  }

  private begin({ body }: Coroutine, args: Results): Results {
    this.stack.callees[++this.stack.top] = body;
    return this.call(body, all(args));
  }

  private occupy(coroutine: Coroutine): void {
    this.occupant?.saveFrames(this.stack);
    (this.occupant = coroutine).restoreFrames(this.stack);
  }
}
