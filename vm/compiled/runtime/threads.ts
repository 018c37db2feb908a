import { Coroutine } from './coroutine.ts';
import type { Operations, PendingCall } from './operations.ts';
import { type CallStack, type Frames, TOP } from './stack.ts';
import { type Closure, first, type Fn, type Results, type Resumable, type Steps, type Value } from './values.ts';

/** What a chain of tail calls returns to the loop that is making them, in place of its next call. */
const BOUNCE: readonly Value[] = [];

/** The closure that runs when a Lua function is called, after any reloads. */
export function latest(closure: Closure): Closure {
  return closure.next?.Δlua ?? closure;
}

/** The resumable form of `coroutine.yield`. Generated code that meets it yields on the spot. */
export function* yieldValues(_: Fn, ...values: Value[]): Steps {
  return yield values;
}

/** Calls in coroutines, where each Lua function runs in a second form, a generator; and long chains of tail calls. */
export class Threads {
  readonly main = new Coroutine(undefined);
  current = this.main;
  /** The coroutine whose frames the stack holds. */
  private occupant: Coroutine | undefined = undefined;
  private bounced: readonly [Fn, readonly Value[]] | undefined = undefined;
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
    const { proto } = latest(callee.Δlua);
    if (proto.resumable === undefined) proto.chunk.compileResumable();
    return proto.resumable;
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

  /**
   * Tail calls are plain calls, but every so often one comes here. The first to do so stays as a loop, and each later
   * one unwinds to that loop and has it make the call.
   */
  bounce(depth: number, callee: Fn, args: readonly Value[]): Results {
    const thread = this.current;
    const outer = thread.trampoline;
    this.bounced = [callee, args];
    if (outer === depth) return BOUNCE;
    thread.trampoline = depth;
    try {
      let results: Results;
      do results = this.bounced[0](...this.bounced[1]);
      while (results === BOUNCE);
      return results;
    } finally {
      thread.trampoline = outer;
    }
  }

  /** As `bounce`, for the forms that can yield. */
  *bounceSteps(depth: number, callee: Fn, args: readonly Value[]): Steps {
    const thread = this.current;
    const outer = thread.trampoline;
    this.bounced = [callee, args];
    if (outer === depth) return BOUNCE;
    thread.trampoline = depth;
    try {
      let results: Results;
      do results = yield* this.steps(...this.bounced);
      while (results === BOUNCE);
      return results;
    } finally {
      thread.trampoline = outer;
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
  advance(args: readonly Value[]): IteratorResult<readonly Value[], Results> {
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
