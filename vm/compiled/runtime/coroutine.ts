import { type CallStack, COROUTINE_BASE, type Frames } from './stack.ts';
import { type Closure, type Fn, NewUserdata, type Steps, type Userdata, type Value } from './values.ts';

/** A thread's states. They are numbers because those are quicker to store. */
export const [SUSPENDED, RUNNING, NORMAL, DEAD] = [0, 1, 2, 3];
const STATUSES = ['suspended', 'running', 'normal', 'dead'] as const;

/** An empty list that V8 already takes for one of objects, so that all such lists are of one kind. */
function emptyList<T>(): T[] {
  const list = [undefined];
  list.pop();
  return list as T[];
}

/** A Lua thread. The main one is never resumed, and has neither a body nor a handle that scripts see. */
export class Coroutine {
  readonly handle: Userdata = Object.assign(new NewUserdata(undefined), { Δcoroutine: this });
  state = SUSPENDED;
  /** What remains of each call that has had to wait, the outermost first. */
  readonly waiting = emptyList<Steps>();
  /** How many native functions that are calling Lua stand between the running code and the last resume. */
  barriers = 0;
  /** How many calls from JavaScript were in progress when it was last resumed, that one included. */
  nestedAtResume = 0;
  /** The depth of the innermost loop that is making tail calls. */
  trampoline = 0;
  /** The depth that it had reached when it last stopped. It is the base until it has begun. */
  top = COROUTINE_BASE;
  /** The site and the callee of each frame in turn, while another coroutine has the stack's region. */
  private readonly saved = emptyList<Closure | Value>();

  constructor(readonly body: Fn | undefined) {}

  get status(): (typeof STATUSES)[number] {
    return STATUSES[this.state];
  }

  saveFrames({ sites, callees }: CallStack): void {
    const { saved } = this;
    // The top frame of one that is suspended is always that of `yield`.
    const top = this.state === SUSPENDED ? this.top - 1 : this.top;
    let at = 0;
    for (let depth = COROUTINE_BASE + 1; depth <= top; depth++) {
      saved[at++] = sites[depth];
      saved[at++] = callees[depth];
    }
    while (saved.length > at) saved.pop();
  }

  restoreFrames({ sites, callees }: CallStack): void {
    const { saved } = this;
    for (let at = 0, depth = COROUTINE_BASE + 1; at < saved.length; depth++) {
      sites[depth] = saved[at++] as number;
      callees[depth] = saved[at++];
    }
  }

  savedFrames(yieldFunction: Value): Frames {
    const [sites, callees] = [0, 1].map((half) => [0, ...this.saved.filter((_, i) => i % 2 === half), yieldFunction]);
    return { sites: sites as number[], callees, base: 0, top: this.top - COROUTINE_BASE };
  }
}
