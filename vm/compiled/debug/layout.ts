import type { Block, FunctionNode, Variable } from '../../syntax/tree.ts';
import type { Landmark } from '../codegen/writer.ts';

/** The locals in scope, as a list from the innermost outwards. */
export interface Scope {
  readonly variable: Variable;
  readonly outer: Scope | undefined;
}

/** A place at which a debugger can stop. */
export interface Point {
  /** Rises through the function. */
  readonly index: number;
  readonly line: number;
  readonly scope: Scope | undefined;
}

/** The points and the locals of one function. */
export class Layout {
  readonly points: Point[] = [];
  readonly variables: Variable[] = [];
  /** Before each statement and each `elseif`, and at the function's entry. */
  readonly starts = new Map<Landmark, Point>();
  /** After each turn of a loop, and at the function's `end`. */
  readonly ends = new Map<Landmark, Point>();

  constructor(node: FunctionNode) {
    const parameters = this.declare(undefined, node.parameters);
    this.starts.set(node, this.add(0, parameters));
    const scope = this.walk(node.body, parameters);
    if (node.index > 0) this.ends.set(node, this.add(node.lastLine, scope));
  }

  private add(line: number, scope: Scope | undefined): Point {
    const point = { index: this.points.length, line, scope };
    this.points.push(point);
    return point;
  }

  private declare(scope: Scope | undefined, variables: readonly Variable[]): Scope | undefined {
    this.variables.push(...variables);
    return variables.reduce((outer: Scope | undefined, variable) => ({ variable, outer }), scope);
  }

  /** Gives the scope at the block's end. */
  private walk(block: Block, outer: Scope | undefined): Scope | undefined {
    let scope = outer;
    for (const statement of block) {
      if (statement.kind !== 'label' && statement.kind !== 'do')
        this.starts.set(statement, this.add(statement.line, scope));
      if (statement.kind === 'local') {
        scope = this.declare(scope, statement.variables);
      } else if (statement.kind === 'if') {
        for (const [i, clause] of statement.clauses.entries()) {
          if (i > 0) this.starts.set(clause, this.add(clause.line, scope));
          this.walk(clause.body, scope);
        }
        this.walk(statement.otherwise, scope);
      } else if (statement.kind === 'do') {
        this.walk(statement.body, scope);
      } else if ('body' in statement) {
        const start = this.starts.get(statement) as Point;
        const inner = this.walk(
          statement.body,
          'state' in statement ? this.declare(scope, statement.variables) : scope,
        );
        // The condition of a `repeat` sees the locals of its body.
        this.ends.set(statement, statement.kind === 'repeat' ? this.add(statement.line, inner) : start);
      }
    }
    return scope;
  }
}
