import { shortSource } from '../lib/source.ts';
import type { ByteString } from '../vm.ts';
import { writeScript } from './codegen/script.ts';
import { scriptComments } from './codegen/source-map.ts';
import { Script } from './codegen/writer.ts';
import { evaluate } from './evaluate.ts';
import type { Watcher } from './runtime/operations.ts';
import type { Site } from './runtime/stack.ts';
import { newTable, rawSet, setList } from './runtime/table.ts';
import type { Fn, Proto, Table, Value } from './runtime/values.ts';
import { parse } from '../syntax/parser.ts';
import { type Constant, type Expression, type FunctionNode, isBoxed, type TableNode } from '../syntax/tree.ts';

/** What generated code names, by name. */
export type Support = Readonly<Record<string, unknown>>;

/** One compiled source. It keeps the text but not the syntax tree, which is large, and parses again at need. */
export class Chunk {
  readonly shortName: ByteString;
  /** Site 0 is none. */
  readonly sites: Site[] = [{ line: 0, names: [] }];
  readonly protos: readonly Proto[];
  /** Hears of each function that the top level makes. */
  onDefinition: ((made: Fn) => void) | undefined = undefined;
  /** The syntax of each table of constants. Most are built once, so the first build lets go of it. */
  private tables: (TableNode | undefined)[];
  private keepsTables = false;

  /** Throws `LuaSyntaxError`. */
  constructor(
    readonly source: ByteString,
    readonly name: ByteString,
    private readonly support: Support,
    private readonly withSourceMap: boolean,
  ) {
    this.shortName = shortSource(name);
    const functions = parse(source);
    this.protos = functions.map(({ index, line, lastLine, parameters, isVararg, upvalues, assigns }) => ({
      chunk: this,
      index,
      line,
      lastLine,
      parameters: parameters.map((variable) => variable.name),
      isVararg,
      upvalues: upvalues.map((variable) => ({
        name: variable.name,
        boxed: isBoxed(variable),
        assigned: assigns.includes(variable),
      })),
      make: undefined as never,
      resumable: undefined,
    }));
    this.tables = this.compile(functions, false);
  }

  /** The function that runs the chunk. */
  main(env: Table): Fn {
    return this.protos[0].make(env);
  }

  compileResumable(): void {
    this.compile(parse(this.source), true);
  }

  /** A new table of constants. */
  data(index: number, watcher: Watcher | undefined): Value {
    if (this.tables[index] === undefined) {
      const script = new Script(false, []);
      writeScript(script, parse(this.source), []);
      this.tables = script.data;
      this.keepsTables = true;
    }
    const node = this.tables[index] as TableNode;
    if (!this.keepsTables) this.tables[index] = undefined;
    return build(node, watcher);
  }

  private compile(functions: readonly FunctionNode[], resumable: boolean): TableNode[] {
    const script = new Script(resumable, this.sites);
    const lines = writeScript(script, functions, Object.keys(this.support));
    const file = this.name[0] === '@' ? this.name.slice(1) : this.shortName;
    const comments = scriptComments(
      lines,
      file,
      resumable ? '.coroutine' : '',
      this.withSourceMap ? this.source : undefined,
    );
    const install = evaluate<(support: Support, chunk: Chunk, protos: readonly Proto[]) => void>(
      lines.map(({ code }) => code).join('\n') + comments,
    );
    install(this.support, this, this.protos);
    return script.data;
  }
}

function build(node: Expression, watcher: Watcher | undefined): Value {
  if (node.kind !== 'table') return (node as Constant).value;
  const table = newTable();
  watcher?.made(table);
  let list: Value[] | undefined;
  for (const { key, value } of node.fields) {
    if (key) rawSet(table, build(key, watcher), build(value, watcher));
    else (list ??= [undefined]).push(build(value, watcher));
  }
  if (list) setList(table, list);
  return table;
}
