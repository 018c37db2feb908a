import type { ByteString } from '../../vm.ts';
import { ExpressionParser } from './expression-parser.ts';
import { Lexer } from './lexer.ts';
import { Scope } from './scope.ts';
import type { Clause, Expression, FunctionNode, Place, Statement, Variable } from './tree.ts';

const BLOCK_ENDS = new Set(['<eof>', 'end', 'else', 'elseif', 'until']);

/** A chunk's functions, itself first. Throws `Malformed`. */
export function parse(source: ByteString): FunctionNode[] {
  return new Parser(new Lexer(source)).chunk();
}

class Parser extends ExpressionParser {
  private readonly functions: FunctionNode[] = [];

  chunk(): FunctionNode[] {
    const main = this.openFunction(undefined, 0);
    main.isVararg = true;
    main.body = this.block();
    this.lexer.expect('<eof>');
    return this.functions;
  }

  private openFunction(name: ByteString | undefined, line: number): FunctionNode {
    const outer = this.functions.length > 0 ? this.scope : undefined;
    const index = this.functions.length;
    const node: FunctionNode = {
      kind: 'function',
      index,
      name,
      parent: outer?.owner,
      parameters: [],
      upvalues: [],
      assigns: new Set(),
      line,
      lastLine: 0,
      isVararg: false,
      body: [],
    };
    this.functions.push(node);
    this.scope = new Scope(node, outer);
    return node;
  }

  protected functionBody(name: ByteString | undefined, isMethod: boolean, line: number): FunctionNode {
    const { lexer, scope: outer } = this;
    const node = this.openFunction(name, line);
    if (isMethod) node.parameters.push(this.declare('self'));
    lexer.expect('(');
    if (lexer.token !== ')') {
      do {
        node.isVararg = lexer.accept('...');
        if (!node.isVararg) node.parameters.push(this.declare(lexer.name()));
      } while (!node.isVararg && lexer.accept(','));
    }
    lexer.expect(')');
    node.body = this.block();
    node.lastLine = lexer.line;
    lexer.expect('end');
    this.scope = outer;
    return node;
  }

  private declare(name: ByteString): Variable {
    const variable = this.scope.declare(name);
    return this.scope.overflows ? this.lexer.fail() : variable;
  }

  private scoped<T>(isLoop: boolean, read: () => T): T {
    this.scope.open(isLoop);
    const result = read();
    return this.scope.close() ? result : this.lexer.fail();
  }

  private block(isLoop = false): Statement[] {
    return this.scoped(isLoop, () => this.statements());
  }

  private blockToEnd(isLoop = false): Statement[] {
    const body = this.block(isLoop);
    this.lexer.expect('end');
    return body;
  }

  private statements(): Statement[] {
    const { lexer } = this;
    const list: Statement[] = [];
    this.descend();
    while (!BLOCK_ENDS.has(lexer.token) && list.at(-1)?.kind !== 'return') {
      if (lexer.token === '::') list.push(...this.labels());
      else if (lexer.token === 'local') list.push(...this.local());
      else if (!lexer.accept(';')) list.push(this.statement());
    }
    this.ascend();
    return list;
  }

  private statement(): Statement {
    const { lexer } = this;
    const { token, line } = lexer;
    const isGoto = token === '<name>' && lexer.value === 'goto' && lexer.peek() === '<name>';
    if ((token === '<name>' && !isGoto) || token === '(') return this.callOrAssignment(line);
    lexer.advance();
    if (isGoto) {
      const jump: Statement = { kind: 'goto', label: { name: lexer.name(), isLoop: false }, line };
      this.scope.jump(jump);
      return jump;
    }
    switch (token) {
      case 'do':
        return { kind: 'do', body: this.blockToEnd(), line };
      case 'if':
        return this.branches(line);
      case 'while': {
        const condition = this.expression();
        lexer.expect('do');
        return { kind: 'while', condition, body: this.blockToEnd(true), line };
      }
      case 'repeat':
        return this.scoped(true, () => {
          const body = this.statements();
          lexer.expect('until');
          return { kind: 'repeat', body, line: lexer.lastLine, condition: this.expression() };
        });
      case 'for':
        return this.loop(line);
      case 'function':
        return this.functionStatement(line);
      case 'return': {
        const values = BLOCK_ENDS.has(lexer.token) || lexer.token === ';' ? [] : this.expressions();
        lexer.accept(';');
        return { kind: 'return', values, line };
      }
      default:
        return token === 'break' && this.scope.inLoop ? { kind: 'break', line } : lexer.fail();
    }
  }

  private labels(): Statement[] {
    const { lexer } = this;
    const found: (Statement & { kind: 'label' })[] = [];
    while (lexer.accept('::')) {
      found.push({ kind: 'label', label: { name: lexer.name(), isLoop: false }, line: lexer.line });
      lexer.expect('::');
      while (lexer.accept(';'));
    }
    const endsBlock = BLOCK_ENDS.has(lexer.token) && lexer.token !== 'until';
    return found.every(({ label }) => this.scope.place(label, endsBlock)) ? found : lexer.fail();
  }

  private names(): ByteString[] {
    const names = [this.lexer.name()];
    while (this.lexer.accept(',')) names.push(this.lexer.name());
    return names;
  }

  private local(): Statement[] {
    const { lexer } = this;
    const { line } = lexer;
    lexer.advance();
    if (!lexer.accept('function')) {
      const names = this.names();
      const values = lexer.accept('=') ? this.expressions() : [];
      return [{ kind: 'local', variables: names.map((name) => this.declare(name)), values, line }];
    }
    const variable = this.declare(lexer.name());
    const values = [this.functionBody(variable.name, false, lexer.line)];
    if (!variable.captured) return [{ kind: 'local', variables: [variable], values, line }];
    // It calls itself, so the variable must exist before the function does.
    return [
      { kind: 'local', variables: [variable], values: [], line },
      { kind: 'assign', targets: [this.target({ kind: 'variable', variable })], values, line, lastLine: line },
    ];
  }

  private functionStatement(line: number): Statement {
    const { lexer } = this;
    let name = lexer.value as ByteString;
    let target = this.named();
    let isMethod = false;
    while (!isMethod && (lexer.accept('.') || (isMethod = lexer.accept(':')))) {
      name += (isMethod ? ':' : '.') + lexer.value;
      target = this.field(target);
    }
    const targets = [this.target(target)];
    return { kind: 'assign', targets, values: [this.functionBody(name, isMethod, line)], line, lastLine: line };
  }

  private target(expression: Expression): Place {
    if (expression.kind === 'variable') this.scope.assign(expression.variable);
    else if (expression.kind !== 'global' && expression.kind !== 'index') return this.lexer.fail();
    return expression;
  }

  private callOrAssignment(line: number): Statement {
    const { lexer } = this;
    const first = this.suffixed();
    if (first.kind === 'call') return { kind: 'call', call: first, line };
    const targets = [this.target(first)];
    while (lexer.accept(',')) targets.push(this.target(this.suffixed()));
    lexer.expect('=');
    return { kind: 'assign', targets, values: this.expressions(), line, lastLine: lexer.lastLine };
  }

  private branches(line: number): Statement {
    const { lexer } = this;
    const clauses: Clause[] = [];
    do {
      const [at, condition] = [lexer.lastLine, this.expression()];
      lexer.expect('then');
      clauses.push({ condition, body: this.block(), line: at });
    } while (lexer.accept('elseif'));
    const otherwise = lexer.accept('else') ? this.block() : [];
    lexer.expect('end');
    return { kind: 'if', clauses, otherwise, line };
  }

  private loop(line: number): Statement {
    const { lexer } = this;
    const names = this.names();
    const kind = names.length === 1 && lexer.accept('=') ? 'count' : 'iterate';
    if (kind === 'iterate') lexer.expect('in');
    if (kind === 'iterate') line = lexer.line;
    const values = this.expressions();
    if (kind === 'count' && (values.length < 2 || values.length > 3)) lexer.fail();
    lexer.expect('do');
    return this.scoped(true, () => ({
      kind,
      values,
      variables: names.map((name) => this.declare(name)),
      body: this.blockToEnd(),
      line,
    }));
  }
}
