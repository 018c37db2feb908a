import { LuaError } from '../../vm/errors.ts';
import { sourceText } from '../../vm/lib/source.ts';
import { LuaSyntaxError } from '../../vm/syntax/error.ts';
import { parse } from '../../vm/syntax/parser.ts';
import { tokenize } from '../../vm/syntax/tokens.ts';
import type { Block, Expression, FunctionNode, Statement } from '../../vm/syntax/tree.ts';
import type { ByteString } from '../../vm/vm.ts';

/** One `function` of a source. */
export class FunctionOutline {
  readonly line: number;
  private tokens: string | undefined = undefined;
  private readonly source: ByteString;

  /** @param name Such as `tick` or `Shop.open`; `undefined` when it is anonymous, as it is in a table constructor. */
  constructor(
    readonly name: string | undefined,
    { line, start, end, isMethod }: FunctionNode,
    chunk: ByteString,
  ) {
    this.line = line;
    this.source = (isMethod ? 'self ' : '') + chunk.slice(start, end);
  }

  /** Its parameters and its body, without comments or layout. */
  get text(): string {
    return (this.tokens ??= [...tokenize(this.source)]
      .filter(({ type }) => type !== '<comment>')
      .map(({ start, end }) => this.source.slice(start, end))
      .join(' '));
  }
}

function dottedName(place: Expression): string | undefined {
  if (place.kind === 'global') return place.name;
  if (place.kind === 'variable') return place.variable.name;
  if (place.kind !== 'index' || place.key.kind !== 'constant' || typeof place.key.value !== 'string') return undefined;
  const owner = dottedName(place.object);
  return owner && `${owner}.${place.key.value}`;
}

function blocksOf(statement: Statement): readonly Block[] {
  if (statement.kind === 'if') return [...statement.clauses.map(({ body }) => body), statement.otherwise];
  return 'body' in statement ? [statement.body] : [];
}

/** The name that each function is assigned to. */
function assignedNames(functions: readonly FunctionNode[]): Map<Expression, string | undefined> {
  const names = new Map<Expression, string | undefined>();
  const blocks = functions.map(({ body }) => body);
  for (const block of blocks) {
    for (const statement of block) {
      blocks.push(...blocksOf(statement));
      if (statement.kind !== 'local' && statement.kind !== 'assign') continue;
      statement.values.forEach((value, i) => {
        if (value.kind !== 'function') return;
        const target = statement.kind === 'assign' ? statement.targets.at(i) : undefined;
        names.set(value, statement.kind === 'local' ? statement.variables.at(i)?.name : target && dottedName(target));
      });
    }
  }
  return names;
}

/** The functions of a source, in the order of their keywords. A source that does not compile has none. */
export function outline(source: ByteString): FunctionOutline[] {
  if (!source.includes('function')) return [];
  try {
    const chunk = sourceText(source, '=source');
    const functions = parse(chunk);
    const names = assignedNames(functions);
    return functions.slice(1).map((node) => new FunctionOutline(names.get(node), node, chunk));
  } catch (error) {
    if (error instanceof LuaSyntaxError || error instanceof LuaError) return [];
    throw error;
  }
}
