/** Lua's patterns as JavaScript's, which backtrack in the same order and run as machine code. They cannot be metered. */

import { detach } from '../strings.ts';
import type { ByteString } from '../vm.ts';
import { type Finder, isInItem } from './pattern.ts';

/** A longer pattern might be too complex for Lua, which is an error that only the `Matcher` raises. */
const MAX_PATTERN_LENGTH = 100;
/** How often a pattern is used before it is translated, and how many are kept. */
const [WARM, MAX_CACHED] = [8, 512];
const MAX_CAPTURES = 32;
/** A bracket, or an item and how it repeats. It leaves out `%b`, `%f`, back references and all that is malformed. */
const TOKEN = /(\((?!\))|\))|(%[^bf\d]|\[(?:\^|(?!\^))(?:%[^]|[^%])(?:%[^]|[^%\]])*\]|[^%[(])([*+?-]?)/y;

const escaped = (byte: number): string => `\\x${byte.toString(16).padStart(2, '0')}`;

function setOf(item: ByteString): string {
  if (item.length === 1) return item === '.' ? '[^]' : escaped(item.charCodeAt(0));
  const has = isInItem(item);
  let ranges = '';
  for (let byte = 0; byte < 256; byte++) {
    if (!has(byte)) continue;
    const first = byte;
    while (byte < 255 && has(byte + 1)) byte++;
    ranges += `${escaped(first)}-${escaped(byte)}`;
  }
  return `[${ranges}]`;
}

function translate(pattern: ByteString, isAnchored: boolean): RegExp | undefined {
  if (pattern.includes('\0')) return undefined;
  const token = new RegExp(TOKEN);
  let [source, opened, closed] = ['', 0, 0];
  for (token.lastIndex = isAnchored ? 1 : 0; token.lastIndex < pattern.length;) {
    const [whole, bracket, item, repeat] = token.exec(pattern) ?? [];
    if (whole === undefined) return undefined;
    if (bracket === '(' ? ++opened > MAX_CAPTURES : bracket === ')' && ++closed > opened) return undefined;
    const isEnd = whole === '$' && token.lastIndex === pattern.length;
    source += bracket ?? (isEnd ? '$' : setOf(item) + (repeat === '-' ? '*?' : repeat));
  }
  return opened === closed ? new RegExp(source, isAnchored ? 'y' : 'g') : undefined;
}

class RegexFinder implements Finder {
  start = 0;
  end = 0;
  private match: readonly ByteString[] | null = null;

  constructor(
    readonly subject: ByteString,
    private readonly regex: RegExp,
  ) {}

  find(from: number): boolean {
    const { regex } = this;
    regex.lastIndex = from;
    const match = (this.match = regex.exec(this.subject));
    if (match === null) return false;
    this.start = match.index;
    this.end = regex.lastIndex;
    return true;
  }

  capture(index: number): ByteString {
    const match = this.match as readonly ByteString[];
    if (index + 1 < match.length) return detach(match[index + 1], this.subject);
    if (index > 0) throw new Error('invalid capture index');
    return detach(match[0], this.subject);
  }

  captures(minimum: 0 | 1): ByteString[] {
    const values = [];
    for (let i = 0; i + 1 < (this.match as readonly ByteString[]).length || i < minimum; i++)
      values.push(this.capture(i));
    return values;
  }
}

/** The translations of one state's busy patterns. */
export class Translations {
  /** Those that are not anchored, and those that are. */
  private readonly known: Map<ByteString, { uses: number; regex: RegExp | undefined }>[] = [new Map(), new Map()];

  finder(subject: ByteString, pattern: ByteString, isAnchored: boolean): Finder | undefined {
    const known = this.known[isAnchored ? 1 : 0];
    let entry = known.get(pattern);
    if (!entry) {
      if (pattern.length > MAX_PATTERN_LENGTH) return undefined;
      if (known.size === MAX_CACHED) known.clear();
      known.set(pattern, (entry = { uses: 0, regex: undefined }));
    }
    // One long subject is worth as much as several short ones.
    if (entry.uses < WARM && (entry.uses += 1 + (subject.length >> 8)) >= WARM)
      entry.regex = translate(pattern, isAnchored);
    return entry.regex && new RegexFinder(subject, entry.regex);
  }
}
