import type { DebugFrame, DebugListener, DebugSource, DebugTarget, DebugVariable } from '../../debug.ts';
import type { Variable } from '../../syntax/tree.ts';
import type { ByteString, LuaTable, LuaValue } from '../../vm.ts';
import type { Coroutine } from '../runtime/coroutine.ts';
import { closureIn, type Frame, frameAt } from '../runtime/stack.ts';
import type { Cell, Closure, Value } from '../runtime/values.ts';
import { type CompiledState, inner, outer } from '../state.ts';
import type { Point } from './layout.ts';

/** Reads or assigns one of a call's JavaScript variables, which holds a local's value or, if it is captured, its cell. */
export type LocalAccess = (place: number, sets: boolean, value?: Value) => Value | Cell;

export interface InstrumentedFunction {
  readonly source: DebugSource;
  readonly points: readonly Point[];
  /** Where `LocalAccess` has each local. */
  readonly places: ReadonlyMap<Variable, number>;
}

export interface FrameOwner extends DebugTarget {
  readonly vm: CompiledState;
  readonly listener: DebugListener;
  /** By height in the thread's stack. Those above its top, and those at a native call, have returned. */
  framesIn(thread: Coroutine): (CompiledFrame | undefined)[];
}

function cellVariable(name: ByteString, cell: Cell): DebugVariable {
  return { name, get: () => outer(cell.v), set: (value) => void (cell.v = inner(value)) };
}

export class CompiledFrame implements DebugFrame {
  private point: Point;
  private readonly thread: Coroutine;
  private readonly siblings: (CompiledFrame | undefined)[];
  /** From 1, for a thread's first call. */
  private readonly height: number;

  constructor(
    readonly target: FrameOwner,
    private readonly code: InstrumentedFunction,
    private readonly closure: Closure,
    private readonly depth: number,
    private readonly access: LocalAccess,
    private readonly extraArguments: readonly Value[] | undefined,
  ) {
    const { threads, stack } = target.vm.calls;
    this.point = code.points[0];
    this.thread = threads.current;
    this.height = depth - stack.base;
    this.siblings = target.framesIn(this.thread);
    this.siblings[this.height] = this;
  }

  get source(): DebugSource {
    return this.code.source;
  }

  get name(): ByteString {
    const { name, index } = this.closure.proto.outline;
    return name ?? (index === 0 ? '(main chunk)' : (this.onStack?.calledAs?.name ?? '(anonymous)'));
  }

  /** A statement may span lines, and its call or its failure is on one of them. */
  get line(): number {
    return this.onStack?.site?.line || this.point.line;
  }

  get environment(): LuaTable {
    return outer(this.closure.env);
  }

  get isLive(): boolean {
    const { thread, height } = this;
    if (this.siblings[height] !== this || thread.status === 'dead') return false;
    const { base, top, callees } = this.target.vm.calls.threads.framesOf(thread);
    return base + height <= top && closureIn(callees[base + height]) !== undefined;
  }

  private get onStack(): Frame | undefined {
    const frames = this.target.vm.calls.threads.framesOf(this.thread);
    return frameAt(frames, frames.top - frames.base - this.height);
  }

  /** Generated code calls it before each statement. */
  reach(index: number): void {
    const { point: last, depth, siblings, target } = this;
    const { stack } = target.vm.calls;
    const point = (this.point = this.code.points[index]);
    // A return leaves the stack as it was, and a frame that has returned must not keep an entry in a weak table.
    stack.top = depth;
    stack.sites[depth] = 0;
    if (siblings.length > this.height + 1) siblings.length = this.height + 1;
    if (point.line !== last.line || index <= last.index) target.listener.line(this);
  }

  locals(): DebugVariable[] {
    const { access, code } = this;
    const locals: DebugVariable[] = [];
    for (let scope = this.point.scope; scope; scope = scope.outer) {
      const { name, captured } = scope.variable;
      const place = code.places.get(scope.variable) as number;
      const get = (): LuaValue => outer(access(place, false) as Value);
      // A `goto` may have passed the declaration, and then there is no cell.
      if (captured) locals.push(cellVariable(name, (access(place, false) as Cell | undefined) ?? { v: undefined }));
      else locals.push({ name, get, set: (value) => void access(place, true, inner(value)) });
    }
    return locals.reverse();
  }

  upvalues(): DebugVariable[] {
    const { closure } = this;
    return closure.proto.outline.upvalues.map(({ name }, i) => cellVariable(name, closure[`u${i}`]));
  }

  varargs(): readonly LuaValue[] | undefined {
    return this.extraArguments as readonly LuaValue[] | undefined;
  }
}
