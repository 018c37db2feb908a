import { type CallStack, COROUTINE_BASE, type Frames, MAIN_BASE } from './stack.ts';
import { type Closure, type Fn, NewUserdata, type Steps, type Userdata, type Value } from './values.ts';

/** A Lua thread. The main one is never resumed, and has neither a body nor a handle that scripts see. */
export class Coroutine {
  readonly handle: Userdata = Object.assign(new NewUserdata(undefined), { Δcoroutine: this });
  status: 'suspended' | 'running' | 'normal' | 'dead' = 'suspended';
  steps: Steps | undefined = undefined;
  /** How many native functions that are calling Lua stand between the running code and the last resume. */
  barriers = 0;
  /** How many calls from JavaScript were in progress when it was last resumed, that one included. */
  nestedAtResume = 0;
  /** The depth of the innermost loop that is making tail calls. */
  trampoline = 0;
  /** Whether its deep calls are being run by a loop. */
  driven = false;
  /** The depth that it had reached when it last stopped. */
  top = COROUTINE_BASE;
  // Its frames, while another coroutine has the stack's region.
  private readonly sites = [0];
  private readonly callees: (Closure | Value)[] = [undefined];

  constructor(readonly body: Fn | undefined) {}

  // A function is often the one that is there already, and to store it costs more than to look.
  saveFrames({ sites, callees }: CallStack): void {
    const { sites: ownSites, callees: ownCallees } = this;
    const count = this.top - COROUTINE_BASE;
    while (ownSites.length <= count) {
      ownSites.push(0);
      ownCallees.push(undefined);
    }
    for (let i = 1; i <= count; i++) {
      ownSites[i] = sites[COROUTINE_BASE + i];
      if (ownCallees[i] !== callees[COROUTINE_BASE + i]) ownCallees[i] = callees[COROUTINE_BASE + i];
    }
    for (let i = count + 1; i < ownCallees.length && ownCallees[i] !== undefined; i++) ownCallees[i] = undefined;
  }

  restoreFrames({ sites, callees }: CallStack): void {
    const { sites: ownSites, callees: ownCallees } = this;
    for (let i = this.top - COROUTINE_BASE; i > 0; i--) {
      sites[COROUTINE_BASE + i] = ownSites[i];
      if (callees[COROUTINE_BASE + i] !== ownCallees[i]) callees[COROUTINE_BASE + i] = ownCallees[i];
    }
  }

  /** @param inPlace Whether its frames are in the stack, rather than saved. */
  frames(stack: CallStack, inPlace: boolean): Frames {
    if (!inPlace) return { sites: this.sites, callees: this.callees, base: 0, top: this.top - COROUTINE_BASE };
    return { sites: stack.sites, callees: stack.callees, base: this.body ? COROUTINE_BASE : MAIN_BASE, top: this.top };
  }
}
