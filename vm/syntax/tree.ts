/** A chunk's syntax, with every name resolved. */

import type { ByteString } from '../vm.ts';

export interface Variable {
  readonly name: ByteString;
  /** The index of the function that declares it. */
  readonly owner: number;
  /** How many of its function's locals were in scope before it. */
  readonly slot: number;
  /** How many locals of this name it hides in its function. */
  readonly shadows: number;
  captured: boolean;
  reassigned: boolean;
}

export interface FunctionNode {
  readonly kind: 'function';
  /** Its place among the chunk's functions, in the order they begin; 0 is the chunk itself. */
  readonly index: number;
  /** The index that follows those of the functions inside it. */
  nextIndex: number;
  /** As a `function` statement wrote it. */
  readonly name: ByteString | undefined;
  readonly parameters: Variable[];
  /** In the order of first use. */
  readonly upvalues: Variable[];
  /** The upvalues that it, or a function inside it, assigns. */
  readonly assigns: Variable[];
  readonly line: number;
  lastLine: number;
  /** The offset and the line of the `(` before its parameters, and the offset after its `end`. */
  readonly start: number;
  readonly startLine: number;
  end: number;
  readonly isMethod: boolean;
  isVararg: boolean;
  hasLabels: boolean;
  hasLoops: boolean;
  body: Block;
}

export interface Constant {
  readonly kind: 'constant';
  readonly value: undefined | boolean | number | ByteString;
}

export interface Call {
  readonly kind: 'call';
  /** For a method call, the object. */
  readonly callee: Expression;
  readonly method: ByteString | undefined;
  readonly args: readonly Expression[];
  readonly line: number;
}

export interface Field {
  /** `undefined` for the next item of the list. */
  readonly key: Expression | undefined;
  readonly value: Expression;
}

export interface TableNode {
  readonly kind: 'table';
  readonly fields: readonly Field[];
  /** Whether it holds only constants, and tables that do. */
  readonly isData: boolean;
  /** The offset of its `{`, and the offset after its `}`. */
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

export interface Binary {
  readonly kind: 'binary';
  readonly operator: string;
  readonly left: Expression;
  readonly right: Expression;
  readonly line: number;
}

export interface Unary {
  readonly kind: 'unary';
  readonly operator: string;
  readonly operand: Expression;
  readonly line: number;
}

export type Place =
  | { readonly kind: 'variable'; readonly variable: Variable }
  | { readonly kind: 'global'; readonly name: ByteString; readonly line: number }
  | { readonly kind: 'index'; readonly object: Expression; readonly key: Expression; readonly line: number };

export type Expression =
  | Constant
  | Place
  | Call
  | FunctionNode
  | TableNode
  | Binary
  | Unary
  | { readonly kind: 'vararg' }
  | { readonly kind: 'parentheses'; readonly inner: Expression };

export interface Label {
  readonly name: ByteString;
  readonly line: number;
  /** Whether a `goto` after it jumps back to it. */
  isLoop: boolean;
}

export type Block = readonly Statement[];
export type Clause = { readonly condition: Expression; readonly body: Block; readonly line: number };

export type Statement = { readonly line: number } & (
  | { readonly kind: 'local'; readonly variables: readonly Variable[]; readonly values: readonly Expression[] }
  | {
      readonly kind: 'assign';
      readonly targets: readonly Place[];
      readonly values: readonly Expression[];
      readonly lastLine: number;
    }
  | { readonly kind: 'call'; readonly call: Call }
  | { readonly kind: 'do'; readonly body: Block }
  | { readonly kind: 'if'; readonly clauses: readonly Clause[]; readonly otherwise: Block }
  | { readonly kind: 'while' | 'repeat'; readonly condition: Expression; readonly body: Block }
  | {
      readonly kind: 'count' | 'iterate';
      /** The three hidden locals that hold the counter, limit and step, or the iterator, its state and the key. */
      readonly state: readonly Variable[];
      readonly variables: readonly Variable[];
      readonly values: readonly Expression[];
      readonly body: Block;
    }
  | { readonly kind: 'return'; readonly values: readonly Expression[] }
  | { readonly kind: 'break' }
  | { readonly kind: 'goto'; label: Label }
  | { readonly kind: 'label'; readonly label: Label }
);

export type StatementOf<K extends Statement['kind']> = Statement & { readonly kind: K };

export type Loop = StatementOf<'while' | 'repeat' | 'count' | 'iterate'>;

/** Whether it can give any number of values. */
export function isOpen(expression: Expression | undefined): boolean {
  return expression?.kind === 'call' || expression?.kind === 'vararg';
}

/**
 * The operand that is evaluated first. Only through it can an expression nest without limit, as `a + b + c` and
 * `a:b():c()` do, so follow it with a loop.
 */
export function headOf(expression: Expression): Expression | undefined {
  switch (expression.kind) {
    case 'index':
      return expression.object;
    case 'call':
      return expression.callee;
    case 'binary':
      return expression.left;
    default:
      return undefined;
  }
}

export function stringIn(expression: Expression | undefined): ByteString | undefined {
  return expression?.kind === 'constant' && typeof expression.value === 'string' ? expression.value : undefined;
}
