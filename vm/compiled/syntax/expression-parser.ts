import type { ByteString } from '../../vm.ts';
import type { Lexer } from './lexer.ts';
import type { Scope } from './scope.ts';
import type { Constant, Expression, Field, FunctionNode, Place, TableNode } from './tree.ts';

// Lua's own limits, kept so that what loads here loads on any runtime.
const DEEPEST = 200;
const LONGEST_LIST = 254;
const UNARY_PRIORITY = 8;
/** How tightly each operator binds on its left and on its right. */
const PRIORITIES = new Map<string, readonly [number, number]>([
  ['or', [1, 1]],
  ['and', [2, 2]],
  ...['<', '>', '<=', '>=', '~=', '=='].map((operator) => [operator, [3, 3]] as const),
  ['..', [5, 4]],
  ...['+', '-'].map((operator) => [operator, [6, 6]] as const),
  ...['*', '/', '%'].map((operator) => [operator, [7, 7]] as const),
  ['^', [10, 9]],
]);

export const constant = (value: Constant['value']): Constant => ({ kind: 'constant', value });

function isData({ key, value }: Field): boolean {
  const hasKey = key === undefined || (key.kind === 'constant' && key.value !== undefined);
  return hasKey && (value.kind === 'constant' || (value.kind === 'table' && value.isData));
}

export abstract class ExpressionParser {
  protected scope!: Scope;
  private depth = 0;

  constructor(protected readonly lexer: Lexer) {}

  /** From the parameters to the `end`. */
  protected abstract functionBody(name: ByteString | undefined, isMethod: boolean, line: number): FunctionNode;

  protected descend(): void {
    if (++this.depth > DEEPEST) this.lexer.fail();
  }

  protected ascend(): void {
    this.depth--;
  }

  protected expressions(): Expression[] {
    const list = [this.expression()];
    while (this.lexer.accept(',')) list.push(this.expression());
    return list.length > LONGEST_LIST ? this.lexer.fail() : list;
  }

  /** Stops at an operator that binds no more tightly than `limit`. */
  protected expression(limit = 0): Expression {
    const { lexer } = this;
    this.descend();
    let left = this.operand();
    for (let priority; (priority = PRIORITIES.get(lexer.token)) && priority[0] > limit;) {
      const { token: operator, line } = lexer;
      lexer.advance();
      const right = this.expression(priority[1]);
      const isMoot =
        left.kind === 'constant' && operator === (left.value === undefined || left.value === false ? 'or' : 'and');
      if (isMoot) left = { kind: 'parentheses', inner: right };
      else left = { kind: 'binary', operator, left, right, line: priority[0] === 3 ? lexer.lastLine : line };
    }
    this.ascend();
    return left;
  }

  private operand(): Expression {
    const { lexer } = this;
    const { token, value, line } = lexer;
    if (token === '{') return this.table();
    if (token === '<name>' || token === '(') return this.suffixed();
    lexer.advance();
    switch (token) {
      case '<constant>':
        return constant(value);
      case 'nil':
        return constant(undefined);
      case 'true':
      case 'false':
        return constant(token === 'true');
      case '...':
        return this.scope.owner.isVararg ? { kind: 'vararg' } : lexer.fail();
      case 'function':
        return this.functionBody(undefined, false, lexer.line);
      case 'not':
      case '#':
      case '-': {
        const operand = this.expression(UNARY_PRIORITY);
        if (token === '-' && operand.kind === 'constant' && typeof operand.value === 'number')
          return constant(-operand.value);
        return { kind: 'unary', operator: token, operand, line };
      }
      default:
        return lexer.fail();
    }
  }

  protected named(): Place {
    const { line } = this.lexer;
    const name = this.lexer.name();
    const variable = this.scope.resolve(name);
    return variable ? { kind: 'variable', variable } : { kind: 'global', name, line };
  }

  protected field(object: Expression): Place {
    return { kind: 'index', object, key: constant(this.lexer.name()), line: this.lexer.lastLine };
  }

  /** A name or a bracketed expression, with the indexings and calls that follow it. */
  protected suffixed(): Expression {
    const { lexer } = this;
    let value: Expression = lexer.accept('(') ? { kind: 'parentheses', inner: this.closedBy(')') } : this.named();
    for (;;) {
      if (lexer.accept('.')) {
        value = this.field(value);
      } else if (lexer.accept('[')) {
        value = { kind: 'index', object: value, key: this.closedBy(']'), line: lexer.lastLine };
      } else {
        const method = lexer.accept(':') ? lexer.name() : undefined;
        const { line } = lexer;
        const args = this.args();
        if (!args) return method === undefined ? value : lexer.fail();
        value = { kind: 'call', callee: value, method, args, line };
      }
    }
  }

  private closedBy(token: string): Expression {
    const inner = this.expression();
    this.lexer.expect(token);
    return inner;
  }

  private args(): Expression[] | undefined {
    const { lexer } = this;
    if (lexer.token === '{' || (lexer.token === '<constant>' && typeof lexer.value === 'string'))
      return [this.operand()];
    if (lexer.token !== '(') return undefined;
    // Lua 5.1 refuses to guess whether a bracket on a new line starts a statement.
    if (lexer.line !== lexer.lastLine) lexer.fail();
    lexer.advance();
    if (lexer.accept(')')) return [];
    const args = this.expressions();
    lexer.expect(')');
    return args;
  }

  private table(): TableNode {
    const { lexer } = this;
    const { line } = lexer;
    const fields: Field[] = [];
    lexer.advance();
    while (lexer.token !== '}') {
      const isNamed = lexer.token === '<name>' && lexer.peek() === '=';
      const key = isNamed ? constant(lexer.name()) : lexer.accept('[') ? this.closedBy(']') : undefined;
      if (key) lexer.expect('=');
      fields.push({ key, value: this.expression() });
      if (!lexer.accept(',') && !lexer.accept(';')) break;
    }
    lexer.expect('}');
    return { kind: 'table', fields, isData: fields.every(isData), line };
  }
}
