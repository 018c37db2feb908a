import { type Cost, intercept, type Tally } from '../profile.ts';
import type { Vm } from '../vm.ts';
import { chunkNameOf, protoOf } from './frames.ts';
import { type CallInfo, fengari, type Proto, type Thread } from './internals.ts';
import type { FengariState } from './state.ts';

const [RETURN, TAIL_CALL] = [1, 4];
const CALLS_AND_RETURNS = 3;

type Hook = Parameters<typeof fengari.lua_sethook>[1];

const locate = (proto: Proto) => [chunkNameOf(proto), proto.linedefined] as const;

/**
 * Tells `tally` of each call and return, until the function returned is called. Meanwhile a script's own hook rests.
 * @param vm One that `createFengariVm` made, and that is not running.
 */
export function profileFengari(vm: Vm, tally: Tally): () => void {
  const state = vm as FengariState;
  /** The tally's depth below the running thread. */
  let base = 0;

  function costOf(frame: CallInfo): Cost | undefined {
    const proto = protoOf(frame);
    return proto && tally.costOf(proto, locate);
  }

  const hook: Hook = ({ ci: frame }, { event }) => {
    // A tail call is announced before it takes its caller's place.
    const below = base + frame.depth - (event === TAIL_CALL ? 2 : 1);
    if (event === RETURN) return tally.leave(below);
    const cost = costOf(frame);
    if (cost) cost.calls++;
    tally.enter(below, cost);
  };

  /** A thread has the hook only while it runs, since no list of them exists to take it from. */
  function watching<T>(thread: Thread, run: () => T): T {
    const { hookmask, basehookcount } = thread;
    const own = (thread as Thread & { hook: Hook }).hook;
    const [depth, outerBase] = [tally.depth, base];
    fengari.lua_sethook(thread, hook, CALLS_AND_RETURNS, 0);
    try {
      return run();
    } finally {
      // An error or a yield leaves frames with no word of their return.
      tally.leave(depth);
      base = outerBase;
      fengari.lua_sethook(thread, own, hookmask, basehookcount);
    }
  }

  function watched<A extends unknown[], T>(call: (...args: A) => T): (...args: A) => T {
    // A reload's journal has the thread's hook mask.
    return (...args) => (state.main.l_G.meter ? call(...args) : watching(state.thread, () => call(...args)));
  }

  const undo = [
    intercept(state, 'call', watched),
    intercept(state, 'callWithHandler', watched),
    intercept(state, 'tryResume', (resume) => (thread, args) => {
      if (state.main.l_G.meter || state.statusOf(thread) !== 'suspended') return resume(thread, args);
      return watching(thread, () => {
        const frames: CallInfo[] = [];
        for (let frame = thread.ci; frame.previous; frame = frame.previous) frames.push(frame);
        base = tally.depth;
        for (const frame of frames.reverse()) tally.enter(tally.depth, costOf(frame));
        return resume(thread, args);
      });
    }),
    // A new thread would inherit the hook.
    intercept(state, 'newThread', (make) => (body) => {
      const thread = make(body);
      if ((thread as unknown as { hook: Hook }).hook === hook && !state.main.l_G.meter) {
        fengari.lua_sethook(thread as unknown as Thread, null, 0, 0);
      }
      return thread;
    }),
  ];
  return () => undo.forEach((each) => each());
}
