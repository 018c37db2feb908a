import type { Expression, FunctionNode, Variable } from '../../syntax/tree.ts';
import { nameOf } from '../operands.ts';
import { type Name, OPEN_COUNT, type Site, TOP } from '../runtime/stack.ts';
import type { Support } from '../runtime/support.ts';
import {
  type Cell,
  type Closure,
  ConstantCell,
  type Fn,
  NONE,
  PENDING,
  type Results,
  type Value,
} from '../runtime/values.ts';

/** Work that may yield on its way to a `T`. */
export type Task<T> = Generator<Results, T, Results>;

/** A list of values that have been worked out. */
export interface Values {
  readonly fixed: Value[];
  /** The results of a last call or `...`. */
  readonly open: readonly Value[] | undefined;
}

export const listOf = ({ fixed, open }: Values): Value[] => (open ? fixed.concat(open) : fixed);

function* receive(into: Results[]): Task<Results> {
  into.push(yield PENDING);
  return NONE;
}

/** One interpreted call: its locals, and its place on the stack, which it keeps just as compiled code does. */
export class Activation {
  /** By slot, each local's value, or if it is captured its cell. */
  readonly locals: (Value | Cell)[] = [];
  readonly varargs: readonly Value[];
  readonly support: Support;
  readonly depth: number;
  /** How many loops it is in. */
  loops = 0;
  /** It has one site in its chunk, which it rewrites at each operation. */
  private readonly sites: Site[];
  private readonly siteIndex: number;

  constructor(
    readonly closure: Closure,
    readonly node: FunctionNode,
    args: readonly Value[],
    readonly resumable: boolean,
    { support, sites }: { support: Support; sites: Site[] } = closure.proto.chunk,
  ) {
    this.support = support;
    this.depth = support.S[TOP];
    this.sites = sites;
    this.siteIndex = sites.push(sites[0]) - 1;
    this.varargs = node.isVararg ? args.slice(node.parameters.length) : NONE;
    node.parameters.forEach((variable, i) => this.declare(variable, args[i]));
  }

  /** Whether it is running code that most likely runs only once. */
  get isCold(): boolean {
    return this.node.index === 0 && this.loops === 0;
  }

  declare(variable: Variable, value: Value): void {
    const { slot, captured, reassigned } = variable;
    this.locals[slot] = captured ? this.made(reassigned ? { v: value } : new ConstantCell(value)) : value;
  }

  /** Of a captured variable. */
  cellOf(variable: Variable): Cell {
    if (variable.owner === this.node.index) return this.locals[variable.slot] as Cell;
    return this.closure[`u${this.node.upvalues.indexOf(variable)}`];
  }

  read(variable: Variable): Value {
    return variable.captured ? this.cellOf(variable).v : (this.locals[variable.slot] as Value);
  }

  write(variable: Variable, value: Value): void {
    if (variable.owner !== this.node.index) this.support.ops.watcher?.assigning(this.cellOf(variable), variable.name);
    if (variable.captured) this.cellOf(variable).v = value;
    else this.locals[variable.slot] = value;
  }

  /** Tells the watcher of something new. */
  made<T extends object>(value: T): T {
    this.support.ops.watcher?.made(value);
    return value;
  }

  /** The site of an operation that is about to run. */
  at(line: number, first?: Expression, second?: Expression): number {
    return this.reach({ line, names: [nameOf(first, this.node), nameOf(second, this.node)] });
  }

  /** @param isTail Whether a Lua callee takes over this call's frame. */
  *call(callee: Value, args: Values, name: Name | undefined, line: number, isTail = false): Task<Results> {
    if (!this.resumable) return this.callPlainly(callee, args, name, line, isTail);
    const results = this.support.threads.call(this.enter(callee, args, name, line, isTail), listOf(args));
    if (results !== PENDING) return results;
    // Each `yield*` on the way here would keep the results alive, so they come another way.
    const received: Results[] = [];
    yield this.support.threads.start(receive(received));
    return received[0];
  }

  callPlainly(callee: Value, args: Values, name: Name | undefined, line: number, isTail: boolean): Results {
    const { support } = this;
    const entered = this.enter(callee, args, name, line, isTail);
    return args.open ? support.callSpreading(entered, args.open, ...args.fixed) : support.call(entered, ...args.fixed);
  }

  /** Puts a call on the stack, and gives what to call. */
  private enter(callee: Value, { fixed, open }: Values, name: Name | undefined, line: number, isTail: boolean): Value {
    const { support, depth } = this;
    const { S, F } = support;
    const site = this.reach({ line, names: [name], args: fixed.length, open: open !== undefined });
    S[OPEN_COUNT] = open?.length ?? 0;
    if (isTail) {
      const closure = (callee as Fn | undefined)?.Δlua;
      return closure ? support.replace(callee as Fn, closure, depth) : support.enterLast(callee, depth, site);
    }
    S[depth] = site;
    return (F[(S[TOP] = depth + 1)] = callee);
  }

  private reach(site: Site): number {
    this.sites[this.siteIndex] = site;
    return this.resumable ? -this.siteIndex : this.siteIndex;
  }
}
