import { parse } from '../../vm/syntax/parser.ts';
import type { Expression, FunctionNode, Variable } from '../../vm/syntax/tree.ts';
import { sourceText } from '../../vm/lib/source.ts';
import type { ByteString } from '../../vm/vm.ts';
import { type Occurrence, occurrencesIn, stringOf } from '../../vm/syntax/walk.ts';

export interface Finding {
  readonly path: string;
  readonly line: number;
  /** An error is sure to fail if the line runs. A warning may be something that only a run can show to be fine. */
  readonly level: 'error' | 'warning';
  readonly message: string;
}

/** No longer chain of fields and aliases is followed. */
const MAX_NAME_LENGTH = 16;

/** One parsed Lua file. */
export class Script {
  /** Whether it is in the copy of Cocos's own Lua that projects carry, which mentions all that Cocos has. */
  readonly isFramework: boolean;
  private readonly source: ByteString;
  private readonly functions: readonly FunctionNode[];
  private readonly values = new Map<Variable, Expression>();

  /** Throws for a syntax error. */
  constructor(
    readonly path: string,
    bytes: Uint8Array,
  ) {
    this.isFramework = `/${path}`.includes('/cocos/');
    this.source = sourceText(bytes, '=script');
    this.functions = parse(this.source);
    for (const { node, parent, statement } of this.occurrences()) {
      const variable = !parent && statement.kind === 'local' && statement.variables[statement.values.indexOf(node)];
      if (variable && !variable.reassigned) this.values.set(variable, node);
    }
  }

  occurrences(): Iterable<Occurrence> {
    return occurrencesIn(this.functions);
  }

  mentions(text: ByteString): boolean {
    return this.source.includes(text);
  }

  /** What a local that is never assigned again was given. */
  valueOf(node: Expression): Expression | undefined {
    return node.kind === 'variable' ? this.values.get(node.variable) : undefined;
  }

  /** The global and fields that an expression names, through local aliases: `["cc", "Sprite"]`. */
  nameOf(node: Expression): string[] | undefined {
    const keys: string[] = [];
    let next: Expression | undefined = node;
    for (let steps = 0; next && steps < MAX_NAME_LENGTH; steps++) {
      if (next.kind === 'global') return asGlobal([next.name, ...keys]);
      if (next.kind === 'index') {
        const key = stringOf(next.key);
        if (key === undefined) return undefined;
        keys.unshift(key);
        next = next.object;
      } else {
        next = this.valueOf(next);
      }
    }
    return undefined;
  }

  /** The first line, from `line` on, that has this text; the tree gives a string no line of its own. */
  lineWith(text: ByteString, line: number): number {
    const found = this.source.split(/\r\n?|\n/).findIndex((each, i) => i + 1 >= line && each.includes(text));
    return found < 0 ? line : found + 1;
  }
}

/** Fields of `_G` and of Cocos's `cc.exports` are globals. */
function asGlobal(name: string[]): string[] {
  const prefix = name[0] === '_G' ? 1 : name[0] === 'cc' && name[1] === 'exports' ? 2 : 0;
  return name.length > prefix ? name.slice(prefix) : name;
}
