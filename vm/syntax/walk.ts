import type { Block, Expression, FunctionNode, Statement } from './tree.ts';

/** An expression where it stands. */
export interface Occurrence {
  readonly node: Expression;
  /** `undefined` for an expression that a statement holds. */
  readonly parent: Occurrence | undefined;
  readonly statement: Statement;
  /** Whether it is outside every function. */
  readonly atTopLevel: boolean;
  /** For an expression that has no line of its own, that of the nearest thing around it. */
  readonly line: number;
}

function partsOf(statement: Statement): { expressions: readonly Expression[]; blocks?: readonly Block[] } {
  switch (statement.kind) {
    case 'local':
    case 'return':
      return { expressions: statement.values };
    case 'assign':
      return { expressions: [...statement.targets, ...statement.values] };
    case 'call':
      return { expressions: [statement.call] };
    case 'do':
      return { expressions: [], blocks: [statement.body] };
    case 'if':
      return {
        expressions: statement.clauses.map(({ condition }) => condition),
        blocks: [...statement.clauses.map(({ body }) => body), statement.otherwise],
      };
    case 'while':
    case 'repeat':
      return { expressions: [statement.condition], blocks: [statement.body] };
    case 'count':
    case 'iterate':
      return { expressions: statement.values, blocks: [statement.body] };
    default:
      return { expressions: [] };
  }
}

function operandsOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case 'call':
      return [node.callee, ...node.args];
    case 'index':
      return [node.object, node.key];
    case 'table':
      return node.fields.flatMap(({ key, value }) => (key ? [key, value] : [value]));
    case 'binary':
      return [node.left, node.right];
    case 'unary':
      return [node.operand];
    case 'parentheses':
      return [node.inner];
    default:
      return [];
  }
}

/**
 * Every expression of a chunk, each after the one that holds it. It does not recurse, as chains may be very long.
 * @param entersData Whether to go into tables of constants.
 */
export function* occurrencesIn(functions: readonly FunctionNode[], entersData = true): Generator<Occurrence> {
  const statements = functions.flatMap(({ body, index }) => body.map((each) => [each, index === 0] as const));
  for (const [statement, atTopLevel] of statements) {
    const { expressions, blocks = [] } = partsOf(statement);
    for (const inner of blocks.flat()) statements.push([inner, atTopLevel]);
    const occurrenceOf = (node: Expression, parent?: Occurrence): Occurrence => {
      return { node, parent, statement, atTopLevel, line: 'line' in node ? node.line : (parent ?? statement).line };
    };
    const occurrences = expressions.map((node) => occurrenceOf(node));
    for (const occurrence of occurrences) {
      yield occurrence;
      if (!entersData && occurrence.node.kind === 'table' && occurrence.node.isData) continue;
      for (const operand of operandsOf(occurrence.node)) occurrences.push(occurrenceOf(operand, occurrence));
    }
  }
}

export function stringOf(node: Expression | undefined): string | undefined {
  return node?.kind === 'constant' && typeof node.value === 'string' ? node.value : undefined;
}

/** What a call calls its function, without the object or table. */
export function calleeName(node: Expression | undefined): string | undefined {
  if (node?.kind !== 'call') return undefined;
  const { method, callee } = node;
  if (method !== undefined) return method;
  if (callee.kind === 'index') return stringOf(callee.key);
  return callee.kind === 'global' ? callee.name : callee.kind === 'variable' ? callee.variable.name : undefined;
}

export function isAssigned({ node, parent, statement }: Occurrence): boolean {
  return !parent && statement.kind === 'assign' && (statement.targets as readonly Expression[]).includes(node);
}

/** Whether the script only asks if the value is there, as in `if cc.X then` or `cc.X or default`. */
export function isProbed({ node, parent, statement }: Occurrence): boolean {
  const outer = parent?.node;
  if (!outer) return statement.kind === 'if';
  if (outer.kind === 'unary') return outer.operator === 'not';
  if (outer.kind !== 'binary') return calleeName(outer) === 'type';
  if (outer.operator === 'and' || outer.operator === 'or') return outer.left === node || isProbed(parent);
  return [outer.left, outer.right].some((side) => side.kind === 'constant' && side.value === undefined);
}
