import { textFromLua } from '../../bindings/tolua/text.ts';
import { LuaError } from '../../vm/errors.ts';
import { sourceText } from '../../vm/lib/source.ts';
import { fromBytes } from '../../vm/strings.ts';
import { LuaSyntaxError } from '../../vm/syntax/error.ts';
import { type Token, tokenize } from '../../vm/syntax/tokens.ts';
import type { ByteString, LuaFunction } from '../../vm/vm.ts';
import type { LoadedModule, ModuleRegistry } from './registry.ts';

const LOADERS: ReadonlySet<ByteString> = new Set(['require', 'import']);

/** The last part of a module's name or path: `shop` for `game.shop` and for `src/game/shop.lua`. */
export function shortName(name: ByteString): ByteString {
  return name
    .replace(/\.luac?$/, '')
    .split(/[./]/)
    .at(-1) as ByteString;
}

/** The module whose source a function is written in. */
export function moduleOf({ loaded, reflection }: ModuleRegistry, closure: LuaFunction): LoadedModule | undefined {
  const file = textFromLua(/^@(.*):[\d-]+:\d+$/s.exec(reflection.originOf(closure) ?? '')?.[1] ?? '');
  return [...loaded.values()].find(({ path }) => path === file);
}

/** The tokens up to the last place where one of `words` could be. That spares most of most sources, and all of some. */
function* tokensCovering(source: Uint8Array, words: ReadonlySet<ByteString>): Generator<Token> {
  if (words.size === 0) return;
  try {
    const text = sourceText(fromBytes(source), '=source');
    const last = Math.max(...Array.from(words, (word) => text.lastIndexOf(word)));
    if (last < 0) return;
    for (const token of tokenize(text)) {
      yield token;
      if (token.start > last && (token.type === '<string>' || token.type === ')')) return;
    }
  } catch (error) {
    // Compiling the source reports this error.
    if (!(error instanceof LuaSyntaxError || error instanceof LuaError)) throw error;
  }
}

/** The names through which one module's source may depend on other modules. */
export class SourceNames {
  /** The short name in each `require` or `import` whose argument has a literal string, as in `require(root .. "x")`. */
  readonly required: ByteString[] = [];

  /** Those of a source, which are read only once. */
  static of({ sourceNames }: ModuleRegistry, source: Uint8Array): SourceNames {
    const names = sourceNames.get(source) ?? new SourceNames(source);
    sourceNames.set(source, names);
    return names;
  }

  private constructor(private readonly source: Uint8Array) {
    let isInCall = false;
    for (const { type, value } of tokensCovering(source, LOADERS)) {
      if (type === '<name>' && LOADERS.has(value as ByteString)) isInCall = true;
      if (type === '<string>' && isInCall) this.required.push(shortName(value as ByteString));
      if (type === '<string>' || type === ')') isInCall = false;
    }
  }

  /** Whether one of `names` occurs as a name, or as a string, which may be a key of `_G`. */
  mentions(names: ReadonlySet<ByteString>): boolean {
    for (const { value } of tokensCovering(this.source, names)) {
      if (typeof value === 'string' && names.has(value)) return true;
    }
    return false;
  }
}
