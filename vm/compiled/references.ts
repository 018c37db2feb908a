import type { Calls } from './calls.ts';
import { frameAt, type Frames } from './runtime/stack.ts';
import { latest } from './runtime/threads.ts';
import type { Userdata, Value } from './runtime/values.ts';

function forEachCallee(frames: Frames, visit: (value: Value) => void): void {
  for (let level = 0; level < frames.top - frames.base; level++) visit(frameAt(frames, level)?.callee);
}

/**
 * Visits what a function or a thread holds or, given nil, the calls in progress. A local that no function has captured
 * is a JavaScript variable, and does not show.
 */
export function forEachHeld({ threads }: Calls, holder: Value, visit: (value: Value) => void): void {
  if (holder === undefined) {
    for (const thread of [threads.main, threads.current]) forEachCallee(threads.framesOf(thread), visit);
  } else if (typeof holder === 'function') {
    visit(holder.Δfirst ?? holder.Δthread);
    if (!holder.Δlua) return;
    const closure = latest(holder.Δlua);
    visit(closure.env);
    closure.proto.outline.upvalues.forEach((_, i) => visit(closure[`u${i}`].v));
  } else {
    const coroutine = (holder as Userdata).Δcoroutine;
    visit(coroutine?.body);
    if (coroutine) forEachCallee(threads.framesOf(coroutine), visit);
  }
}
