/** The Lua parser. It resolves names in the same pass, and throws `LuaSyntaxError` in Lua's own words. */

import type { ByteString } from '../vm.ts';
import { Lexer } from './lexer.ts';
import { Scope } from './scope.ts';
import { StatementParser } from './statement-parser.ts';
import type { Block, FunctionNode, TableNode, Variable } from './tree.ts';

export const NO_BODY: Block = [];

/** A chunk's functions, itself first. */
export function parse(source: ByteString): FunctionNode[] {
  return new Parser(source, true).chunk();
}

/** As `parse`, but only the chunk itself keeps its body. To let go of the others early saves much time and memory. */
export function preparse(source: ByteString): FunctionNode[] {
  return new Parser(source, false).chunk();
}

/** As `parse`, but the top level's tables of constants have no fields, apart from those around an offset. */
export function parseCode(source: ByteString, around = -1): FunctionNode[] {
  const parser = new Parser(source, true);
  parser.dropsData = (start, end) => around < start || around >= end;
  return parser.chunk();
}

/**
 * Parses one function of a chunk again, for its body. The functions inside it are skipped, and have none.
 * @param functions What `preparse` gave.
 */
export function reparse(source: ByteString, functions: readonly FunctionNode[], index: number): FunctionNode {
  const parser = new Parser(source, true, functions);
  return index === 0 ? parser.chunk()[0] : parser.function(functions[index]);
}

/** Parses a table of constants again. */
export function reparseTable(source: ByteString, table: TableNode): TableNode {
  return new Parser(source, true).data(table);
}

class Parser extends StatementParser {
  private readonly functions: FunctionNode[] = [];
  private readonly bindings = new Map<ByteString, Variable | undefined>();
  private nextIndex = 0;

  /** @param known The result of an earlier parse, which lets this one skip inner functions. */
  constructor(
    source: ByteString,
    private readonly keepsBodies: boolean,
    private readonly known?: readonly FunctionNode[],
  ) {
    super(new Lexer(source));
  }

  chunk(): FunctionNode[] {
    const main = this.openFunction(undefined, false, 0);
    main.isVararg = true;
    this.lexer.advance();
    main.body = this.statements();
    this.lexer.expect('<eof>');
    this.closeFunction(main);
    return this.functions;
  }

  function({ index, name, isMethod, line, start, startLine, upvalues }: FunctionNode): FunctionNode {
    this.nextIndex = index;
    for (const variable of upvalues) this.bindings.set(variable.name, variable);
    this.lexer.seek(start, startLine);
    return this.readFunction(name, isMethod, line);
  }

  data({ start, line }: TableNode): TableNode {
    this.openFunction(undefined, false, 0);
    this.lexer.seek(start, line);
    return this.table();
  }

  protected functionBody(name: ByteString | undefined, isMethod: boolean, line: number): FunctionNode {
    return this.known ? this.skipFunction(this.known[this.nextIndex]) : this.readFunction(name, isMethod, line);
  }

  private readFunction(name: ByteString | undefined, isMethod: boolean, line: number): FunctionNode {
    const { lexer } = this;
    const node = this.openFunction(name, isMethod, line);
    lexer.expect('(');
    if (isMethod) node.parameters.push(this.scope.declare('self'));
    if (lexer.token !== ')') {
      do {
        if (lexer.token === '<name>') node.parameters.push(this.scope.declare(lexer.name()));
        else node.isVararg = lexer.accept('...') || lexer.fail("<name> or '...' expected");
      } while (!node.isVararg && lexer.accept(','));
    }
    lexer.expect(')');
    const body = this.statements();
    if (this.keepsBodies) node.body = body;
    node.lastLine = lexer.line;
    node.end = lexer.offset;
    lexer.close('end', 'function', line);
    this.closeFunction(node);
    return node;
  }

  /** Has the effect on the scope that reading the function would. */
  private skipFunction(known: FunctionNode): FunctionNode {
    const current = ({ name }: Variable): Variable => this.scope.resolve(name) as Variable;
    const node = { ...known, upvalues: known.upvalues.map(current), assigns: known.assigns.map(current) };
    for (const variable of node.upvalues) variable.captured = true;
    for (const variable of node.assigns) this.scope.assign(variable);
    this.nextIndex = known.nextIndex;
    this.lexer.seek(known.end, known.lastLine);
    return node;
  }

  private openFunction(name: ByteString | undefined, isMethod: boolean, line: number): FunctionNode {
    const { lexer } = this;
    const outer = this.functions.length > 0 ? this.scope : undefined;
    const node: FunctionNode = {
      kind: 'function',
      index: this.nextIndex++,
      nextIndex: 0,
      name,
      parameters: [],
      upvalues: [],
      assigns: [],
      line,
      lastLine: 0,
      start: lexer.start,
      startLine: lexer.line,
      end: 0,
      isMethod,
      isVararg: false,
      hasLabels: false,
      hasLoops: false,
      body: NO_BODY,
    };
    this.functions.push(node);
    this.scope = new Scope(node, outer, this.bindings, lexer);
    return node;
  }

  private closeFunction(node: FunctionNode): void {
    node.nextIndex = this.nextIndex;
    this.scope.close();
    this.scope = this.scope.outer ?? this.scope;
  }
}
