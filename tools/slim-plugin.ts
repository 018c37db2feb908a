import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { decodeText, encodeText } from '../vm/strings.ts';
import { tokenize } from '../vm/syntax/tokens.ts';
import { type Doc, DocFinder } from './declaration-docs.ts';

const RAW_LUA = /\.lua\?raw$/;
const BINDINGS = `${normalizePath(resolve('bindings'))}/`;

/** Each line keeps its number. */
export function withoutComments(text: string): string {
  const source = encodeText(text);
  let [kept, offset] = ['', 0];
  for (const { type, start, end } of tokenize(source)) {
    if (type !== '<comment>') continue;
    kept += `${source.slice(offset, start)} ${source.slice(start, end).replace(/[^\r\n]+/g, '')}`;
    offset = end;
  }
  return decodeText(kept + source.slice(offset));
}

/** Puts an empty string in a doc's place. The rest of the code stays where it was, so source maps hold. */
function blank(code: string, { start, end }: Doc): string {
  return `${code.slice(0, start)}''${code.slice(start + 2, end).replace(/./g, ' ')}${code.slice(end)}`;
}

/** Keeps the declarations' docs and the comments of the engine's Lua out of a browser's download. */
export function slimPlugin(): Plugin {
  const finder = new DocFinder();
  return {
    name: 'moonstage:slim',
    enforce: 'pre',
    load(id) {
      if (!RAW_LUA.test(id)) return undefined;
      const source = withoutComments(readFileSync(id.replace('?raw', ''), 'utf8'));
      return `export default ${JSON.stringify(source)};`;
    },
    transform(code, id) {
      const docs = id.startsWith(BINDINGS) ? finder.docsIn(id, code) : [];
      return docs.length > 0 ? { code: docs.reduce(blank, code), map: null } : undefined;
    },
  };
}
