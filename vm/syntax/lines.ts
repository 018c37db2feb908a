import type { Block, FunctionNode } from './tree.ts';

function* linesIn(block: Block): Generator<number> {
  for (const statement of block) {
    if (statement.kind !== 'label' && statement.kind !== 'do') yield statement.line;
    if ('body' in statement) yield* linesIn(statement.body);
    if (statement.kind !== 'if') continue;
    for (const { line, body } of statement.clauses) yield* [line, ...linesIn(body)];
    yield* linesIn(statement.otherwise);
  }
}

/** The lines at which a debugger can stop in a function: where each of its statements starts, and its `end`. */
export function linesOf({ body, lastLine }: FunctionNode): Set<number> {
  const lines = new Set(linesIn(body));
  return lastLine > 0 ? lines.add(lastLine) : lines;
}
