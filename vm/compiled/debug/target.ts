import type { DebugListener, DebugStack, DebugTarget } from '../../debug.ts';
import { intercept } from '../../profile.ts';
import type { ByteString, LuaFunction, Vm } from '../../vm.ts';
import { isCompiled } from '../create.ts';
import type { Coroutine } from '../runtime/coroutine.ts';
import { closureOf, type CompiledState, outer } from '../state.ts';
import type { CompiledFrame, FrameOwner } from './frame.ts';
import { ChunkInstrument } from './instrument.ts';

/** Tells a listener of every chunk that is loaded from now on. Gives `undefined` for a state of another runtime. */
export function debugCompiled(vm: Vm, listener: DebugListener): DebugTarget | undefined {
  return isCompiled(vm) ? new CompiledTarget(vm, listener) : undefined;
}

class CompiledTarget implements FrameOwner {
  private readonly frames = new WeakMap<Coroutine, (CompiledFrame | undefined)[]>();
  /** The threads that are waiting in a resume, the main one first. */
  private readonly resumers: Coroutine[] = [];
  /** The depth of the innermost call whose error the engine reports, so that no `pcall` below it sees that. */
  private reportingDepth = 0;

  constructor(
    readonly vm: CompiledState,
    readonly listener: DebugListener,
  ) {
    const { calls } = vm;
    const { threads, stack } = calls;
    const pcall = vm.rawGet(vm.globals, 'pcall');
    vm.instrument = (chunk) => new ChunkInstrument(this, chunk);
    intercept(calls, 'resume', (resume) => (coroutine, args) => {
      this.resumers.push(threads.current);
      try {
        return this.reportingFrom(0, () => resume(coroutine, args));
      } finally {
        this.resumers.pop();
      }
    });
    intercept(
      vm,
      'callWithHandler',
      (call) => (callee, args, handler) =>
        this.reportingFrom(handler ? stack.top : this.reportingDepth, () => call(callee, args, handler)),
    );
    // Whatever catches an error asks for its value. The stack and the locals are then still as it left them.
    const xpcall = vm.rawGet(vm.globals, 'xpcall');
    intercept(calls.errors, 'valueOf', (valueOf) => (thrown) => {
      const value = valueOf(thrown);
      // The top one raised it, even if that is `pcall` itself.
      const callers: unknown[] = stack.callees.slice(Math.max(this.reportingDepth, stack.base) + 1, stack.top);
      const isCaught = callers.lastIndexOf(pcall) > callers.lastIndexOf(xpcall);
      listener.error({ target: this, value: outer(value), stack: () => this.stack(), isCaught });
      return value;
    });
    vm.collector.events.on('prepare', () => {
      const frames = this.framesIn(threads.main);
      frames.forEach((frame, height) => frame?.isLive || (frames[height] = undefined));
    });
  }

  framesIn(thread: Coroutine): (CompiledFrame | undefined)[] {
    let frames = this.frames.get(thread);
    if (!frames) this.frames.set(thread, (frames = []));
    return frames;
  }

  stack(): DebugStack {
    return [...this.resumers, this.vm.calls.threads.current].reverse().map((thread) =>
      this.framesIn(thread)
        .filter((frame): frame is CompiledFrame => frame?.isLive === true)
        .reverse(),
    );
  }

  definitionOf(callee: LuaFunction): ByteString | undefined {
    const proto = closureOf(callee)?.proto;
    return proto && `${proto.chunk.shortName}:${proto.line}`;
  }

  unmetered<T>(work: () => T): T {
    return work();
  }

  private reportingFrom<T>(depth: number, work: () => T): T {
    const { reportingDepth } = this;
    this.reportingDepth = depth;
    try {
      return work();
    } finally {
      this.reportingDepth = reportingDepth;
    }
  }
}
