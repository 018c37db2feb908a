/** What the compiler and the interpreter must agree on about an operand. */

import { type Expression, type FunctionNode, stringIn } from '../syntax/tree.ts';
import type { Name } from './runtime/stack.ts';

/** What errors and tracebacks call the iterator of a `for` loop. */
export const ITERATOR_NAME: Name = { kind: 'local', name: '(for generator)' };
/** What errors call the three values of a numeric `for`. */
export const BOUND_NAMES = ['initial value', 'limit', 'step'];

/** What an error in a function calls it. */
export function nameOf(expression: Expression | undefined, user: FunctionNode): Name | undefined {
  switch (expression?.kind) {
    case 'variable':
      return { kind: expression.variable.owner === user.index ? 'local' : 'upvalue', name: expression.variable.name };
    case 'global':
      return { kind: 'global', name: expression.name };
    case 'index':
      return { kind: 'field', name: stringIn(expression.key) ?? '?' };
    case 'parentheses':
      return nameOf(expression.inner, user);
    default:
      return undefined;
  }
}

/** Whether Lua reads it only when it is used, and so after any call in between that changes it. */
export function isReadLate(expression: Expression, user: FunctionNode): boolean {
  if (expression.kind === 'parentheses') return isReadLate(expression.inner, user);
  return expression.kind === 'variable' && expression.variable.owner === user.index;
}
