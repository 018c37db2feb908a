import { type Cost, intercept, type Tally } from '../profile.ts';
import type { Vm } from '../vm.ts';
import { isCompiled } from './create.ts';
import type { Proto } from './proto.ts';
import { closureIn, COROUTINE_BASE, MAIN_BASE } from './runtime/stack.ts';
import { latest } from './runtime/threads.ts';
import type { Closure, Steps } from './runtime/values.ts';

const locate = ({ chunk, line }: Proto) => [chunk.name, line] as const;

/**
 * Tells `tally` of each call and return, until the function returned is called. Meanwhile all code runs in the generator
 * form, which the runtime starts for each callee; the plain form is left with nothing to check.
 * @param vm One that `createCompiledVm` made, and that is not running.
 */
export function profileCompiled(vm: Vm, tally: Tally): () => void {
  if (!isCompiled(vm)) throw new TypeError('the state is not one of the compiled runtime');
  const { calls } = vm;
  const { stack, threads, operations } = calls;
  /** Turns a depth of the running thread into the tally's. */
  let offset = -MAIN_BASE;
  const costOf = (closure: Closure): Cost => tally.costOf(latest(closure).proto, locate);

  function* counted(closure: Closure, steps: Steps): Steps {
    const [below, cost] = [stack.top - 1, costOf(closure)];
    cost.calls++;
    tally.enter(offset + below, cost);
    try {
      return yield* steps;
    } finally {
      tally.leave(offset + below);
    }
  }

  operations.profiled = true;
  const undo = [
    () => (operations.profiled = false),
    intercept(threads, 'stepsOf', (stepsOf) => (callee, args) => {
      const closure = callee.Δlua as Closure;
      const { proto } = closure;
      if (proto.generator === undefined) {
        // Compiling that form is no cost of the game's.
        tally.leave(tally.depth);
        proto.compileGenerator();
        tally.skip();
      }
      return counted(closure, stepsOf(callee, args));
    }),
    intercept(operations, 'run', () => (callee, args) => threads.runToEnd(callee, args)),
    intercept(calls, 'resume', (resume) => (coroutine, args) => {
      if (coroutine.status !== 'suspended') return resume(coroutine, args);
      const [depth, outerOffset] = [tally.depth, offset];
      const { callees, base, top } = threads.framesOf(coroutine);
      for (let at = base + 1; at <= top; at++) {
        const closure = closureIn(callees[at]);
        tally.enter(tally.depth, closure && costOf(closure));
      }
      offset = depth - COROUTINE_BASE;
      try {
        return resume(coroutine, args);
      } finally {
        tally.leave(depth);
        offset = outerOffset;
      }
    }),
  ];
  return () => undo.forEach((each) => each());
}
