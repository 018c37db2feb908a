import type { Block, Label, Loop, Place, Statement, StatementOf } from '../../syntax/tree.ts';
import { isReadLate } from '../operands.ts';
import { asArray, callCode, tailCall } from './calls.ts';
import { Expressions } from './expressions.ts';
import { writeField } from './fields.ts';
import { intrinsicFor } from './intrinsics.ts';
import { literal } from './literals.ts';
import { openCount, openIteration } from './loops.ts';
import type { Operand, Writer } from './writer.ts';

/** With more labels in one block, the JavaScript blocks that end at them would nest too deeply. */
const MAX_NESTED_LABELS = 8;

/** Writes the statements of one function. */
export class Statements {
  private readonly expressions: Expressions;
  /** The JavaScript labels of the loops that are open. */
  private readonly loops: string[] = [];
  /** The JavaScript that jumps to each Lua label. */
  private readonly jumps = new Map<Label, string>();

  constructor(private readonly out: Writer) {
    this.expressions = new Expressions(out);
  }

  block(block: Block): void {
    const labels = block.filter((statement) => statement.kind === 'label').map(({ label }) => label);
    if (labels.length > MAX_NESTED_LABELS || labels.some((label) => label.isLoop))
      return this.blockWithLoops(block, labels);
    // A jump forwards leaves a JavaScript block that ends at the label.
    for (const label of labels.reverse()) {
      const name = this.out.newLabel();
      this.jumps.set(label, `break ${name};`);
      this.out.emit(`${name}:{`);
    }
    for (const statement of block) {
      if (statement.kind === 'label') this.out.emit('}');
      else this.statement(statement);
    }
    this.out.emit();
  }

  /** Where a `goto` jumps back, each label is a case of a switch in a loop. */
  private blockWithLoops(block: Block, labels: readonly Label[]): void {
    const { out } = this;
    const [name, next] = [out.newLabel(), out.hold({ code: '0' }).code];
    labels.forEach((label, i) => this.jumps.set(label, `${next}=${i + 1};continue ${name};`));
    out.emit(`${name}:for(;;){switch(${next}){case 0:`);
    out.loops++;
    for (const statement of block) {
      if (statement.kind === 'label') out.emit(`case ${labels.indexOf(statement.label) + 1}:`);
      else this.statement(statement);
    }
    out.loops--;
    out.emit('}break}');
  }

  private statement(statement: Statement): void {
    const { out } = this;
    const mark = out.temporaries;
    const [locals, used] = [out.locals.length, out.usedTemporaries];
    out.line = statement.line;
    out.instrument?.before(out, statement);
    if (statement.kind === 'call') out.clearTemporaries();
    this.write(statement);
    if (statement.kind !== 'local') out.clearLocals(locals);
    // A call within it may have been skipped.
    if (statement.kind !== 'call') out.usedTemporaries = Math.max(used, out.usedTemporaries);
    out.emit();
    out.temporaries = mark;
  }

  private write(statement: Statement): void {
    const { out, expressions } = this;
    switch (statement.kind) {
      case 'local': {
        const values = expressions.adjusted(statement.values, statement.variables.length);
        return statement.variables.forEach((variable, i) => out.declare(variable, values[i]));
      }
      case 'assign':
        return this.assign(statement);
      case 'call':
        return out.step(callCode(out, expressions.invocation(statement.call)));
      case 'do':
        return this.block(statement.body);
      case 'if':
        return this.branches(statement);
      case 'return':
        return this.leave(statement);
      case 'break':
        return out.emit(`break ${this.loops.at(-1)};`);
      case 'goto':
        out.tell('tick()');
        return out.emit(this.jumps.get(statement.label));
      case 'label':
        return undefined;
      default:
        return this.loop(statement);
    }
  }

  /** Each `elseif` is a statement of its own, so that a long chain does not nest. */
  private branches({ clauses, otherwise }: StatementOf<'if'>): void {
    const { out } = this;
    const label = clauses.length > 1 ? out.newLabel() : undefined;
    if (label) out.emit(`${label}:{`);
    for (const clause of clauses) {
      out.line = clause.line;
      out.instrument?.before(out, clause);
      out.emit(`if(${this.expressions.condition(clause.condition)}){`);
      this.block(clause.body);
      out.emit(label ? `break ${label}}` : '}else{');
    }
    this.block(otherwise);
    out.emit('}');
  }

  private loop(statement: Loop): void {
    const { out, expressions } = this;
    const label = out.newLabel();
    if ('variables' in statement)
      (statement.kind === 'count' ? openCount : openIteration)(out, expressions, statement, label);
    out.loops++;
    this.loops.push(label);
    if (statement.kind === 'while') out.emit(`${label}:while(${expressions.condition(statement.condition)}){`);
    if (statement.kind === 'repeat') out.emit(`${label}:do{`);
    out.tell('tick()');
    out.emit();
    this.block(statement.body);
    out.line = statement.line;
    out.instrument?.after(out, statement);
    out.emit(statement.kind === 'repeat' ? `}while(!${expressions.condition(statement.condition)});` : '}');
    this.loops.pop();
    out.loops--;
  }

  private leave({ values }: StatementOf<'return'>): void {
    const { out, expressions } = this;
    if (values.length === 1 && values[0].kind === 'call') {
      const invocation = expressions.invocation(values[0]);
      const intrinsic = intrinsicFor(out, invocation);
      if (intrinsic) out.emit(`if(${out.decide(intrinsic[0])})return ${intrinsic[1]};`);
      return tailCall(out, invocation);
    }
    const list = expressions.values(values);
    if (list.fixed.length === 2 && !list.open) out.emit(`return pair(${list.fixed[0].code},${list.fixed[1].code});`);
    else if (values.length > 1) out.emit(`return ${asArray(list)};`);
    else out.emit(`return ${list.open ?? list.fixed.at(0)?.code ?? 'NONE'};`);
  }

  private assign({ targets, values, lastLine }: StatementOf<'assign'>): void {
    const { out, expressions } = this;
    if (targets.length === 1) {
      const [target] = targets;
      const isLate =
        target.kind === 'index' &&
        isReadLate(target.object, out.node) &&
        (isReadLate(target.key, out.node) || target.key.kind === 'constant');
      const early = isLate ? undefined : this.store(target, lastLine, (operand) => operand);
      const [value] = expressions.adjusted(values, 1);
      return (early ?? this.store(target, lastLine, (operand) => operand))(value);
    }
    // One store must not change what another reads.
    const copy = (operand: Operand): Operand => (operand.code.includes('$') ? out.hold(operand) : operand);
    const stores = targets.map((target) => this.store(target, lastLine, copy));
    const operands = expressions.adjusted(values, targets.length).map(copy);
    for (let i = targets.length - 1; i >= 0; i--) stores[i](operands[i]);
  }

  /** Works out a target's table and key now, and returns what writes the store. */
  private store(target: Place, line: number, keep: (operand: Operand) => Operand): (value: Operand) => void {
    const { out } = this;
    if (target.kind === 'variable') {
      const { variable } = target;
      return (value) => {
        if (!out.owns(variable)) out.tell(`assigning(${out.home(variable)},${literal(variable.name)})`);
        out.step(`${out.home(variable)}${variable.captured ? '.v' : ''}=${value.code}`);
      };
    }
    const field = this.expressions.field(target);
    const kept = { ...field, object: keep(field.object), key: keep(field.key), line };
    return (value) => writeField(out, kept, value);
  }
}
