import type { FunctionNode } from '../syntax/tree.ts';
import type { Chunk } from './chunk.ts';
import { type Bind, PLAIN, RESUMABLE } from './codegen/forms.ts';
import { interpret } from './interpreter/statements.ts';
import { REGION, TOP } from './runtime/stack.ts';
import { isReplaced } from './runtime/threads.ts';
import type { Cell, Closure, Fn, Results, Resumable, Table, Value } from './runtime/values.ts';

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
  resumable: Resumable | undefined = undefined;
  /** Set by a reload. It gives the function that runs in place of a closure that has no `next`. */
  successor: ((closure: Closure) => Fn) | undefined = undefined;
  private calls = 0;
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

  /** The form for one call that can yield, while `resumable` is not there. */
  coldResumable(): Resumable {
    const tree = this.treeToInterpret();
    if (tree === undefined) return this.compileResumable();
    return (callee: Fn, ...args) => {
      const closure = callee.Δlua as Closure;
      return interpret(
        isReplaced(closure) ? (this.chunk.support.forward(closure).Δlua as Closure) : closure,
        tree,
        args,
        true,
      );
    };
  }

  compilePlain(): Bind {
    return (this.bind = this.chunk.compile(PLAIN, [this.takeTree()])[0]);
  }

  compileResumable(): Resumable {
    const { chunk } = this;
    // A source map holds the whole source, so a chunk that has one gets few scripts.
    const together = chunk.mode === 'mapped' && this.index > 0;
    const protos = together ? chunk.outline.slice(1).map(({ index }) => chunk.proto(index)) : [this];
    const trees = protos.map((proto) => proto.takeTree());
    chunk.compile(RESUMABLE, trees).forEach((resumable, i) => (protos[i].resumable = resumable));
    return this.resumable as Resumable;
  }

  /** Has its next call compiled. */
  markHot(): void {
    this.calls = INTERPRETED_CALLS;
  }

  /** A plain call of a stub that has no code. */
  callStub(stub: Fn, args: readonly Value[]): Results {
    const closure = stub.Δlua as Closure;
    if (isReplaced(closure)) return this.chunk.support.forward(closure)(...args);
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
