import { shortSource } from '../lib/source.ts';
import { NO_BODY, preparse, reparse, reparseTable } from '../syntax/parser.ts';
import type { FunctionNode, TableNode } from '../syntax/tree.ts';
import type { ByteString } from '../vm.ts';
import { type Form, PLAIN } from './codegen/forms.ts';
import { chunkUrl } from './codegen/literals.ts';
import { writeScript } from './codegen/script.ts';
import type { sourceMapComment } from './codegen/source-map.ts';
import { type Instrument, type Pools, Script } from './codegen/writer.ts';
import { evaluate } from './evaluate.ts';
import { buildData } from './interpreter/tables.ts';
import { Proto } from './proto.ts';
import type { Watcher } from './runtime/operations.ts';
import type { Site } from './runtime/stack.ts';
import type { Support } from './runtime/support.ts';
import type { Fn, Table, Value } from './runtime/values.ts';

/**
 * When a function is compiled: `tiered` once it has been interpreted a few times, `compiled` at its first call, and
 * `mapped` at once and with a source map, since developer tools see only compiled code.
 */
export type Mode = 'tiered' | 'compiled' | 'mapped';

/** One loaded source. It keeps the text but not the syntax tree, which is large, and parses a function again at need. */
export class Chunk implements Pools {
  /** Site 0 is none. */
  readonly sites: Site[] = [{ line: 0, names: [] }];
  readonly tables: TableNode[] = [];
  /** Only in the mode `compiled`. */
  instrument: Instrument | undefined = undefined;
  /** Hears of each function that the top level makes. */
  onDefinition: ((made: Fn) => void) | undefined = undefined;
  /** Its functions, without their bodies. */
  readonly outline: readonly FunctionNode[];
  private readonly protos: (Proto | undefined)[] = [];
  /** The top level's tree from the first parse, until it is asked for. */
  private topLevel: FunctionNode | undefined;
  /** Most tables of constants are built once, so the first build lets go of the syntax, and only a second keeps it. */
  private readonly rebuilt: (TableNode | undefined)[] = [];
  private knownShortName: ByteString | undefined = undefined;

  /** Throws `LuaSyntaxError`. */
  constructor(
    readonly source: ByteString,
    readonly name: ByteString,
    readonly support: Support,
    readonly mode: Mode,
    /** Given in the mode `mapped`. */
    private readonly sourceMap?: typeof sourceMapComment,
  ) {
    this.outline = preparse(source);
    const [main] = this.outline;
    this.topLevel = { ...main };
    main.body = NO_BODY;
    if (mode !== 'mapped') return;
    const functions = this.outline.map(({ index }) => this.parse(index));
    this.compile(PLAIN, functions).forEach((bind, index) => (this.proto(index).bind = bind));
  }

  get shortName(): ByteString {
    return (this.knownShortName ??= shortSource(this.name));
  }

  /** The function that runs the chunk. */
  main(env: Table): Fn {
    return this.proto(0).instantiate(env, []);
  }

  proto(index: number): Proto {
    return (this.protos[index] ??= new Proto(this, this.outline[index]));
  }

  /** A function's syntax tree. Those inside it have no bodies. */
  parse(index: number): FunctionNode {
    const { topLevel } = this;
    if (index > 0 || topLevel === undefined) return reparse(this.source, this.outline, index);
    this.topLevel = undefined;
    return topLevel;
  }

  /** Compiles some of its functions, as one script. */
  compile<T>(form: Form<T>, functions: readonly FunctionNode[]): T[] {
    const lines = writeScript(new Script(form.resumable, this), form, functions, Object.keys(this.support));
    const url = chunkUrl(this.name[0] === '@' ? this.name.slice(1) : this.shortName);
    const suffix = `${functions[0].index > 0 ? `.${functions[0].line}` : ''}${form.suffix}`;
    const comments = `\n//# sourceURL=${url}${suffix}.js${this.sourceMap?.(lines, url, this.source) ?? ''}`;
    const code = lines.map((line) => line.code).join('\n') + comments;
    return evaluate<(support: Support, chunk: Chunk) => T[]>(code)(this.support, this);
  }

  /** A new table of constants, for compiled code. */
  data(index: number, watcher: Watcher | undefined): Value {
    const node = this.tables[index];
    if (node.fields.length === 0) return buildData((this.rebuilt[index] ??= reparseTable(this.source, node)), watcher);
    this.tables[index] = { ...node, fields: [] };
    return buildData(node, watcher);
  }
}
