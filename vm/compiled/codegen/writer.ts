import type { Clause, Expression, FunctionNode, Statement, TableNode, Variable } from '../../syntax/tree.ts';
import { nameOf } from '../operands.ts';
import type { Name, Site } from '../runtime/stack.ts';
import { identifier, literal } from './literals.ts';

/** One line of JavaScript, and the line of Lua that it stands for. */
export interface Line {
  readonly code: string;
  readonly line: number;
}

/** A value that is ready: a constant or a variable, which can be named twice and has no effects. */
export interface Operand {
  readonly code: string;
  /** Known where it cannot be anything else. */
  readonly type?: 'nil' | 'boolean' | 'number' | 'string' | 'table' | 'function';
}

/** Well within every JavaScript engine's limit on arguments. */
const MAX_PARAMETERS = 2000;

export type Landmark = FunctionNode | Statement | Clause;

/** Adds a debugger's code to the functions of a chunk. */
export interface Instrument {
  /** Once the parameters are declared. */
  open(out: Writer): void;
  before(out: Writer, landmark: Landmark): void;
  /** After the body of a function or a loop. */
  after(out: Writer, landmark: Landmark): void;
}

/** The lists of a chunk that its code refers to by index. Each script adds to them. */
export interface Pools {
  readonly sites: Site[];
  /** Tables of constants that are built from their syntax, with no code. */
  readonly tables: TableNode[];
  readonly instrument?: Instrument;
}

/** What the functions of one script share. */
export class Script {
  private readonly shared = new Map<string, string>();

  constructor(
    readonly resumable: boolean,
    readonly pools: Pools = { sites: [], tables: [] },
  ) {}

  /** A name for a value that is worked out once, when the script is. */
  share(code: string): string {
    if (!this.shared.has(code)) this.shared.set(code, `k${this.shared.size}`);
    return this.shared.get(code) as string;
  }

  sharedCode(): string {
    return [...this.shared.keys()].join(',');
  }

  /**
   * What opens and closes a function in which these names, and the shared ones, are parameters. To the JavaScript
   * engine a parameter is a constant, and unlike a `const` needs no check that it has been set.
   */
  scope(names: readonly string[]): [open: string, close: string] {
    const shared = [...this.shared];
    // V8 reuses what it has loaded only from the last few, so the first names, which are the busiest, go there.
    const passed = [...shared.slice(0, MAX_PARAMETERS), ...names.toReversed().map((name) => [name, name])];
    const declared = shared.slice(MAX_PARAMETERS).map(([code, name]) => `const ${name}=${code};`);
    return [
      `return(function(${passed.map(([, name]) => name).join(',')}){${declared.join('')}`,
      `})(${passed.map(([code]) => code).join(',')})`,
    ];
  }
}

/**
 * The JavaScript of one function, as it is written. Each Lua operation becomes a step, an expression that leaves its
 * value in a temporary variable. `c` is the closure, `d` its depth in the stack, and `S` and `F` the stack's arrays.
 */
export class Writer {
  readonly lines: Line[] = [];
  readonly names = new Set<string>();
  /** The locals that always hold a number. */
  readonly numbers = new Set<Variable>();
  /** The function's locals that the code uses without declaring them, when it is only a part of the function. */
  readonly outside = new Set<Variable>();
  /** How many temporaries are in use. Setting it lower frees the rest. */
  temporaries = 0;
  /** Past these, no temporary has been set since they were last cleared. */
  usedTemporaries = 0;
  /** The locals declared so far that may hold an object. */
  readonly locals: string[] = [];
  loops = 0;
  line: number;
  readonly instrument: Instrument | undefined;
  readonly tellsWatcher: boolean;
  private readonly declared = new Set<Variable>();
  private steps: string[] = [];
  private labels = 0;

  constructor(
    readonly script: Script,
    readonly node: FunctionNode,
  ) {
    this.line = Math.max(1, node.line);
    this.instrument = script.pools.instrument;
    this.tellsWatcher = script.resumable;
  }

  /** Code that runs once is written to be short, not fast. */
  get isCold(): boolean {
    return this.node.index === 0 && this.loops === 0;
  }

  /** @param target The variable that takes its value. A step that may yield has no other effect after that. */
  step(code: string, target?: string): void {
    this.steps.push(target ? `${target}=${code}` : code);
  }

  /** A step that only chooses whether to take those that are nested in it. */
  branch(code: string): void {
    this.steps.push(code);
  }

  /** Every test that chooses between steps goes through this, so that a form can record it. */
  decide(code: string): string {
    return code;
  }

  /** The results of a call or an operation that may give `PENDING`. */
  awaited(call: string, _isTail = false): string {
    return this.script.resumable ? `((p=${call})===PENDING?yield p:p)` : call;
  }

  /** Calls a method of the watcher, in the form that has to. */
  tell(call: string): void {
    if (this.tellsWatcher) this.step(`ops.watcher?.${call}`);
  }

  /** Writes a statement, after the steps that lead to it. */
  emit(code = ''): void {
    const steps = this.steps.length > 0 ? `${this.steps.join(',')};` : '';
    this.steps = [];
    if (steps || code) this.lines.push({ code: steps + code, line: this.line });
  }

  /** One expression that takes the steps of `write`, and has the value that it returns. */
  nested(write: () => string): string {
    const { steps, temporaries } = this;
    this.steps = [];
    const value = write();
    const code = `(${[...this.steps, value].join(',')})`;
    this.steps = steps;
    this.temporaries = temporaries;
    return code;
  }

  temporary(): string {
    const name = `t${this.temporaries++}`;
    this.names.add(name);
    this.usedTemporaries = Math.max(this.usedTemporaries, this.temporaries);
    return name;
  }

  // JavaScript keeps what a running function's variables hold, even those that it will never read again, and that
  // would keep entries in weak tables. Optimised code drops the stores of these two methods.

  /** Clears the temporaries that are not in use. */
  clearTemporaries(): void {
    const length = this.usedTemporaries - this.temporaries;
    this.clear(Array.from({ length }, (_, i) => `t${this.temporaries + i}`));
    // Any other call sets `p` on its way.
    if (this.isCold) this.clear(['p']);
    this.usedTemporaries = this.temporaries;
  }

  /** Clears the locals from `mark` on, which have gone out of scope. */
  clearLocals(mark: number): void {
    this.clear(new Set(this.locals.slice(mark)));
  }

  private clear(names: Iterable<string>): void {
    for (const name of names) this.step(`${name}=void 0`);
  }

  /** Puts a value in a temporary, having freed those from `mark` on, which `code` may still read. */
  result(mark: number, code: string, type?: Operand['type']): Operand {
    this.temporaries = mark;
    const name = this.temporary();
    if (code !== name) this.step(code, name);
    return { code: name, type };
  }

  hold({ code, type }: Operand): Operand {
    return this.result(this.temporaries, code, type);
  }

  newLabel(): string {
    return `l${this.labels++}`;
  }

  owns(variable: Variable): boolean {
    return variable.owner === this.node.index;
  }

  /** Where a variable is kept: its value, or if it is captured its cell. */
  home(variable: Variable): string {
    if (!this.owns(variable)) return `c.u${this.node.upvalues.indexOf(variable)}`;
    if (!this.declared.has(variable)) this.outside.add(variable);
    return identifier(variable.name, variable.shadows);
  }

  /** Begins a variable's life. */
  declare(variable: Variable, value: Operand): void {
    this.declared.add(variable);
    const name = this.home(variable);
    this.names.add(name);
    if (value.type !== 'number' || variable.reassigned) this.locals.push(name);
    if (variable.captured) {
      this.step(variable.reassigned ? `{v:${value.code}}` : `new ConstantCell(${value.code})`, name);
      this.tell(`made(${name})`);
    } else {
      if (name !== value.code) this.step(`${name}=${value.code}`);
      // A debugger can assign any local.
      if (value.type === 'number' && !variable.reassigned && !this.instrument) this.numbers.add(variable);
    }
  }

  site(site: Site): number {
    const index = this.script.pools.sites.push(site) - 1;
    return this.script.resumable ? -index : index;
  }

  /** A call of the runtime's general form of an operation, which may call a metamethod or fail. */
  general(
    operation: string,
    args: readonly string[],
    line: number,
    operands: readonly (Expression | undefined)[],
  ): string {
    const site = this.site({ line, names: operands.map((operand) => this.nameOf(operand)) });
    return this.awaited(`${operation}(${args.join(',')},d,${site})`);
  }

  nameOf(expression: Expression | undefined): Name | undefined {
    return nameOf(expression, this.node);
  }
}

/**
 * Tests that each link of a chain of properties is there, and leaves the last in `p`. With `?.`, the paths would meet
 * again after each link, and the JavaScript engine would forget what it had checked.
 */
export function found(start: string, ...links: string[]): string {
  return links.map((link, i) => `(p=${i === 0 ? start : 'p'}${link})!==undefined`).join('&&');
}

export const NIL: Operand = { code: literal(undefined), type: 'nil' };

/** Whether a value counts as true. */
export function truth({ code, type }: Operand): string {
  if (type === undefined) return `(${code}!==undefined&&${code}!==false)`;
  return type === 'boolean' ? code : String(type !== 'nil');
}

/** `fast` where every operand has the type, and otherwise `general`; with the type of the result, if that is known. */
export function guarded(
  type: 'number' | 'string',
  operands: readonly Operand[],
  fast: string,
  general: () => string,
): Operand {
  const unsure = operands.filter((operand) => operand.type !== type);
  if (unsure.length === 0) return { code: fast, type };
  if (unsure.some((operand) => operand.type !== undefined)) return { code: general() };
  const checks = [...new Set(unsure.map(({ code }) => `typeof ${code}==="${type}"`))];
  return { code: `(${checks.join('&&')}?${fast}:${general()})` };
}
