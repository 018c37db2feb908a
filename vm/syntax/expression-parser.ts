import type { ByteString } from '../vm.ts';
import type { Lexer } from './lexer.ts';
import type { Scope } from './scope.ts';
import type { Call, Constant, Expression, Field, FunctionNode, Place, TableNode } from './tree.ts';

// Lua's own limits, kept so that what loads here loads on any runtime.
const MAX_LEVELS = 200;
const MAX_REGISTERS = 254;
const [COMPARISON_PRIORITY, UNARY_PRIORITY] = [3, 8];

/** How tightly a binary operator binds; 0 for any other token. */
function priorityOf(token: string): number {
  switch (token) {
    case 'or':
      return 1;
    case 'and':
      return 2;
    case '==':
    case '~=':
    case '<':
    case '>':
    case '<=':
    case '>=':
      return COMPARISON_PRIORITY;
    case '..':
      return 5;
    case '+':
    case '-':
      return 6;
    case '*':
    case '/':
    case '%':
      return 7;
    case '^':
      return 10;
    default:
      return 0;
  }
}

const constant = (value: Constant['value']): Constant => ({ kind: 'constant', value });

function isData(key: Expression | undefined, value: Expression): boolean {
  const hasKey = key === undefined || (key.kind === 'constant' && key.value !== undefined);
  return hasKey && (value.kind === 'constant' || (value.kind === 'table' && value.isData));
}

export abstract class ExpressionParser {
  /** Whether to leave out the fields of one of the top level's tables of constants. */
  dropsData: ((start: number, end: number) => boolean) | undefined = undefined;
  protected scope!: Scope;
  private depth = 0;
  private readonly fieldNames = new Map<ByteString, Constant>();

  constructor(protected readonly lexer: Lexer) {}

  /** From the parameters to the `end`. */
  protected abstract functionBody(name: ByteString | undefined, isMethod: boolean, line: number): FunctionNode;

  /** Checks that the source may nest this much deeper. */
  protected checkDepth(more: number): void {
    if (this.depth + more > MAX_LEVELS) this.scope.exceed(MAX_LEVELS, 'syntax levels');
  }

  protected descend(): void {
    this.checkDepth(1);
    this.depth++;
  }

  protected ascend(): void {
    this.depth--;
  }

  /** @param held How many values, besides the locals, Lua holds in registers meanwhile. */
  protected expressions(held = 0): Expression[] {
    const list = [this.expression()];
    while (this.lexer.accept(',')) {
      if (this.scope.localCount + held + list.length > MAX_REGISTERS)
        this.lexer.fail('function or expression needs too many registers');
      list.push(this.expression());
    }
    return list;
  }

  /** Stops at an operator that binds no more tightly than `limit`. */
  protected expression(limit = 0): Expression {
    const { lexer } = this;
    this.descend();
    let left = this.operand();
    for (let priority; (priority = priorityOf(lexer.token)) > limit;) {
      const { token: operator, line } = lexer;
      lexer.advance();
      const right = this.expression(operator === '..' || operator === '^' ? priority - 1 : priority);
      const isMoot =
        left.kind === 'constant' && operator === (left.value === undefined || left.value === false ? 'or' : 'and');
      const at = priority === COMPARISON_PRIORITY ? lexer.lastLine : line;
      left = isMoot ? { kind: 'parentheses', inner: right } : { kind: 'binary', operator, left, right, line: at };
    }
    this.ascend();
    return left;
  }

  private operand(): Expression {
    const { lexer } = this;
    const { token, line } = lexer;
    switch (token) {
      case '<name>':
        return this.suffixed();
      case '<number>':
      case '<string>':
        return this.literal(lexer.value);
      case '{':
        return this.table();
      case 'nil':
        return this.literal(undefined);
      case 'true':
      case 'false':
        return this.literal(token === 'true');
      case '...':
        if (!this.scope.owner.isVararg) lexer.fail("cannot use '...' outside a vararg function");
        lexer.advance();
        return { kind: 'vararg' };
      case 'function':
        lexer.advance();
        return this.functionBody(undefined, false, lexer.line);
      case 'not':
      case '#':
      case '-': {
        lexer.advance();
        const operand = this.expression(UNARY_PRIORITY);
        if (token === '-' && operand.kind === 'constant' && typeof operand.value === 'number')
          return constant(-operand.value);
        return { kind: 'unary', operator: token, operand, line };
      }
      default:
        return this.suffixed();
    }
  }

  private literal(value: Constant['value']): Constant {
    this.lexer.advance();
    return constant(value);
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
    for (let value = lexer.token === '<name>' ? this.named() : this.parenthesized(); ;) {
      switch (lexer.token) {
        case '.':
          lexer.advance();
          value = this.field(value);
          break;
        case '[':
          value = { kind: 'index', object: value, key: this.key(), line: lexer.lastLine };
          break;
        case ':':
          lexer.advance();
          value = this.call(value, lexer.name());
          break;
        case '(':
        case '{':
        case '<string>':
          value = this.call(value, undefined);
          break;
        default:
          return value;
      }
    }
  }

  private parenthesized(): Expression {
    const { lexer } = this;
    const { line } = lexer;
    if (!lexer.accept('(')) lexer.fail('unexpected symbol');
    const inner = this.expression();
    lexer.close(')', '(', line);
    return { kind: 'parentheses', inner };
  }

  /** From a `[` to its `]`. */
  private key(): Expression {
    this.lexer.advance();
    const key = this.expression();
    this.lexer.expect(']');
    return key;
  }

  private call(callee: Expression, method: ByteString | undefined): Call {
    const { line } = this.lexer;
    return { kind: 'call', callee, method, args: this.args(method === undefined ? 1 : 2), line };
  }

  private args(held: number): Expression[] {
    const { lexer } = this;
    const { token, line } = lexer;
    if (token === '{' || token === '<string>') return [this.operand()];
    if (token !== '(') lexer.fail('function arguments expected');
    if (line !== lexer.lastLine) lexer.fail('ambiguous syntax (function call x new statement)');
    lexer.advance();
    const args = lexer.token === ')' ? [] : this.expressions(held);
    lexer.close(')', '(', line);
    return args;
  }

  /** Rows of data repeat their names. One node for each saves memory, and lets the JavaScript engine look it up once. */
  private fieldName(name: ByteString): Constant {
    let node = this.fieldNames.get(name);
    if (node === undefined) this.fieldNames.set(name, (node = constant(name)));
    return node;
  }

  protected table(): TableNode {
    const { lexer } = this;
    const { start, line } = lexer;
    const fields: Field[] = [];
    let isAllData = true;
    lexer.advance();
    while (lexer.token !== '}') {
      const isNamed = lexer.token === '<name>' && lexer.isBeforeAssignment();
      const key = isNamed ? this.fieldName(lexer.name()) : lexer.token === '[' ? this.key() : undefined;
      if (key) lexer.expect('=');
      const value = this.expression();
      fields.push({ key, value });
      isAllData &&= isData(key, value);
      if (!lexer.accept(',') && !lexer.accept(';')) break;
    }
    const end = lexer.offset;
    lexer.close('}', '{', line);
    const isDropped = isAllData && this.dropsData?.(start, end) === true && this.scope.owner.index === 0;
    return { kind: 'table', fields: isDropped ? [] : fields, isData: isAllData, start, end, line };
  }
}
