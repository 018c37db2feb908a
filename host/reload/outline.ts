import type { ByteString } from '../../vm/vm.ts';

/** One `function` of a source. */
export interface FunctionOutline {
  /** Such as `tick` or `Shop.open`; `undefined` when it is anonymous, as it is in a table constructor. */
  readonly name: string | undefined;
  readonly line: number;
  /** Its tokens, without comments or layout. */
  text: string;
}

const LONG_BRACKET = String.raw`(?:--)?\[(=*)\[[^]*?\]\1\]`;
const STRING = String.raw`"(?:[^"\\]+|\\[^])*"|'(?:[^'\\]+|\\[^])*'`;
const TOKEN = String.raw`${LONG_BRACKET}|--[^\r\n]*|${STRING}|[\w\x80-\xff]+|\.\.+|[^ \t-\r]`;
const WORD = /^[A-Za-z_\x80-\xff]/;
const OPENERS = new Set(['function', 'do', 'if', '{']);

/** The dotted name whose words lie at `from`, `from + 2 * step` and so on. */
function dottedName(tokens: readonly string[], from: number, step: 1 | -1): string | undefined {
  const words: string[] = [];
  for (let at = from; WORD.test(tokens[at] ?? ''); at += 2 * step) {
    words.push(tokens[at]);
    if (tokens[at + step] !== '.' && tokens[at + step] !== ':') return (step < 0 ? words.reverse() : words).join('.');
  }
  return undefined;
}

/** The functions of a source that compiles, in the order of their keywords. */
export function outline(source: ByteString): FunctionOutline[] {
  const text = source.replace(/^(\xef\xbb\xbf)?(#[^\r\n]*)?/, '');
  if (!text.includes('function')) return [];
  const tokens: string[] = [];
  const offsets: number[] = [];
  for (const { 0: token, index } of text.matchAll(new RegExp(TOKEN, 'g'))) {
    if (!token.startsWith('--')) offsets[tokens.push(token) - 1] = index;
  }

  const sites: FunctionOutline[] = [];
  const open: { at: number; site?: FunctionOutline }[] = [];
  let [line, counted] = [1, 0];
  tokens.forEach((token, at) => {
    if (token === 'end' || token === '}') {
      const block = open.pop();
      if (block?.site) block.site.text = tokens.slice(block.at, at).join(' ');
    }
    if (!OPENERS.has(token)) return;
    if (token !== 'function') return void open.push({ at });
    line += text.slice(counted, offsets[at]).match(/\r\n?|\n/g)?.length ?? 0;
    counted = offsets[at];
    const assigned = tokens[at - 1] === '=' && tokens[open.at(-1)?.at ?? -1] !== '{';
    const name = dottedName(tokens, at + 1, 1) ?? (assigned ? dottedName(tokens, at - 2, -1) : undefined);
    open.push({ at, site: sites[sites.push({ name, line, text: '' }) - 1] });
  });
  return sites;
}
