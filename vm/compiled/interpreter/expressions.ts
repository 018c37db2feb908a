import {
  type Binary,
  type Call,
  type Expression,
  type FunctionNode,
  headOf,
  isOpen,
  type Place,
  type Unary,
} from '../../syntax/tree.ts';
import { isReadLate, nameOf } from '../operands.ts';
import type { Name } from '../runtime/stack.ts';
import { all, first, PENDING, type Results, type Value } from '../runtime/values.ts';
import type { Activation, Task, Values } from './activation.ts';
import { construct } from './tables.ts';

const EVENTS: Readonly<Record<string, string>> = {
  '+': '__add',
  '-': '__sub',
  '*': '__mul',
  '/': '__div',
  '%': '__mod',
  '^': '__pow',
};

/** Deeper operands, such as those of a long chain, are evaluated without recursion. */
const MAX_DIRECT_DEPTH = 20;

export const isTrue = (value: Value): boolean => value !== undefined && value !== false;

function operandOf(expression: Expression): Expression | undefined {
  if (expression.kind === 'parentheses') return expression.inner;
  return expression.kind === 'unary' ? expression.operand : headOf(expression);
}

/** Whether an `and` or an `or` is decided by its left operand. */
const isDecided = ({ operator }: Binary, left: Value): boolean => operator === (isTrue(left) ? 'or' : 'and');

/** @param last All the values of the last expression, whose first is in `fixed`. */
function opened(expressions: readonly Expression[], fixed: Value[], last: Results): Values {
  if (!isOpen(expressions.at(-1))) return { fixed, open: undefined };
  fixed.pop();
  return { fixed, open: all(last) };
}

/** Evaluates the expressions of one call. */
export class Evaluator {
  constructor(readonly frame: Activation) {}

  /** The value of a constant or a variable, which may be in brackets. */
  read(expression: Expression): Value {
    if (expression.kind === 'parentheses') return this.read(expression.inner);
    if (expression.kind === 'variable') return this.frame.read(expression.variable);
    return expression.kind === 'constant' ? expression.value : undefined;
  }

  /**
   * All its values.
   * @param isTail Whether it is a call that is returned.
   */
  *evaluate(expression: Expression, isTail = false): Task<Results> {
    return this.frame.resumable ? yield* this.steps(expression, isTail) : this.direct(expression, 0, isTail);
  }

  *values(expressions: readonly Expression[], fixed: Value[] = []): Task<Values> {
    if (!this.frame.resumable) return this.directValues(expressions, fixed, 0);
    let last: Results;
    for (const expression of expressions) fixed.push(first((last = yield* this.steps(expression))));
    return opened(expressions, fixed, last);
  }

  /** The general way, which can yield and follows a chain of any length. */
  private *steps(expression: Expression, isTail = false): Task<Results> {
    const { frame } = this;
    const chain = [expression];
    for (let link: Expression | undefined = expression; (link = operandOf(link));) chain.push(link);
    let results: Results;
    for (let link; (link = chain.pop());) {
      const head = first(results);
      if (link.kind === 'table') results = yield* construct(this, link);
      else if (link.kind === 'index') results = this.index(link, head, first(yield* this.steps(link.key)));
      else if (link.kind === 'binary')
        results = isDecided(link, head) ? head : this.binary(link, head, first(yield* this.steps(link.right)));
      else if (link.kind === 'unary') results = this.unary(link, head);
      else if (link.kind === 'call') results = this.callee(link, head);
      else results = link.kind === 'parentheses' ? head : this.direct(link, 0);
      if (results === PENDING) results = yield results;
      if (link.kind === 'binary' && link.operator === '~=') results = !results;
      if (link.kind !== 'call') continue;
      const args = yield* this.values(link.args, link.method === undefined ? [] : [head]);
      results = yield* frame.call(
        first(results),
        args,
        this.calleeName(link),
        link.line,
        isTail && link === expression,
      );
    }
    return results;
  }

  /** The quick way, for a plain call or an expression with no operands. */
  private direct(expression: Expression, depth: number, isTail = false): Results {
    const { frame } = this;
    if (++depth > MAX_DIRECT_DEPTH) return this.steps(expression).next().value;
    switch (expression.kind) {
      case 'variable':
        return frame.read(expression.variable);
      case 'constant':
        return expression.value;
      case 'index':
        return this.index(
          expression,
          first(this.direct(expression.object, depth)),
          first(this.direct(expression.key, depth)),
        );
      case 'global':
        return frame.support.ops.index(frame.closure.env, expression.name, frame.depth, frame.at(expression.line));
      case 'call': {
        const head = first(this.direct(expression.callee, depth));
        const callee = this.callee(expression, head);
        const args = this.directValues(expression.args, expression.method === undefined ? [] : [head], depth);
        return frame.callPlainly(callee, args, this.calleeName(expression), expression.line, isTail);
      }
      case 'binary': {
        const left = first(this.direct(expression.left, depth));
        if (isDecided(expression, left)) return left;
        const value = this.binary(expression, left, first(this.direct(expression.right, depth)));
        return expression.operator === '~=' ? !value : value;
      }
      case 'unary':
        return this.unary(expression, first(this.direct(expression.operand, depth)));
      case 'parentheses':
        return first(this.direct(expression.inner, depth));
      case 'table':
        return construct(this, expression).next().value;
      case 'vararg':
        return frame.varargs;
      case 'function':
        return this.closure(expression);
    }
  }

  private directValues(expressions: readonly Expression[], fixed: Value[], depth: number): Values {
    let last: Results;
    for (const expression of expressions) fixed.push(first((last = this.direct(expression, depth))));
    return opened(expressions, fixed, last);
  }

  /** The value that a first operand has once the second has been evaluated. */
  private late(operand: Expression, early: Value): Value {
    return isReadLate(operand, this.frame.node) ? this.read(operand) : early;
  }

  private calleeName({ callee, method }: Call): Name | undefined {
    return method === undefined ? nameOf(callee, this.frame.node) : { kind: 'method', name: method };
  }

  // Each of these is one operation, on operands that are ready, and may give `PENDING`.

  private index({ object, line }: Place & { kind: 'index' }, head: Value, key: Value): Value {
    const { frame } = this;
    return frame.support.ops.index(this.late(object, head), key, frame.depth, frame.at(line, object));
  }

  private callee({ callee, method, line }: Call, head: Value): Value {
    const { frame } = this;
    return method === undefined ? head : frame.support.ops.index(head, method, frame.depth, frame.at(line, callee));
  }

  private closure({ index, upvalues }: FunctionNode): Value {
    const { frame } = this;
    const { proto, env } = frame.closure;
    const cells = upvalues.map((variable) => frame.cellOf(variable));
    const made = frame.made(proto.chunk.proto(index).instantiate(env, cells));
    if (proto.index === 0) proto.chunk.onDefinition?.(made);
    return made;
  }

  private unary({ operator, operand, line }: Unary, value: Value): Value {
    if (operator === 'not') return !isTrue(value);
    const { frame } = this;
    const { ops } = frame.support;
    const site = frame.at(line, operand);
    return operator === '#'
      ? ops.length(value, frame.depth, site)
      : ops.arithmetic('__unm', value, value, frame.depth, site);
  }

  /** For `~=` it gives the result of `==`. */
  private binary({ operator, left, right, line }: Binary, head: Value, b: Value): Value {
    if (operator === 'and' || operator === 'or') return b;
    const a = operator === '..' ? head : this.late(left, head);
    const { depth, support } = this.frame;
    const { ops } = support;
    const site = this.frame.at(line, left, right);
    switch (operator) {
      case '..':
        return ops.concat(a, b, depth, site);
      case '==':
      case '~=':
        return a === b || (typeof a === 'object' && ops.equal(a, b, depth, site));
      case '<':
      case '<=':
        return ops.less(operator === '<=', a, b, depth, site);
      case '>':
      case '>=':
        return ops.less(operator === '>=', b, a, depth, site);
      default:
        return ops.arithmetic(EVENTS[operator], a, b, depth, site);
    }
  }
}
