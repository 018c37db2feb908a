import {
  type Binary,
  type Call,
  type Expression,
  type FunctionNode,
  headOf,
  isOpen,
  type Place,
  stringIn,
  type Unary,
} from '../../syntax/tree.ts';
import { isReadLate } from '../operands.ts';
import { callCode, type Invocation, resultAt, type Values, VARARGS } from './calls.ts';
import { closureCode } from './closures.ts';
import { construct } from './constructors.ts';
import { type FieldAccess, namedField, readField, readCached } from './fields.ts';
import { intrinsicFor } from './intrinsics.ts';
import { literal } from './literals.ts';
import { found, guarded, NIL, type Operand, truth, type Writer } from './writer.ts';

/** A whole number divided by a whole constant, as most are, needs no floating point. */
function modulo(a: string, b: string): string {
  const general = `${a}-Math.floor(${a}/${b})*${b}`;
  return /^[1-9]\d{0,8}$/.test(b) ? `${a}>>>0===${a}?(${a}>>>0)%${b}:${general}` : general;
}

const ARITHMETIC: Readonly<
  Record<string, readonly [event: string, code: (a: string, b: string) => string] | undefined>
> = {
  '+': ['__add', (a, b) => `${a}+${b}`],
  '-': ['__sub', (a, b) => `${a}-${b}`],
  '*': ['__mul', (a, b) => `${a}*${b}`],
  '/': ['__div', (a, b) => `${a}/${b}`],
  '%': ['__mod', modulo],
  '^': ['__pow', (a, b) => `power(${a},${b})`],
};
const COMPARISONS = new Set(['==', '~=', '<', '<=', '>', '>=']);

/** Writes the steps of expressions. */
export class Expressions {
  constructor(private readonly out: Writer) {}

  /** Its first value. It takes at most one more temporary. */
  value(expression: Expression): Operand {
    const mark = this.out.temporaries;
    const chain = [expression];
    for (let link = expression; continuesChain(link);) chain.push((link = headOf(link) as Expression));
    return chain.reduceRight<Operand | undefined>((head, link) => this.link(link, mark, head), undefined) as Operand;
  }

  /**
   * @param mark The first temporary that the chain uses.
   * @param head The value of its first operand, if that has been written.
   */
  private link(expression: Expression, mark: number, head: Operand | undefined): Operand {
    const { out } = this;
    switch (expression.kind) {
      case 'constant': {
        const { value } = expression;
        return value === undefined ? NIL : { code: literal(value), type: typeof value as Operand['type'] };
      }
      case 'variable': {
        const { variable } = expression;
        const home = out.home(variable);
        if (variable.captured) return out.result(mark, `${home}.v`);
        return { code: home, type: out.numbers.has(variable) ? 'number' : undefined };
      }
      case 'global':
        return out.result(mark, readCached(out, this.field(expression), ''));
      case 'index':
        return out.result(mark, readField(out, this.field(expression, head)));
      case 'call':
      case 'vararg':
        return out.result(mark, resultAt(this.results(expression, true, mark, head), 0));
      case 'parentheses':
        return this.value(expression.inner);
      case 'function':
        return this.closure(expression);
      case 'table':
        return construct(out, expression, this);
      default: {
        const { code, type } = expression.kind === 'unary' ? this.unary(expression) : this.binary(expression, head);
        return out.result(mark, code, type);
      }
    }
  }

  values(expressions: readonly Expression[]): Values {
    const last = expressions.at(-1);
    if (!last || !isOpen(last)) return { fixed: expressions.map((each) => this.value(each)), open: undefined };
    return { fixed: expressions.slice(0, -1).map((each) => this.value(each)), open: this.results(last) };
  }

  /** Exactly `count` values, as an assignment takes them. */
  adjusted(expressions: readonly Expression[], count: number): Operand[] {
    const { fixed, open } = this.values(expressions);
    const extra = (i: number): Operand => (open ? this.out.hold({ code: resultAt(open, i - fixed.length) }) : NIL);
    return Array.from({ length: count }, (_, i) => fixed[i] ?? extra(i));
  }

  /** A self-contained JavaScript expression for whether it counts as true. */
  condition(expression: Expression): string {
    if (expression.kind === 'parentheses') return this.condition(expression.inner);
    if (expression.kind === 'unary' && expression.operator === 'not') return `!${this.condition(expression.operand)}`;
    if (expression.kind !== 'binary' || !(expression.operator === 'and' || expression.operator === 'or')) {
      const isComparison = expression.kind === 'binary' && COMPARISONS.has(expression.operator);
      const { out } = this;
      return out.nested(() => out.decide(isComparison ? this.binary(expression).code : truth(this.value(expression))));
    }
    return `(${chainOf(expression)
      .map((part) => this.condition(part))
      .join(expression.operator === 'and' ? '&&' : '||')})`;
  }

  field(place: Exclude<Place, { kind: 'variable' }>, head?: Operand): FieldAccess {
    if (place.kind === 'global') return namedField({ code: 'c.env', type: 'table' }, place.name, undefined, place.line);
    const [object, key] = this.pair(place.object, place.key, head);
    const left = place.key.kind === 'binary' && place.key.operator === '+' ? place.key.left : undefined;
    const isAppend = left?.kind === 'unary' && left.operator === '#';
    return { object, key, name: stringIn(place.key), source: place.object, line: place.line, isAppend };
  }

  invocation({ callee, method, args, line }: Call, head?: Operand): Invocation {
    const { out } = this;
    const target = head ?? this.target(callee);
    if (method === undefined) return { callee: target, name: out.nameOf(callee), line, ...this.values(args) };
    const member = out.hold({ code: readField(out, namedField(target, method, callee, line), true) });
    const { fixed, open } = this.values(args);
    return { callee: member, name: { kind: 'method', name: method }, line, fixed: [target, ...fixed], open };
  }

  /** What is called, or has its method called. In a global, that is most likely a function or a class of a namespace. */
  private target(callee: Expression): Operand {
    if (callee.kind !== 'index' || callee.object.kind !== 'global' || stringIn(callee.key) === undefined)
      return this.value(callee);
    const mark = this.out.temporaries;
    return this.out.result(mark, readCached(this.out, this.field(callee), callee.object.name));
  }

  /** The variable that holds all the results of a call or `...`, or with `firstOnly` at least the first. */
  private results(expression: Expression, firstOnly = false, mark = this.out.temporaries, head?: Operand): string {
    if (expression.kind !== 'call') return VARARGS;
    const { out } = this;
    const invocation = this.invocation(expression, head);
    const intrinsic = intrinsicFor(out, invocation, firstOnly);
    return out.result(mark, (intrinsic ? `${intrinsic.join('?')}:` : '') + callCode(out, invocation)).code;
  }

  private pair(left: Expression, right: Expression, head: Operand | undefined): [Operand, Operand] {
    const early = head ?? (isReadLate(left, this.out.node) ? undefined : this.value(left));
    const second = this.value(right);
    return [early ?? this.value(left), second];
  }

  private closure({ index, upvalues }: FunctionNode): Operand {
    const { out } = this;
    const proto = out.script.share(`chunk.proto(${index})`);
    out.step(
      `p=${closureCode(
        proto,
        'c.env',
        upvalues.map((variable) => out.home(variable)),
      )}`,
    );
    // Busy code makes no stubs, which would leave each site that calls its closures with two kinds to tell apart.
    const make = out.isCold ? `${proto}.functionOf` : `(${proto}.bind??${proto}.compilePlain())`;
    const made = out.hold({ code: `p.fn=${make}(p)`, type: 'function' });
    out.tell(`made(${made.code})`);
    if (out.node.index === 0) out.step(`chunk.onDefinition?.(${made.code})`);
    return made;
  }

  private unary({ operator, operand, line }: Unary): Operand {
    const { out } = this;
    if (operator === 'not') {
      out.branch(`p=${this.condition(operand)}`);
      return { code: '!p', type: 'boolean' };
    }
    const a = this.value(operand);
    if (operator === '-') {
      return guarded('number', [a], `-${a.code}`, () => out.general('__unm', [a.code, a.code], line, [operand]));
    }
    const general = out.general('ops.length', [a.code], line, [operand]);
    const ofTable = `${a.code}!==undefined&&${found(a.code, '.Δitems')}?p.length>1&&p[p.length-1]!==undefined?p.length-1:lengthOf(p,${a.code})`;
    return { code: a.type ? general : `(typeof ${a.code}==="string"?${a.code}.length:${ofTable}:${general})` };
  }

  private binary(expression: Binary, head?: Operand): Operand {
    const { operator, left, right, line } = expression;
    if (operator === 'and' || operator === 'or') return this.logical(expression);
    const [a, b] = operator === '..' ? [head ?? this.value(left), this.value(right)] : this.pair(left, right, head);
    const general = (operation: string, ...args: string[]): string =>
      this.out.general(operation, args, line, [left, right]);
    const arithmetic = ARITHMETIC[operator];
    if (arithmetic) {
      const [event, code] = arithmetic;
      return guarded('number', [a, b], code(a.code, b.code), () => general(event, a.code, b.code));
    }
    if (operator === '..')
      return guarded('string', [a, b], `${a.code}+${b.code}`, () => general('ops.concat', a.code, b.code));
    if (operator === '==' || operator === '~=') {
      const byIdentity = [a, b].some(({ type }) => type !== undefined && type !== 'table');
      const byHandler = byIdentity
        ? ''
        : `||typeof ${a.code}==="object"&&(${a.code}.Δmeta??${a.code}.Δtype)?.__eq!==undefined&&${general('ops.equal', a.code, b.code)}`;
      const isEqual = `(${a.code}===${b.code}${byHandler})`;
      return { code: operator === '==' ? isEqual : `!${this.out.decide(isEqual)}`, type: 'boolean' };
    }
    const ordered = operator[0] === '<' ? [a.code, b.code] : [b.code, a.code];
    const less = (): string => general('ops.less', String(operator.length === 2), ...ordered);
    return { code: guarded('number', [a, b], `${a.code}${operator}${b.code}`, less).code, type: 'boolean' };
  }

  private logical(expression: Binary): Operand {
    const { out } = this;
    const [head, ...rest] = chainOf(expression);
    const mark = out.temporaries;
    let kept = this.value(head);
    kept = out.result(mark, kept.code, kept.type);
    for (const part of rest) {
      const { code, type } = kept;
      const goOn = out.decide(truth(kept));
      const next = out.nested(() => {
        const value = this.value(part);
        kept = { code, type: value.type === type ? type : undefined };
        out.step(value.code, code);
        return '0';
      });
      out.branch(`${goOn}${expression.operator === 'and' ? '&&' : '||'}${next}`);
    }
    return kept;
  }
}

/** Whether its first operand is a chain too long to write by recursion. `and` and `or` see to their own. */
function continuesChain(expression: Expression): boolean {
  if (expression.kind === 'binary' && (expression.operator === 'and' || expression.operator === 'or')) return false;
  let link: Expression | undefined = expression;
  for (let depth = 0; link && depth < 3; depth++) link = headOf(link);
  return link !== undefined;
}

/** The operands of `a or b or c`, flat, so that a long chain nests neither here nor in JavaScript. */
function chainOf({ operator, left, right }: Binary): Expression[] {
  const parts = [right];
  for (; left.kind === 'binary' && left.operator === operator; left = left.left) parts.push(left.right);
  return [left, ...parts.reverse()];
}
