import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { normalizePath, parseSync, type Plugin, Visitor } from 'vite';
import { withoutComments } from '../bindings/usage.ts';

const RAW_LUA = /\.lua\?raw$/;
const BINDINGS = normalizePath(resolve('bindings/'));
/** A doc is written as a sentence, which no message or name among the bindings is. */
const SENTENCE = /^[A-Z\d].*\.$/;

export interface Doc {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** The docs in a file of bindings, which only the editor's definitions need. */
export function docsIn(file: string, code: string): Doc[] {
  const docs: Doc[] = [];
  new Visitor({
    Literal({ value: text, start, end }) {
      if (typeof text === 'string' && SENTENCE.test(text)) docs.push({ text, start, end });
    },
  }).visit(parseSync(file, code).program);
  return docs;
}

/** Keeps the declarations' docs and the comments of the engine's Lua out of a browser's download. Nothing moves. */
export function slimPlugin(): Plugin {
  return {
    name: 'moonstage:slim',
    enforce: 'pre',
    load(id) {
      if (!RAW_LUA.test(id)) return undefined;
      const source = withoutComments(readFileSync(id.replace('?raw', ''), 'utf8'));
      return `export default ${JSON.stringify(source)};`;
    },
    transform(code, id) {
      const docs = id.startsWith(BINDINGS) ? docsIn(id, code) : [];
      const blank = (text: string, { start, end }: Doc): string =>
        text.slice(0, start) + "''".padEnd(end - start) + text.slice(end);
      return docs.length > 0 ? { code: docs.reduce(blank, code), map: null } : undefined;
    },
  };
}
