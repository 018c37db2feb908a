import { detach } from '../strings.ts';
import type { ByteString } from '../vm.ts';
import type { Meter } from './runtime.ts';

const MAX_CAPTURES = 32;
const MAX_DEPTH = 200;
/** Work is paid for in batches of this many steps, so that a runaway match is stopped part-way. */
const BATCH = 512;
/** Marks in place of a capture's end. */
const UNFINISHED = -1;
const POSITION = -2;
const NO_MATCH = -1;

const PERCENT = 37;
const OPEN_SET = 91;
const CLOSE_SET = 93;
const CARET = 94;
const DASH = 45;
const DIGITS = 100;

const CLASS_PATTERNS: Record<string, RegExp> = {
  a: /[A-Za-z]/,
  c: /[^ -~\x80-\xff]/,
  d: /\d/,
  g: /[!-~]/,
  l: /[a-z]/,
  p: /[!-/:-@[-`{-~]/,
  s: /[\t-\r ]/,
  u: /[A-Z]/,
  w: /[A-Za-z\d]/,
  x: /[A-Fa-f\d]/,
  z: /\0/,
};

/** For each class letter, which bytes belong to it. */
const CLASSES: readonly (Uint8Array | undefined)[] = Array.from({ length: 256 }, (_, code) => {
  const letter = String.fromCharCode(code);
  const name = letter.toLowerCase();
  const pattern = CLASS_PATTERNS[name];
  if (!pattern) return undefined;
  return new Uint8Array(256).map((_, byte) => Number(pattern.test(String.fromCharCode(byte)) === (letter === name)));
});

function inClass(byte: number, letter: number): boolean {
  const members = CLASSES[letter];
  return members ? members[byte] === 1 : byte === letter;
}

/** Looks for one pattern in one subject. Offsets count from 0. */
export interface Finder {
  readonly subject: ByteString;
  /** Where the last match begins, and where it ends. */
  readonly start: number;
  readonly end: number;
  /** Looks for the first match from an offset on; for an anchored pattern, only there. */
  find(from: number): boolean;
  /** One capture of the last match. The whole match stands in for the first when the pattern has none. */
  capture(index: number): ByteString | number;
  /** How many captures the last match has. */
  readonly level: number;
}

/** Tells the bytes that a class or a set stands for. */
export function isInItem(item: ByteString): (byte: number) => boolean {
  const matcher = new Matcher('', item, false, undefined);
  return (byte) => matcher.isInItem(byte, 0, item.length);
}

/** Matches any Lua pattern, by backtracking. */
export class Matcher implements Finder {
  start = 0;
  end = 0;
  level = 0;
  private readonly pattern: ByteString;
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private depth = 0;
  private unpaid = 0;

  /** @param isAnchored Whether the pattern begins with a `^` that is an anchor. */
  constructor(
    readonly subject: ByteString,
    pattern: ByteString,
    private readonly isAnchored: boolean,
    private readonly meter: Meter | undefined,
  ) {
    meter?.work(8 + (pattern.length >> 4));
    // In 5.1 a pattern ends at a zero byte.
    const zero = pattern.indexOf('\0');
    this.pattern = zero < 0 ? pattern : pattern.slice(0, zero);
  }

  find(from: number): boolean {
    for (let start = from; start <= (this.isAnchored ? from : this.subject.length); start++) {
      this.level = this.depth = 0;
      this.unpaid = 1;
      this.start = start;
      this.end = this.match(start, this.isAnchored ? 1 : 0);
      this.pay();
      if (this.end !== NO_MATCH) return true;
    }
    return false;
  }

  capture(index: number): ByteString | number {
    if (index >= this.level) {
      if (index > 0) throw new Error('invalid capture index');
      return this.slice(this.start, this.end);
    }
    if (this.ends[index] === UNFINISHED) throw new Error('unfinished capture');
    return this.ends[index] === POSITION ? this.starts[index] + 1 : this.slice(this.starts[index], this.ends[index]);
  }

  /** Whether a byte is one that the pattern's item from `p` to `end` stands for. */
  isInItem(byte: number, p: number, end: number): boolean {
    const first = this.pattern.charCodeAt(p);
    if (first === PERCENT) return inClass(byte, this.pattern.charCodeAt(p + 1));
    if (first === OPEN_SET) return this.inSet(byte, p, end - 1);
    return first === byte || first === 46;
  }

  private slice(start: number, end: number): ByteString {
    this.meter?.allocate(end - start);
    return detach(this.subject.slice(start, end), this.subject);
  }

  private pay(): void {
    this.meter?.work(this.unpaid);
    this.unpaid = 0;
  }

  private spend(steps: number): void {
    if ((this.unpaid += steps) > BATCH) this.pay();
  }

  private match(s: number, p: number): number {
    if (++this.depth > MAX_DEPTH) throw new Error('pattern too complex');
    const end = this.matchItems(s, p);
    this.depth--;
    return end;
  }

  private matchItems(s: number, p: number): number {
    const { pattern, subject } = this;
    while (s !== NO_MATCH && p < pattern.length) {
      this.spend(1.5);
      const symbol = pattern[p];
      if (symbol === '(')
        return pattern[p + 1] === ')' ? this.open(s, p + 2, POSITION) : this.open(s, p + 1, UNFINISHED);
      if (symbol === ')') return this.close(s, p + 1);
      if (symbol === '$' && p + 1 === pattern.length) return s === subject.length ? s : NO_MATCH;

      const escaped = symbol === '%' && p + 1 < pattern.length ? pattern[p + 1] : '';
      if (escaped === 'b') {
        s = this.balanced(s, p + 2);
        p += 4;
      } else if (escaped === 'f') {
        if (pattern[p + 2] !== '[') throw new Error("missing '[' after '%f' in pattern");
        const end = this.itemEnd(p + 2);
        const before = this.inSet(subject.charCodeAt(s - 1) || 0, p + 2, end - 1);
        if (before || !this.inSet(subject.charCodeAt(s) || 0, p + 2, end - 1)) return NO_MATCH;
        p = end;
      } else if (escaped !== '' && inClass(escaped.charCodeAt(0), DIGITS)) {
        s = this.backReference(s, Number(escaped) - 1);
        p += 2;
      } else {
        const end = this.itemEnd(p);
        const repeat = end < pattern.length ? pattern[end] : '';
        if (repeat === '*') return this.longest(s, p, end);
        if (repeat === '-') return this.shortest(s, p, end);
        const matches = this.single(s, p, end);
        if (repeat === '+') return matches ? this.longest(s + 1, p, end) : NO_MATCH;
        if (repeat === '?') {
          const result = matches ? this.match(s + 1, end + 1) : NO_MATCH;
          if (result !== NO_MATCH) return result;
          p = end + 1;
        } else {
          s = matches ? s + 1 : NO_MATCH;
          p = end;
        }
      }
    }
    return s;
  }

  /** The offset just past the character, class or set that begins at `p`. */
  private itemEnd(p: number): number {
    const { pattern } = this;
    const first = pattern.charCodeAt(p);
    let end = p + 1;
    if (first === PERCENT) {
      if (end === pattern.length) throw new Error("malformed pattern (ends with '%')");
      return end + 1;
    }
    if (first !== OPEN_SET) return end;
    if (pattern.charCodeAt(end) === CARET) end++;
    do {
      this.spend(0.25);
      if (end >= pattern.length) throw new Error("malformed pattern (missing ']')");
      end += pattern.charCodeAt(end) === PERCENT ? 2 : 1;
    } while (pattern.charCodeAt(end) !== CLOSE_SET);
    return end + 1;
  }

  private single(s: number, p: number, end: number): boolean {
    return s < this.subject.length && this.isInItem(this.subject.charCodeAt(s), p, end);
  }

  private inSet(byte: number, open: number, close: number): boolean {
    const { pattern } = this;
    const negated = pattern.charCodeAt(open + 1) === CARET;
    this.spend((close - open) / 2);
    for (let p = open + (negated ? 2 : 1); p < close; p++) {
      const first = pattern.charCodeAt(p);
      if (first === PERCENT) {
        if (inClass(byte, pattern.charCodeAt(++p))) return !negated;
      } else if (pattern.charCodeAt(p + 1) === DASH && p + 2 < close) {
        p += 2;
        if (first <= byte && byte <= pattern.charCodeAt(p)) return !negated;
      } else if (first === byte) {
        return !negated;
      }
    }
    return negated;
  }

  private longest(s: number, p: number, end: number): number {
    let last = s;
    for (; this.single(last, p, end); last++) this.spend(0.5);
    for (; last >= s; last--) {
      const result = this.match(last, end + 1);
      if (result !== NO_MATCH) return result;
    }
    return NO_MATCH;
  }

  private shortest(s: number, p: number, end: number): number {
    for (; ; s++) {
      const result = this.match(s, end + 1);
      if (result !== NO_MATCH || !this.single(s, p, end)) return result;
    }
  }

  private open(s: number, p: number, mark: number): number {
    if (this.level >= MAX_CAPTURES) throw new Error('too many captures');
    this.starts[this.level] = s;
    this.ends[this.level++] = mark;
    const result = this.match(s, p);
    if (result === NO_MATCH) this.level--;
    return result;
  }

  private close(s: number, p: number): number {
    let index = this.level - 1;
    while (index >= 0 && this.ends[index] !== UNFINISHED) index--;
    if (index < 0) throw new Error('invalid pattern capture');
    this.ends[index] = s;
    const result = this.match(s, p);
    if (result === NO_MATCH) this.ends[index] = UNFINISHED;
    return result;
  }

  private balanced(s: number, p: number): number {
    const { pattern, subject } = this;
    if (p + 1 >= pattern.length) throw new Error('unbalanced pattern');
    if (subject[s] !== pattern[p]) return NO_MATCH;
    for (let open = 1; ++s < subject.length;) {
      this.spend(0.5);
      if (subject[s] === pattern[p + 1]) {
        if (--open === 0) return s + 1;
      } else if (subject[s] === pattern[p]) {
        open++;
      }
    }
    return NO_MATCH;
  }

  private backReference(s: number, index: number): number {
    if (index < 0 || index >= this.level || this.ends[index] === UNFINISHED) throw new Error('invalid capture index');
    if (this.ends[index] === POSITION) return NO_MATCH;
    const text = this.subject.slice(this.starts[index], this.ends[index]);
    this.spend(2 + text.length / 4);
    return this.subject.startsWith(text, s) ? s + text.length : NO_MATCH;
  }
}
