import { sourceText } from '../../vm/lib/source.ts';
import { LuaSyntaxError } from '../../vm/syntax/error.ts';
import { parseCode, reparseTable } from '../../vm/syntax/parser.ts';
import type { Constant, Expression, FunctionNode, Statement, TableNode } from '../../vm/syntax/tree.ts';
import { calleeName, isAssigned, occurrencesIn } from '../../vm/syntax/walk.ts';
import type { ByteString } from '../../vm/vm.ts';

/** A smaller source is quick to run whole. */
const MIN_SOURCE = 50_000;
const MAX_ROW = 10_000;
/** The functions that cannot copy a row's field or compute with it. */
const PASSIVE_CALLS: ReadonlySet<string | undefined> = new Set(['ipairs', 'pairs', 'setmetatable', 'insert']);

type Key = Constant['value'];

/** An edit of a large source that lies within one small table of constants, whose values the top level does not read. */
export interface RowEdit {
  /** Where the path starts: at the module's value, or else at the globals. */
  readonly isInModule: boolean;
  readonly path: readonly Key[];
  readonly old: ByteString;
  readonly next: ByteString;
}

/** How many bytes two sources share at their start, and then at their end. */
function sharedEnds(a: Uint8Array, b: Uint8Array): [head: number, tail: number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

function tableIn(value: Expression | undefined): TableNode | undefined {
  if (value?.kind === 'call' && calleeName(value) === 'setmetatable') return tableIn(value.args[0]);
  return value?.kind === 'table' ? value : undefined;
}

/** Each field's key, if it is a constant. */
function entriesOf({ fields }: TableNode): [Key, Expression][] {
  let length = 0;
  return fields.map(({ key, value }) => [key ? (key.kind === 'constant' ? key.value : undefined) : ++length, value]);
}

/** The name that a statement stores its value under, and the keys after that name. */
function targetOf(statement: Statement): { root: Expression | undefined; path: Key[] } {
  if (statement.kind === 'local') return { root: { kind: 'variable', variable: statement.variables[0] }, path: [] };
  let root: Expression | undefined = statement.kind === 'assign' ? statement.targets[0] : undefined;
  const path: Key[] = [];
  for (; root?.kind === 'index'; root = root.object)
    path.unshift(root.key.kind === 'constant' ? root.key.value : undefined);
  return { root, path: root?.kind === 'global' ? [root.name, ...path] : path };
}

function isSameName(a: Expression | undefined, b: Expression | undefined): boolean {
  if (a?.kind === 'variable') return b?.kind === 'variable' && a.variable === b.variable;
  return a?.kind === 'global' && b?.kind === 'global' && a.name === b.name;
}

function changedKeys(old: TableNode, next: TableNode): Set<Key> {
  const textOf = (value: Expression): string =>
    value.kind === 'table'
      ? `{${entriesOf(value)
          .map(([key, each]) => `${JSON.stringify(key)}=${textOf(each)}`)
          .join()}}`
      : JSON.stringify(value);
  const [before, after] = [old, next].map((row) => new Map(entriesOf(row).map(([key, each]) => [key, textOf(each)])));
  return new Set([...before.keys(), ...after.keys()].filter((key) => before.get(key) !== after.get(key)));
}

/** Whether the top level may read one of these fields of a row of `root`. */
function mayRead(topLevel: FunctionNode, root: Expression | undefined, keys: ReadonlySet<Key>): boolean {
  const hasPosition = [...keys].some((key) => typeof key !== 'string');
  for (const occurrence of occurrencesIn([topLevel], false)) {
    const { node } = occurrence;
    if (node.kind === 'index' && !isAssigned(occurrence) && node.key.kind !== 'constant') {
      if (!isSameName(node.object, root)) return true;
    } else if (node.kind === 'index' && !isSameName(node.object, root)) {
      if (node.key.kind === 'constant' && keys.has(node.key.value)) return true;
    } else if (node.kind === 'call') {
      const name = calleeName(node);
      const isTraversal = name === 'pairs' || (name === 'ipairs' && hasPosition);
      if (!PASSIVE_CALLS.has(name) || node.method || node.callee.kind === 'variable') return true;
      if (isTraversal && !isSameName(node.args[0], root)) return true;
    } else if (node.kind === 'unary' && node.operator === '#' && hasPosition && !isSameName(node.operand, root)) {
      return true;
    }
  }
  return false;
}

/** Finds such an edit, so that a reload can run one row in place of megabytes. The old source must compile. */
export function findRowEdit(oldSource: Uint8Array, newSource: Uint8Array): RowEdit | undefined {
  if (oldSource.length < MIN_SOURCE) return undefined;
  const [head, tail] = sharedEnds(oldSource, newSource);
  if (Math.max(oldSource.length, newSource.length) - head - tail > MAX_ROW) return undefined;
  const text = sourceText(oldSource, '=source');
  const skipped = oldSource.length - text.length;
  const isAround = (table: TableNode | undefined): table is TableNode =>
    table !== undefined && table.start < head - skipped && table.end > text.length - tail;

  const functions = parseCode(text, head - skipped);
  const [topLevel] = functions;
  const valueOf = (statement: Statement): TableNode | undefined =>
    ['local', 'assign', 'return'].includes(statement.kind) && 'values' in statement
      ? tableIn(statement.values[0])
      : undefined;
  const statement = topLevel.body.find((each) => isAround(valueOf(each)));
  if (!statement) return undefined;
  const { root, path } = targetOf(statement);
  let row = valueOf(statement);
  while (row && (!row.isData || row.end - row.start > MAX_ROW)) {
    const [key, value]: [Key?, Expression?] = entriesOf(row).find(([, each]) => isAround(tableIn(each))) ?? [];
    path.push(key);
    row = tableIn(value);
  }
  const last = topLevel.body.at(-1);
  const isReturned = last === statement || (last?.kind === 'return' && isSameName(last.values[0], root));
  const isGlobal = root?.kind === 'global';
  if (!row || path.includes(undefined) || path.length < (isGlobal ? 2 : 1) || !(isGlobal || isReturned))
    return undefined;

  const [start, end] = [row.start + skipped, row.end + skipped + newSource.length - oldSource.length];
  const [old, next] = [text.slice(row.start, row.end), sourceText(newSource.subarray(start, end), '=source')];
  const [before, after] = [parseRow(old, row), parseRow(next, row)];
  if (!before || !after || mayRead(topLevel, root, changedKeys(before, after))) return undefined;
  // The functions after it would have the wrong line numbers.
  if (functions.length > 1 && old.split('\n').length !== next.split('\n').length) return undefined;
  return { isInModule: !isGlobal, path, old, next };
}

function parseRow(text: ByteString, old: TableNode): TableNode | undefined {
  try {
    const row = reparseTable(text, { ...old, start: 0 });
    return row.isData && row.end === text.length ? row : undefined;
  } catch (error) {
    // Compiling the whole source reports it.
    if (error instanceof LuaSyntaxError) return undefined;
    throw error;
  }
}
