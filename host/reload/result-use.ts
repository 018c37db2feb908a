import { parse } from '../../vm/syntax/parser.ts';
import { tokenize } from '../../vm/syntax/tokens.ts';
import type { Block, Expression, Statement } from '../../vm/syntax/tree.ts';
import type { ByteString } from '../../vm/vm.ts';

/** The last name in `a`, `a.b` or a call of one. */
function lastName(node: Expression | undefined): unknown {
  if (node?.kind === 'call') return node.method ?? lastName(node.callee);
  if (node?.kind === 'index') return node.key.kind === 'constant' ? node.key.value : undefined;
  return node?.kind === 'global' ? node.name : node?.kind === 'variable' ? node.variable.name : undefined;
}

function statementsIn(block: Block): Statement[] {
  return block.flatMap((statement) => {
    if (statement.kind !== 'if') return 'body' in statement ? statementsIn(statement.body) : [statement];
    return [...statement.clauses.map(({ body }) => body), statement.otherwise].flatMap(statementsIn);
  });
}

/**
 * Whether the top level of a module may look at the result of a function. A placeholder cannot tell that it is being
 * tested or compared, so this reads the source. The answer is no only when the module itself calls the function, and
 * each call either drops the result or stores it under a name that the top level does not mention again.
 */
export function mayUseResult(source: ByteString, name: ByteString): boolean {
  const functions = parse(source);
  const names = [...tokenize(source)].filter(({ type }) => type === '<name>');
  const isAtTopLevel = (offset: number): boolean =>
    !functions.some(({ index, start, end }) => index > 0 && start <= offset && offset < end);
  const isUnread = (variable: unknown): boolean =>
    names.filter(({ value, start }) => value === variable && isAtTopLevel(start)).length === 1;

  const ignoresResult = (statement: Statement): boolean => {
    if (statement.kind === 'call') return lastName(statement.call) === name;
    if (statement.kind !== 'local' && statement.kind !== 'assign') return false;
    const [value] = statement.values;
    const target = statement.kind === 'local' ? statement.variables[0].name : lastName(statement.targets[0]);
    return value?.kind === 'call' && lastName(value) === name && isUnread(target);
  };

  const ignored = functions.flatMap(({ body }) => statementsIn(body)).filter(ignoresResult).length;
  return ignored === 0 || ignored < names.filter(({ value }) => value === name).length;
}
