import { Coroutine } from './coroutine.ts';
import { drive, request } from './deep.ts';
import { type Operations, type PendingCall, Thrown } from './operations.ts';
import { type CallStack, COROUTINE_BASE, errorPrefix, type Frames, REGION, TOP } from './stack.ts';
import { type Closure, first, type Fn, type Results, type Resumable, type Steps, type Value } from './values.ts';

/** Deeper generators are run by a loop, since each `yield*` in progress takes JavaScript's stack. */
const MAX_DELEGATED_DEPTH = 200;
/** The most calls in progress in a thread, and how many more for each that JavaScript makes, such as of an error handler. */
const [MAX_CALLS, SPARE_CALLS] = [20_000, 50];

export const isReplaced = ({ next, proto }: Closure): boolean => next !== undefined || proto.successor !== undefined;

/** The function that runs in place of a closure which a reload has replaced. */
export function replacementOf(closure: Closure): Fn {
  const next = closure.next ?? (closure.proto.successor?.(closure) as Fn);
  return isReplaced(next.Δlua as Closure) ? replacementOf(next.Δlua as Closure) : next;
}

/** The closure that runs when a Lua function is called, after any reloads. */
export function latest(closure: Closure): Closure {
  return isReplaced(closure) ? (replacementOf(closure).Δlua as Closure) : closure;
}

function resumableOf(closure: Closure): Resumable {
  const { proto } = latest(closure);
  return proto.resumable ?? proto.coldResumable();
}

/** The resumable form of `coroutine.yield`. Generated code that meets it yields on the spot. */
export function* yieldValues(_: Fn, ...values: Value[]): Steps {
  return yield values;
}

/** Calls in coroutines, where each Lua function runs in a second form, a generator. */
export class Threads {
  readonly main = new Coroutine(undefined);
  current = this.main;
  /** The coroutine whose frames the stack holds. */
  private occupant: Coroutine | undefined = undefined;
  /** The resumable form of any Lua function, which keeps its frame and those above it in the heap. */
  readonly callDeeply: Resumable = (callee: Fn, ...args) => {
    const { stack, current } = this;
    if (stack.top - stack.base > MAX_CALLS + SPARE_CALLS * current.barriers) {
      stack.sites[stack.top] = 0;
      throw new Thrown(`${errorPrefix(stack, 1)}stack overflow`);
    }
    const steps = resumableOf(callee.Δlua as Closure)(callee as never, ...args);
    return current.driven ? request(steps) : drive(steps, current);
  };
  private readonly callThrough: Resumable = (value: Value, ...args) =>
    this.steps(this.operations.callHandler(value), [value, ...args]);

  constructor(
    private readonly stack: CallStack,
    private readonly operations: Operations,
  ) {}

  /** `undefined` for a native function that cannot yield, which is simply called. */
  resumable(callee: Value): Resumable | undefined {
    if (typeof callee !== 'function') return this.callThrough;
    if (callee.Δlua === undefined) return callee.Δresumable;
    return (this.stack.sites[TOP] & (REGION - 1)) > MAX_DELEGATED_DEPTH ? this.callDeeply : resumableOf(callee.Δlua);
  }

  /** Runs a call that is already on the stack. */
  steps(callee: Value, args: readonly Value[]): Steps {
    const form = this.resumable(callee);
    return form ? form(callee as never, ...args) : callPlainly(callee as Fn, args);
  }

  *finishPending(): Steps {
    const { handler, args, convert } = this.operations.pending as PendingCall;
    return convert(first(yield* this.steps(handler, args)));
  }

  /** Runs a call that is already on the stack in the form that can yield, where it must not. */
  runToEnd(callee: Value, args: readonly Value[]): Results {
    const thread = this.current;
    const outer = thread.driven;
    thread.driven = false;
    try {
      const steps = this.steps(callee, args);
      let step = steps.next();
      while (!step.done) step = steps.throw(new Error('attempt to yield across C-call boundary'));
      return step.value;
    } finally {
      thread.driven = outer;
    }
  }

  /** Makes a suspended coroutine the running one, and returns the one that was. */
  enter(coroutine: Coroutine): Coroutine {
    const from = this.current;
    from.status = 'normal';
    this.switchTo(coroutine);
    return from;
  }

  /** Runs the current coroutine until it yields or returns. */
  advance(args: readonly Value[]): IteratorResult<Results, Results> {
    const { current, stack } = this;
    if (current.steps === undefined) {
      stack.callees[++stack.top] = current.body;
      current.steps = this.steps(current.body, args);
    }
    return current.steps.next(args);
  }

  leave(to: Coroutine, status: 'suspended' | 'dead'): void {
    this.current.status = status;
    if (status === 'dead') this.current.steps = undefined;
    this.switchTo(to);
  }

  framesOf(coroutine: Coroutine): Frames {
    if (coroutine === this.current) return this.stack;
    return coroutine.frames(this.stack, coroutine === this.main || coroutine === this.occupant);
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

  private switchTo(coroutine: Coroutine): void {
    const { stack } = this;
    this.current.top = stack.sites[TOP];
    if (coroutine !== this.main && coroutine !== this.occupant) {
      this.occupant?.saveFrames(stack);
      (this.occupant = coroutine).restoreFrames(stack);
    }
    stack.sites[TOP] = coroutine.top;
    (this.current = coroutine).status = 'running';
  }
}

// oxlint-disable-next-line require-yield -- It gives a call that cannot yield the shape of one that can.
function* callPlainly(callee: Fn, args: readonly Value[]): Steps {
  return callee(...args);
}
