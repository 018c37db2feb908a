import type { ByteString } from '../../vm.ts';
import type { FunctionNode, Label, Variable } from './tree.ts';

const MOST_LOCALS = 200;

interface Jump {
  readonly statement: { label: Label };
  /** How many locals were in scope at the `goto`, or at the start of the block that it has since left. */
  locals: number;
}

interface BlockScope {
  readonly locals: number;
  readonly isLoop: boolean;
  readonly labels: Label[];
  /** The gotos whose labels have not been seen yet. */
  jumps: Jump[];
}

/** The names in scope at one point of one function. Methods that return a boolean return whether that is legal Lua. */
export class Scope {
  private readonly locals: Variable[] = [];
  private readonly blocks: BlockScope[] = [];

  constructor(
    readonly owner: FunctionNode,
    readonly outer: Scope | undefined,
  ) {}

  get inLoop(): boolean {
    return this.blocks.some((block) => block.isLoop);
  }

  get overflows(): boolean {
    return this.locals.length > MOST_LOCALS;
  }

  declare(name: ByteString): Variable {
    const shadows = (this.own(name)?.shadows ?? -1) + 1;
    const variable = { name, shadows, owner: this.owner, captured: false, reassigned: false };
    this.locals.push(variable);
    return variable;
  }

  /** `undefined` for a global. */
  resolve(name: ByteString): Variable | undefined {
    const variable = this.own(name) ?? this.outer?.resolve(name);
    if (variable && variable.owner !== this.owner && !this.owner.upvalues.includes(variable)) {
      variable.captured = true;
      this.owner.upvalues.push(variable);
    }
    return variable;
  }

  assign(variable: Variable): void {
    variable.reassigned = true;
    if (variable.owner === this.owner) return;
    this.owner.assigns.add(variable);
    this.outer?.assign(variable);
  }

  open(isLoop: boolean): void {
    this.blocks.push({ locals: this.locals.length, isLoop, labels: [], jumps: [] });
  }

  close(): boolean {
    const { locals, jumps } = this.blocks.pop() as BlockScope;
    this.locals.length = locals;
    if (this.blocks.length === 0) return jumps.length === 0;
    for (const { statement } of jumps) this.jump(statement);
    return true;
  }

  /** Points a `goto` at the label of its name that this block has had, or leaves it to wait for one. */
  jump(statement: { label: Label }): void {
    const block = this.blocks[this.blocks.length - 1];
    const earlier = block.labels.find(({ name }) => name === statement.label.name);
    if (earlier) (statement.label = earlier).isLoop = true;
    else block.jumps.push({ statement, locals: this.locals.length });
  }

  /** @param endsBlock Whether no statement follows, so that the block's locals are out of scope already. */
  place(label: Label, endsBlock: boolean): boolean {
    const block = this.blocks[this.blocks.length - 1];
    if (block.labels.some(({ name }) => name === label.name)) return false;
    block.labels.push(label);
    const arriving = block.jumps.filter(({ statement }) => statement.label.name === label.name);
    block.jumps = block.jumps.filter((jump) => !arriving.includes(jump));
    for (const { statement } of arriving) statement.label = label;
    return endsBlock || arriving.every(({ locals }) => locals >= this.locals.length);
  }

  private own(name: ByteString): Variable | undefined {
    return this.locals.findLast((variable) => variable.name === name);
  }
}
