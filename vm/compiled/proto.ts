import type { FunctionNode } from '../syntax/tree.ts';
import type { Chunk } from './chunk.ts';
import { type Bind, PLAIN } from './codegen/forms.ts';
import { DIRECT, GENERATOR, type GeneratorCode, REPLAY, type Snapshot } from './codegen/resumable-forms.ts';
import { interpret } from './interpreter/statements.ts';
import { REGION, TOP } from './runtime/stack.ts';
import { isReplaced } from './runtime/threads.ts';
import {
  type Cell,
  type Closure,
  type Fn,
  PENDING,
  type Results,
  type Resumable,
  type Steps,
  type Table,
  type Value,
} from './runtime/values.ts';

/** How many calls of a function are interpreted before it is compiled. To compile it takes longer than all of them. */
const INTERPRETED_CALLS = 25;
/**
 * A function with a loop and less source than this is compiled for its first call. That costs little, and a loop that
 * is compiled while it runs must be compiled and optimised again with its function.
 */
const SMALL_SOURCE = 1500;
/** An interpreted call takes much of JavaScript's stack, so a deeper one is compiled. */
const MAX_INTERPRETED_DEPTH = 50;

/** What the closures of one function share: its code in each form, compiled when that is needed. */
export class Proto {
  readonly index: number;
  readonly line: number;
  readonly lastLine: number;
  /** The plain form. */
  bind: Bind | undefined = undefined;
  /** What a call that can yield runs: the direct form, or the generator form once a call has had to wait. */
  resumable: Resumable | undefined = undefined;
  generator: GeneratorCode | undefined = undefined;
  /** Set by a reload. It gives the function that runs in place of a closure that has no `next`. */
  successor: ((closure: Closure) => Fn) | undefined = undefined;
  private calls = 0;
  /** Whether a call of it has had to wait, or `undefined` before the first that could. */
  private waits: boolean | undefined = undefined;
  private replay: ((snapshot: Snapshot) => Steps) | undefined = undefined;
  /** Kept from its second call until it is compiled. Most functions that run at all run once. */
  private tree: FunctionNode | undefined = undefined;

  /** @param outline Its syntax, without the body. */
  constructor(
    readonly chunk: Chunk,
    readonly outline: FunctionNode,
  ) {
    this.index = outline.index;
    this.line = outline.line;
    this.lastLine = outline.lastLine;
    const isSmallLoop = outline.hasLoops && outline.index > 0 && outline.end - outline.start < SMALL_SOURCE;
    if (chunk.mode !== 'tiered' || outline.hasLabels || isSmallLoop) this.markHot();
  }

  /** A new closure, as scripts know it. */
  instantiate(env: Table, upvalues: readonly Cell[]): Fn {
    const closure = this.chunk.support.constructors.closure(this, env, upvalues);
    return (closure.fn = this.functionOf(closure));
  }

  /** A closure that is made before there is code for it gets a stub, which stays its function. */
  functionOf(closure: Closure): Fn {
    if (this.bind) return this.bind(closure);
    // Not an arrow, so that it has the shape of a compiled function.
    const stub: Fn = function (...args) {
      return stub.Δcode ? stub.Δcode(...args) : closure.proto.callStub(stub, args);
    };
    stub.Δlua = closure;
    return stub;
  }

  /** A call that can yield, while `resumable` is not there. */
  callCold(callee: Fn, args: readonly Value[]): Results {
    const { chunk, outline } = this;
    // The direct form is of no use to what runs once, and the tools that show locals need them to stay in one place.
    if (this.index === 0 || outline.hasLabels || chunk.mode === 'mapped' || chunk.instrument) this.waits = true;
    // To interpret one call shows which form to compile.
    if (this.waits === undefined && chunk.mode === 'tiered') this.calls = Math.min(this.calls, INTERPRETED_CALLS - 1);
    this.waits ??= false;
    const tree = this.treeToInterpret();
    if (tree === undefined) {
      const code = this.waits ? this.compileGenerator().call : chunk.compile(DIRECT, [this.takeTree()])[0];
      return (this.resumable = code)(callee, ...args);
    }
    const results = chunk.support.threads.start(interpret(callee.Δlua as Closure, tree, args, true));
    this.waits ||= results === PENDING;
    return results;
  }

  /** A call as a generator that has not begun. */
  stepsOf(callee: Fn, args: readonly Value[]): Steps {
    const tree = this.generator ? undefined : this.treeToInterpret();
    return tree ? interpret(callee.Δlua as Closure, tree, args, true) : this.compileGenerator().steps(callee, ...args);
  }

  /** Takes over a call in the direct form whose callee has given `PENDING`. */
  suspend(snapshot: Snapshot): Results {
    const { chunk } = this;
    if (this.replay === undefined) {
      [this.waits, this.resumable] = [true, undefined];
      [this.replay] = chunk.compile(REPLAY, [this.takeTree()]);
    }
    return chunk.support.threads.start(this.replay(snapshot));
  }

  compilePlain(): Bind {
    return (this.bind = this.chunk.compile(PLAIN, [this.takeTree()])[0]);
  }

  compileGenerator(): GeneratorCode {
    if (this.generator) return this.generator;
    const { chunk } = this;
    // A source map holds the whole source, so a chunk that has one gets few scripts.
    const together = chunk.mode === 'mapped' && this.index > 0;
    const protos = together ? chunk.outline.slice(1).map(({ index }) => chunk.proto(index)) : [this];
    const trees = protos.map((proto) => proto.takeTree());
    const codes = chunk.compile(GENERATOR, trees);
    protos.forEach((proto, i) => (proto.generator = codes[i]));
    return codes[protos.indexOf(this)];
  }

  /** Must be called when a closure of it is replaced, or is given another environment or upvalue. */
  changed(): void {
    this.chunk.support.caches.changed(this);
  }

  /** Has its next call compiled. */
  markHot(): void {
    this.calls = INTERPRETED_CALLS;
  }

  /** A plain call of a stub that has no code. */
  callStub(stub: Fn, args: readonly Value[]): Results {
    const closure = stub.Δlua as Closure;
    if (isReplaced(closure)) return this.chunk.support.threads.forward(closure)(...args);
    const tree = this.bind ? undefined : this.treeToInterpret();
    if (tree) return interpret(closure, tree, args, false).next().value;
    return (stub.Δcode = (this.bind ?? this.compilePlain())(closure))(...args);
  }

  /** Counts a call, and gives `undefined` if it should be compiled. */
  private treeToInterpret(): FunctionNode | undefined {
    const { chunk } = this;
    if (this.calls >= INTERPRETED_CALLS) return undefined;
    if ((chunk.support.S[TOP] & (REGION - 1)) > MAX_INTERPRETED_DEPTH) return undefined;
    const tree = this.takeTree();
    if (++this.calls > 1) this.tree = tree;
    return tree;
  }

  private takeTree(): FunctionNode {
    const tree = this.tree ?? this.chunk.parse(this.index);
    this.tree = undefined;
    return tree;
  }
}
