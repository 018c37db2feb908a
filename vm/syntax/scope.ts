import type { ByteString } from '../vm.ts';
import type { Lexer } from './lexer.ts';
import type { FunctionNode, Label, StatementOf, Variable } from './tree.ts';

const MAX_LOCALS = 200;
/** One of them is the environment. */
const MAX_UPVALUES = 255;

/** A `goto` whose label has not been seen yet, or a `break` that no loop will end. */
interface Jump {
  readonly name: ByteString;
  readonly line: number;
  readonly statement: StatementOf<'goto'> | undefined;
  /** How many locals were in scope at the `goto`, or at the start of the block that it has since left. */
  locals: number;
}

/** How many locals, labels and jumps the function had when the block began. */
interface BlockScope {
  readonly outer: BlockScope | undefined;
  readonly locals: number;
  readonly labels: number;
  readonly jumps: number;
  readonly inLoop: boolean;
}

/** The names in scope at one point of one function. */
export class Scope {
  private readonly locals: Variable[] = [];
  /** For each local, what its name meant before. */
  private readonly hidden: (Variable | undefined)[] = [];
  private readonly labels: Label[] = [];
  private readonly jumps: Jump[] = [];
  private block: BlockScope = { outer: undefined, locals: 0, labels: 0, jumps: 0, inLoop: false };

  /** @param bindings What each name means now. All the scopes of a source share it. */
  constructor(
    readonly owner: FunctionNode,
    readonly outer: Scope | undefined,
    private readonly bindings: Map<ByteString, Variable | undefined>,
    private readonly lexer: Lexer,
  ) {}

  get localCount(): number {
    return this.locals.length;
  }

  /** Throws the error of a function that is past one of Lua's limits. */
  exceed(limit: number, what: string): never {
    const { line } = this.owner;
    return this.lexer.raise(
      `${line === 0 ? 'main function' : `function at line ${line}`} has more than ${limit} ${what}`,
    );
  }

  /** Checks that there is room for this many more locals. */
  reserve(count: number): void {
    if (this.locals.length + count > MAX_LOCALS) this.exceed(MAX_LOCALS, 'local variables');
  }

  declare(name: ByteString): Variable {
    this.reserve(1);
    const owner = this.owner.index;
    const hidden = this.bindings.get(name);
    const shadows = hidden?.owner === owner ? hidden.shadows + 1 : 0;
    const variable = { name, owner, slot: this.locals.length, shadows, captured: false, reassigned: false };
    this.locals.push(variable);
    this.hidden.push(hidden);
    this.bindings.set(name, variable);
    return variable;
  }

  /** `undefined` for a global. */
  resolve(name: ByteString): Variable | undefined {
    const variable = this.bindings.get(name);
    if (variable !== undefined) this.capture(variable);
    return variable;
  }

  assign(variable: Variable): void {
    variable.reassigned = true;
    if (variable.owner === this.owner.index || this.owner.assigns.includes(variable)) return;
    this.owner.assigns.push(variable);
    this.outer?.assign(variable);
  }

  open(isLoop: boolean): void {
    const { block: outer, locals, labels, jumps } = this;
    if (isLoop) this.owner.hasLoops = true;
    const inLoop = isLoop || outer.inLoop;
    this.block = { outer, locals: locals.length, labels: labels.length, jumps: jumps.length, inLoop };
  }

  /** Ends the innermost block, which at last is the function's own. */
  close(): void {
    const { outer, locals, labels, jumps } = this.block;
    while (this.locals.length > locals) this.bindings.set((this.locals.pop() as Variable).name, this.hidden.pop());
    while (this.labels.length > labels) this.labels.pop();
    if (outer) this.block = outer;
    if (this.jumps.length === jumps) return;
    const { name, line, statement } = this.jumps[0];
    if (outer) for (const jump of this.jumps.splice(jumps)) this.follow(jump);
    else if (statement) this.lexer.raise(`no visible label '${name}' for <goto> at line ${line}`);
    else this.lexer.raise(`<break> at line ${line} not inside a loop`);
  }

  addGoto(statement: StatementOf<'goto'>): void {
    this.follow({ name: statement.label.name, line: statement.line, statement, locals: 0 });
  }

  addBreak(line: number): void {
    if (!this.block.inLoop) this.follow({ name: 'break', line, statement: undefined, locals: 0 });
  }

  addLabel(label: Label): void {
    const earlier = this.labelInBlock(label.name);
    if (earlier) this.lexer.raise(`label '${label.name}' already defined on line ${earlier.line}`);
    this.labels.push(label);
    this.owner.hasLabels = true;
  }

  /**
   * Points the jumps that have waited for a label at it.
   * @param endsBlock Whether no statement follows, so that the block's locals are out of scope already.
   */
  resolveJumps(label: Label, endsBlock: boolean): void {
    for (const jump of this.jumps.splice(this.block.jumps)) {
      const { name, line, statement, locals } = jump;
      if (!statement || name !== label.name) this.jumps.push(jump);
      else if (endsBlock || locals >= this.locals.length) statement.label = label;
      else
        this.lexer.raise(`<goto ${name}> at line ${line} jumps into the scope of local '${this.locals[locals].name}'`);
    }
  }

  private capture(variable: Variable): void {
    const { upvalues } = this.owner;
    if (variable.owner === this.owner.index || upvalues.includes(variable)) return;
    this.outer?.capture(variable);
    variable.captured = true;
    if (upvalues.push(variable) >= MAX_UPVALUES) this.exceed(MAX_UPVALUES, 'upvalues');
  }

  private labelInBlock(name: ByteString): Label | undefined {
    return this.labels.findLast((label, i) => i >= this.block.labels && label.name === name);
  }

  /** Points a jump at the label of its name that this block has had, or leaves it to wait for one. */
  private follow(jump: Jump): void {
    const earlier = this.labelInBlock(jump.name);
    jump.locals = this.locals.length;
    if (earlier && jump.statement) (jump.statement.label = earlier).isLoop = true;
    else this.jumps.push(jump);
  }
}
