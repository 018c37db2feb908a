/** Finds the extensions that a script names. */

import type { Extension } from '../../bindings/extension.ts';
import type { ByteString } from '../../vm/vm.ts';
import { isField, readTokens, type Tokens } from './tokens.ts';

const NOTHING = '(?!)';
const anyOf = (patterns: readonly string[]): RegExp => new RegExp([...new Set(patterns)].join('|') || NOTHING);

/** Matches the word, or with a closing `*` any word that starts so. */
const wordPattern = (word: string): string => (word.endsWith('*') ? word.slice(0, -1) : `${word}\\b`);
const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
const namesOf = ({ classes = [], names = [] }: Extension): string[] => [...classes, ...names];

export function providesModule({ modules = [] }: Extension, name: string): boolean {
  return modules.some((each) => (each.endsWith('*') ? name.startsWith(each.slice(0, -1)) : name === each));
}

/** A string that ends in a dot may be the start of a computed name, as in `"moonstage." .. name`. */
function namesModule(extension: Extension, text: ByteString): boolean {
  const name = text.replaceAll('/', '.').replace(/\.luac?$/, '');
  const isPrefix = name.endsWith('.') && extension.modules?.some((each) => each.startsWith(name));
  return isPrefix || providesModule(extension, name);
}

function setsOption({ optionKeys = [] }: Extension, { types, values }: Tokens, at: number): boolean {
  const isKey = ['{', ',', ';'].includes(types[at - 1]) && types[at + 1] === '=';
  return isKey && types[at + 2] !== 'false' && optionKeys.includes(values[at]);
}

/** Looks for the names of some extensions. */
export class NameSearch {
  /** Matches every word that could name one of them. Most scripts have none, and so need not be split into tokens. */
  private readonly words: RegExp;
  private readonly patterns: ReadonlyMap<Extension, RegExp>;

  constructor(extensions: readonly Extension[]) {
    const words = extensions.flatMap((extension) => [
      ...namesOf(extension).map(lastPart),
      ...(extension.optionKeys ?? []),
      ...(extension.modules ?? []).map((name) => name.split('.')[0]),
    ]);
    this.words = new RegExp(`\\b(?:${anyOf(words.map(wordPattern)).source})`);
    const patternOf = (name: string): string => (name.includes('.') ? '[.:]' : '\\b') + wordPattern(lastPart(name));
    this.patterns = new Map(extensions.map((extension) => [extension, anyOf(namesOf(extension).map(patternOf))]));
  }

  mayFindIn(text: string): boolean {
    return this.words.test(text);
  }

  /** Strings count, because `require`, `tolua.cast` and an index take names in them. */
  findIn(tokens: Tokens): Extension[] {
    const found = new Set<Extension>();
    tokens.values.forEach((value, at) => {
      if (value === '' || !this.words.test(value)) return;
      const isString = tokens.types[at] === '<string>';
      const text = (isString ? /^\w+$/.test(value) : isField(tokens, at)) ? `.${value}` : value;
      for (const [extension, pattern] of this.patterns) {
        if (found.has(extension)) continue;
        const isNamed = isString ? namesModule(extension, value) : setsOption(extension, tokens, at);
        if (isNamed || pattern.test(text)) found.add(extension);
      }
    });
    return [...found];
  }
}

/** Those of the candidates that a piece of Lua names. */
export function extensionsNamedIn(source: string, candidates: readonly Extension[]): Extension[] {
  const search = candidates.length > 0 ? new NameSearch(candidates) : undefined;
  return search?.mayFindIn(source) ? search.findIn(readTokens(source)) : [];
}
