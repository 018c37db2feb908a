import type { ByteString } from '../vm.ts';
import { ExpressionParser } from './expression-parser.ts';
import type { Clause, Expression, Label, Place, Statement, StatementOf } from './tree.ts';

/** The locals in which Lua keeps the state of a `for` loop. They count towards its limit. */
const LOOP_STATE = ['(for state)', '(for limit)', '(for step)'];

const endsBlock = (token: string): boolean =>
  token === 'end' || token === 'else' || token === 'elseif' || token === '<eof>' || token === 'until';

export abstract class StatementParser extends ExpressionParser {
  /** Up to the end of the block. */
  protected statements(): Statement[] {
    const { lexer } = this;
    const list: Statement[] = [];
    for (let token = ''; token !== 'return' && !endsBlock((token = lexer.token));) {
      this.descend();
      if (token === 'local') this.local(list);
      else if (token === '::') this.labels(list);
      else if (!lexer.accept(';')) list.push(this.statement());
      this.ascend();
    }
    return list;
  }

  private block(isLoop = false): Statement[] {
    this.scope.open(isLoop);
    const body = this.statements();
    this.scope.close();
    return body;
  }

  private blockToEnd(opener: string, line: number): Statement[] {
    const body = this.block(opener !== 'do');
    this.lexer.close('end', opener, line);
    return body;
  }

  private statement(): Statement {
    const { lexer } = this;
    const { token, line } = lexer;
    switch (token) {
      case '<name>':
        return lexer.value === 'goto' && lexer.isBeforeName() ? this.goto(lexer.line) : this.callOrAssignment(line);
      case 'if':
        return this.branches(line);
      case 'function':
        return this.functionStatement(line);
      case 'return': {
        lexer.advance();
        const values = endsBlock(lexer.token) || lexer.token === ';' ? [] : this.expressions();
        lexer.accept(';');
        return { kind: 'return', values, line };
      }
      case 'for':
        return this.loop(line);
      case 'do':
        lexer.advance();
        return { kind: 'do', body: this.blockToEnd('do', line), line };
      case 'while': {
        lexer.advance();
        const condition = this.expression();
        lexer.expect('do');
        return { kind: 'while', condition, body: this.blockToEnd('while', line), line };
      }
      case 'repeat':
        return this.repeat(line);
      case 'break':
        lexer.advance();
        this.scope.addBreak(line);
        return { kind: 'break', line };
      default:
        return this.callOrAssignment(line);
    }
  }

  private goto(line: number): Statement {
    this.lexer.advance();
    const jump: StatementOf<'goto'> = { kind: 'goto', label: { name: this.lexer.name(), line, isLoop: false }, line };
    this.scope.addGoto(jump);
    return jump;
  }

  private labels(list: Statement[]): void {
    const { lexer, scope } = this;
    const labels: Label[] = [];
    while (lexer.token === '::') {
      const { line } = lexer;
      lexer.advance();
      const label = { name: lexer.name(), line, isLoop: false };
      scope.addLabel(label);
      labels.push(label);
      list.push({ kind: 'label', label, line });
      lexer.expect('::');
      while (lexer.accept(';'));
    }
    for (const label of labels.reverse()) scope.resolveJumps(label, endsBlock(lexer.token) && lexer.token !== 'until');
  }

  /** The names of locals to come, after `reserved` others. */
  private names(reserved: number): ByteString[] {
    const names = [this.lexer.name()];
    this.scope.reserve(reserved + 1);
    while (this.lexer.accept(',')) this.scope.reserve(reserved + names.push(this.lexer.name()));
    return names;
  }

  private local(list: Statement[]): void {
    const { lexer, scope } = this;
    const { line } = lexer;
    lexer.advance();
    if (!lexer.accept('function')) {
      const names = this.names(0);
      const values = lexer.accept('=') ? this.expressions() : [];
      list.push({ kind: 'local', variables: names.map((name) => scope.declare(name)), values, line });
      return;
    }
    const variable = scope.declare(lexer.name());
    const values = [this.functionBody(variable.name, false, lexer.line)];
    // If it calls itself, the variable must exist before the function does.
    list.push({ kind: 'local', variables: [variable], values: variable.captured ? [] : values, line });
    if (!variable.captured) return;
    list.push({ kind: 'assign', targets: [this.target({ kind: 'variable', variable })], values, line, lastLine: line });
  }

  private functionStatement(line: number): Statement {
    const { lexer } = this;
    lexer.advance();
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
    else if (expression.kind !== 'global' && expression.kind !== 'index') return this.lexer.fail('syntax error');
    return expression;
  }

  private callOrAssignment(line: number): Statement {
    const { lexer } = this;
    const first = this.suffixed();
    if (lexer.token !== '=' && lexer.token !== ',')
      return first.kind === 'call' ? { kind: 'call', call: first, line } : lexer.fail("'=' expected");
    const targets = [this.target(first)];
    while (lexer.accept(',')) {
      const next = this.suffixed();
      this.checkDepth(targets.length);
      targets.push(this.target(next));
    }
    lexer.expect('=');
    return { kind: 'assign', targets, values: this.expressions(), line, lastLine: lexer.lastLine };
  }

  private branches(line: number): Statement {
    const { lexer } = this;
    const clauses: Clause[] = [];
    do {
      lexer.advance();
      const at = lexer.lastLine;
      const condition = this.expression();
      lexer.expect('then');
      clauses.push({ condition, body: this.block(), line: at });
    } while (lexer.token === 'elseif');
    const otherwise = lexer.accept('else') ? this.block() : [];
    lexer.close('end', 'if', line);
    return { kind: 'if', clauses, otherwise, line };
  }

  private repeat(start: number): Statement {
    const { lexer, scope } = this;
    lexer.advance();
    scope.open(true);
    const body = this.statements();
    lexer.close('until', 'repeat', start);
    const line = lexer.lastLine;
    const condition = this.expression();
    scope.close();
    return { kind: 'repeat', condition, body, line };
  }

  private loop(start: number): Statement {
    const { lexer, scope } = this;
    lexer.advance();
    const names = this.names(LOOP_STATE.length);
    const kind = names.length === 1 && lexer.accept('=') ? 'count' : 'iterate';
    if (kind === 'iterate' && !lexer.accept('in')) lexer.fail(`${names.length === 1 ? "'=' or " : ''}'in' expected`);
    const line = kind === 'count' ? start : lexer.line;
    const values = kind === 'count' ? this.bounds() : this.expressions();
    lexer.expect('do');
    scope.open(false);
    const state = LOOP_STATE.map((name) => scope.declare(name));
    const variables = names.map((name) => scope.declare(name));
    const body = this.blockToEnd('for', start);
    scope.close();
    return { kind, state, values, variables, body, line };
  }

  private bounds(): Expression[] {
    const first = this.expression();
    this.lexer.expect(',');
    const limit = this.expression();
    return this.lexer.accept(',') ? [first, limit, this.expression()] : [first, limit];
  }
}
