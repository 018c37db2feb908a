import type { DebugFrame, DebugListener, DebugSource, DebugStack, DebugTarget, DebugVariable } from '../debug.ts';
import { shortSource, sourceText } from '../lib/source.ts';
import { intercept } from '../profile.ts';
import { fromBytes } from '../strings.ts';
import { linesOf } from '../syntax/lines.ts';
import { parse } from '../syntax/parser.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue, Vm } from '../vm.ts';
import { calledAs, chunkNameOf, lineOf, protoOf } from './frames.ts';
import { type CallInfo, fengari, type LClosure, OK, type Proto, type StateMeter, type Thread } from './internals.ts';
import { type TValue, YIELDED } from './internals.ts';
import { FengariState } from './state.ts';
import { argument, read, write } from './values.ts';

interface LoadedSource extends DebugSource {
  /** By the line on which a function begins, those on which its statements do. */
  statementLines?: Map<number, Set<number>>;
}

function slotVariable(name: ByteString, slot: TValue): DebugVariable {
  return { name, get: () => read(slot), set: (value) => write(slot, value) };
}

function statementLinesOf(text: ByteString): Map<number, Set<number>> {
  const lines = new Map<number, Set<number>>();
  for (const node of parse(text)) lines.set(node.line, new Set([...(lines.get(node.line) ?? []), ...linesOf(node)]));
  return lines;
}

class FengariFrame implements DebugFrame {
  readonly closure: LClosure;
  private lastLine = 0;
  private lastInstruction = 0;

  constructor(
    readonly target: FengariTarget,
    readonly source: LoadedSource,
    private readonly thread: Thread,
    private readonly info: CallInfo,
  ) {
    this.closure = info.func.value as LClosure;
  }

  get name(): ByteString {
    const { linedefined } = this.closure.p;
    if (linedefined === 0) return '(main chunk)';
    const declared = parse(this.source.text).find(({ line }) => line === linedefined)?.name;
    return declared ?? calledAs(this.thread, this.info)?.name ?? '(anonymous)';
  }

  get line(): number {
    return lineOf(this.info);
  }

  get environment(): LuaTable {
    return read(this.closure.upvals[0]) as LuaTable;
  }

  get isLive(): boolean {
    const { thread, info } = this;
    const isOnStack = thread.ci.depth >= info.depth && protoOf(info) !== undefined;
    return (
      isOnStack && (thread.status === OK || thread.status === YIELDED) && this.target.frameOf(thread, info) === this
    );
  }

  /** Notes the instruction that is next, and gives whether it begins a line or another turn of a loop. */
  advance(): boolean {
    const { line, info, source } = this;
    // After a jump back, the line is new even if it is the same.
    if (info.l_savedpc <= this.lastInstruction) this.lastLine = 0;
    this.lastInstruction = info.l_savedpc;
    source.statementLines ??= statementLinesOf(source.text);
    if (line === this.lastLine || !source.statementLines.get(this.closure.p.linedefined)?.has(line)) return false;
    this.lastLine = line;
    return true;
  }

  locals(): DebugVariable[] {
    const { info, thread, closure } = this;
    const locals: DebugVariable[] = [];
    for (let i = 0, name; (name = fengari.luaF_getlocalname(closure.p, i + 1, info.l_savedpc - 1)); i++) {
      locals.push(slotVariable(fromBytes(name), thread.stack[info.l_base + i]));
    }
    // These hold the state of a `for`.
    return locals.filter(({ name }) => !name.startsWith('('));
  }

  upvalues(): DebugVariable[] {
    const { p, upvals } = this.closure;
    return upvals.map((slot, i) => slotVariable(fengari.luaS_hashlongstr(p.upvalues[i].name), slot)).slice(1);
  }

  varargs(): LuaValue[] | undefined {
    const { funcOff, l_base: base } = this.info;
    const { is_vararg: isVararg, numparams } = this.closure.p;
    return isVararg ? this.thread.stack.slice(funcOff + 1 + numparams, base).map((slot) => read(slot)) : undefined;
  }
}

/**
 * Tells a listener of the chunks that a fengari state loads from now on: of their errors that no `pcall` catches, and
 * of their lines if the state has a meter.
 */
export class FengariTarget implements DebugTarget {
  private readonly sources = new WeakMap<Proto, LoadedSource>();
  /** fengari uses a record again for a later call. */
  private readonly frames = new WeakMap<CallInfo, FengariFrame>();
  /** The threads that are waiting in a resume, the main one first. */
  private readonly resumers: Thread[] = [];
  readonly vm: FengariState;

  /** @param vm One that `createFengariVm` made, or a sandbox's. */
  constructor(vm: Vm, listener: DebugListener) {
    if (!(vm instanceof FengariState)) throw new Error('the state is not fengari’s');
    this.vm = vm;
    intercept(vm, 'load', (load) => (text, name) => {
      const main = load(text, name);
      this.register((main as unknown as LClosure).p, { name, text: sourceText(text, name) });
      return main;
    });
    intercept(vm, 'tryResume', (resume) => (thread, args) => {
      this.resumers.push(vm.thread);
      const outcome = resume(thread, args);
      this.resumers.pop();
      // A coroutine that has failed keeps its stack.
      if (outcome.status > YIELDED) raised(outcome.values[0], [this.framesIn(thread), ...this.stack()]);
      return outcome;
    });
    const raised = (value: LuaValue, stack: DebugStack): void =>
      listener.error({ target: this, value, stack: () => stack, isCaught: false });
    intercept(vm as unknown as { describeStack(L: Thread): string }, 'describeStack', (describe) => (L) => {
      const description = describe(L);
      raised(argument(L, 1), this.stack());
      return description;
    });
    const { meter } = vm.main.l_G;
    if (meter) this.followLines(meter, listener);
  }

  frameOf(thread: Thread, info: CallInfo): FengariFrame | undefined {
    const proto = protoOf(info);
    const source = proto && this.sources.get(proto);
    let frame = this.frames.get(info);
    // A tail call takes over its caller's record.
    if (source && frame?.closure !== info.func.value)
      this.frames.set(info, (frame = new FengariFrame(this, source, thread, info)));
    return source && frame;
  }

  stack(): DebugStack {
    return [...this.resumers, this.vm.thread].reverse().map((thread) => this.framesIn(thread));
  }

  definitionOf(callee: LuaFunction): ByteString | undefined {
    const proto = callee instanceof fengari.LClosure ? callee.p : undefined;
    return proto && `${shortSource(chunkNameOf(proto))}:${proto.linedefined}`;
  }

  unmetered<T>(work: () => T): T {
    return work();
  }

  private framesIn(thread: Thread): FengariFrame[] {
    const frames: FengariFrame[] = [];
    for (let info: CallInfo | null = thread.ci; info; info = info.previous) {
      const frame = this.frameOf(thread, info);
      if (frame) frames.push(frame);
    }
    return frames;
  }

  private register(proto: Proto, source: LoadedSource): void {
    this.sources.set(proto, source);
    for (const inner of proto.p) this.register(inner, source);
  }

  private followLines(meter: StateMeter, listener: DebugListener): void {
    intercept(meter, 'enter', (enter) => (depth) => {
      const { next } = this.vm.thread.ci;
      if (next) this.frames.delete(next);
      enter(depth);
    });
    intercept(meter, 'step', (step) => (L, instruction) => {
      const frame = this.frameOf(L, L.ci);
      if (frame?.advance()) listener.line(frame);
      step(L, instruction);
    });
  }
}
