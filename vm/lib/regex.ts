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
const TOKEN = /([()])|(%[^bf\d]|\[(?:\^|(?!\^))(?:%[^]|[^%])(?:%[^]|[^%\]])*\]|[^%[(])([*+?-]?)/y;

const escaped = (byte: number): string => `\\x${byte.toString(16).padStart(2, '0')}`;

function membersOf(item: ByteString): Uint8Array {
  const has = isInItem(item);
  return new Uint8Array(256).map((_, byte) => Number(has(byte)));
}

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

interface Translation {
  readonly regex: RegExp;
  /** How many captures it has, and which of them are the positions at its start and at its end, or else -1. */
  readonly level: number;
  readonly atStart: number;
  readonly atEnd: number;
  /** For a pattern that is one item, or a run of it: which bytes those are. A loop finds them sooner. */
  readonly members: Uint8Array | undefined;
  readonly isRun: boolean;
}

function translate(pattern: ByteString, isAnchored: boolean): Translation | undefined {
  if (pattern.includes('\0')) return undefined;
  const token = new RegExp(TOKEN);
  let [source, opened, closed, atStart, atEnd] = ['', 0, 0, -1, -1];
  const items: [item: ByteString, repeat: string][] = [];
  for (token.lastIndex = isAnchored ? 1 : 0; token.lastIndex < pattern.length;) {
    const [whole, bracket, item, repeat] = token.exec(pattern) ?? [];
    if (whole === undefined) return undefined;
    if (bracket === '(' ? ++opened > MAX_CAPTURES : bracket === ')' && ++closed > opened) return undefined;
    const isLast = token.lastIndex === pattern.length;
    // JavaScript tells where a match is, but not where its groups are.
    if (bracket === ')' && source.endsWith('(')) {
      if (source === '(') atStart = 0;
      else if (isLast) atEnd = opened - 1;
      else return undefined;
    }
    const isEnd = whole === '$' && isLast;
    if (!bracket) items.push([item, isEnd ? '$' : repeat]);
    source += bracket ?? (isEnd ? '$' : setOf(item) + (repeat === '-' ? '*?' : repeat));
  }
  if (opened !== closed) return undefined;
  const [[item, repeat] = ['', '?']] = items;
  const isRun = repeat === '+';
  const isOneItem = items.length === 1 && !isAnchored && atStart < 0 && atEnd < 0 && (isRun || repeat === '');
  const regex = new RegExp(source, isAnchored ? 'y' : 'g');
  return { regex, level: opened, atStart, atEnd, members: isOneItem ? membersOf(item) : undefined, isRun };
}

class RegexFinder implements Finder {
  start = 0;
  end = 0;
  private match: readonly ByteString[] | null = null;

  constructor(
    readonly subject: ByteString,
    private readonly translation: Translation,
  ) {}

  get level(): number {
    return this.translation.level;
  }

  find(from: number): boolean {
    const { regex, members } = this.translation;
    if (members !== undefined) return this.scan(from, members);
    regex.lastIndex = from;
    const match = (this.match = regex.exec(this.subject));
    if (match === null) return false;
    this.start = match.index;
    this.end = regex.lastIndex;
    return true;
  }

  capture(index: number): ByteString | number {
    const { level, atStart, atEnd } = this.translation;
    if (index === atStart) return this.start + 1;
    if (index === atEnd) return this.end + 1;
    if (index > 0 && index >= level) throw new Error('invalid capture index');
    const { match, subject } = this;
    return detach(match === null ? subject.slice(this.start, this.end) : match[level === 0 ? 0 : index + 1], subject);
  }

  private scan(from: number, members: Uint8Array): boolean {
    const { subject } = this;
    const { length } = subject;
    let at = from;
    while (at < length && members[subject.charCodeAt(at)] === 0) at++;
    if (at >= length) return false;
    this.start = at++;
    if (this.translation.isRun) while (at < length && members[subject.charCodeAt(at)] === 1) at++;
    this.end = at;
    return true;
  }
}

/** The translations of one state's busy patterns. */
export class Translations {
  /** Those that are not anchored, and those that are. */
  private readonly known: Map<ByteString, { uses: number; translation: Translation | undefined }>[] = [
    new Map(),
    new Map(),
  ];

  finder(subject: ByteString, pattern: ByteString, isAnchored: boolean): Finder | undefined {
    const known = this.known[isAnchored ? 1 : 0];
    let entry = known.get(pattern);
    if (!entry) {
      if (pattern.length > MAX_PATTERN_LENGTH) return undefined;
      if (known.size === MAX_CACHED) known.clear();
      known.set(pattern, (entry = { uses: 0, translation: undefined }));
    }
    // One long subject is worth as much as several short ones.
    if (entry.uses < WARM && (entry.uses += 1 + (subject.length >> 8)) >= WARM)
      entry.translation = translate(pattern, isAnchored);
    return entry.translation && new RegexFinder(subject, entry.translation);
  }
}
