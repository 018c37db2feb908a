import { type Expression, type FunctionNode, stringIn } from '../../vm/syntax/tree.ts';
import { calleeName, type Occurrence, occurrencesIn } from '../../vm/syntax/walk.ts';

const CONSTRUCTORS: ReadonlySet<string | undefined> = new Set(['new', 'create', 'class', 'setmetatable', 'clone']);

/** Whether an expression may give a table that was made elsewhere. */
function mayBeAlias(value: Expression | undefined): boolean {
  if (value?.kind === 'binary') return mayBeAlias(value.right);
  if (value?.kind === 'call') return !CONSTRUCTORS.has(calleeName(value));
  return value !== undefined && ['variable', 'global', 'index', 'parentheses'].includes(value.kind);
}

/** `name` for a local, `.name` for a field or a global, and `name[]` or `.name[]` for any entry of that table. */
function nameOf(place: Expression): string | undefined {
  if (place.kind === 'variable') return place.variable.name;
  if (place.kind === 'global') return `.${place.name}`;
  if (place.kind !== 'index') return undefined;
  return place.key.kind === 'constant' ? `.${place.key.value}` : `${nameOf(place.object)}[]`;
}

function* aliasesAt({ node, parent, statement }: Occurrence): Generator<string | undefined> {
  if (node.kind === 'table' && !node.isData) {
    for (const { key, value } of node.fields) if (key && mayBeAlias(value)) yield `.${stringIn(key)}`;
  }
  if (parent || !('values' in statement) || !statement.values.includes(node) || !mayBeAlias(node)) return;
  const at = statement.values.indexOf(node);
  if (statement.kind === 'local') yield statement.variables[at]?.name;
  if (statement.kind === 'assign' && statement.targets[at]) yield nameOf(statement.targets[at]);
}

/**
 * The names under which a top level may store a table that has its place elsewhere, as in `local first = rows[1]`. Such
 * a name says nothing of which table is which.
 */
export function aliasesIn(topLevel: FunctionNode): Set<string | undefined> {
  return new Set([...occurrencesIn([topLevel], false)].flatMap((occurrence) => [...aliasesAt(occurrence)]));
}
