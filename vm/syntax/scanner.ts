import { parseNumber } from '../lib/numbers.ts';
import type { ByteString } from '../vm.ts';
import { isBlank, isDigit, isHexDigit, isNewline, startsName, utf8 } from './characters.ts';
import { LuaSyntaxError } from './error.ts';

const ESCAPES = new Map(Array.from('abfnrtv\\"\'', (letter, i) => [letter, '\x07\b\f\n\r\t\v\\"\''[i]]));
const [MINUS, DOT, EQUALS, BRACKET, BACKSLASH] = [45, 46, 61, 91, 92];

/** A position in a source, and the reading of what takes more than a few bytes: comments, numbers and strings. */
export class Scanner {
  /** The offset of the next byte to read, and its line. */
  offset = 0;
  line = 1;

  constructor(readonly source: ByteString) {}

  skipBlanks(): void {
    const { source } = this;
    let at = this.offset;
    while (at < source.length) {
      const code = source.charCodeAt(at);
      if (!isBlank(code)) break;
      at = isNewline(code) ? this.afterNewline(at) : at + 1;
    }
    this.offset = at;
  }

  /** Returns whether a comment started here. */
  skipComment(): boolean {
    if (this.code() !== MINUS || this.code(1) !== MINUS) return false;
    this.offset += 2;
    const level = this.bracketLevel();
    if (this.code() === BRACKET && this.code(level + 1) === BRACKET) {
      this.longBracket(level, 'comment');
      return true;
    }
    const { source } = this;
    let at = this.offset;
    while (at < source.length && !isNewline(source.charCodeAt(at))) at++;
    this.offset = at;
    return true;
  }

  /** Throws a syntax error on the current line. As in Lua, what it quotes ends at a zero byte. */
  raise(reason: ByteString, near?: ByteString): never {
    throw new LuaSyntaxError(this.line, near === undefined ? reason : `${reason} near '${near.split('\0', 1)[0]}'`);
  }

  protected code(ahead = 0): number {
    const at = this.offset + ahead;
    return at < this.source.length ? this.source.charCodeAt(at) : -1;
  }

  protected number(): number {
    const start = this.offset;
    const exponent = this.code() === 48 && (this.code(1) | 32) === 120 ? 112 : 101;
    let whole = 0;
    let isExponent = false;
    for (let code = this.code(); isDigit(code) || code === DOT || startsName(code); code = this.code()) {
      whole = isDigit(code) ? whole * 10 + code - 48 : NaN;
      isExponent = !isExponent && (code | 32) === exponent;
      this.offset += isExponent && (this.code(1) === 43 || this.code(1) === MINUS) ? 2 : 1;
    }
    if (whole < 1e15) return whole;
    const text = this.source.slice(start, this.offset);
    return parseNumber(text) ?? this.raise('malformed number', text);
  }

  /** At a `[`, reads the long string that it opens, if it opens one. */
  protected longString(): ByteString | undefined {
    const level = this.bracketLevel();
    if (this.code(level + 1) !== BRACKET)
      return level === 0 ? undefined : this.raise('invalid long string delimiter', `[${'='.repeat(level)}`);
    const start = this.offset + level + 2;
    const text = this.source.slice(start, this.longBracket(level, 'string')).replace(/\r\n?|\n\r/g, '\n');
    return text[0] === '\n' ? text.slice(1) : text;
  }

  protected quoted(quote: number): ByteString {
    const { source } = this;
    let text = '';
    let start = this.offset + 1;
    for (let at = start; at < source.length;) {
      const code = source.charCodeAt(at);
      if (code !== quote && code !== BACKSLASH && !isNewline(code)) {
        at++;
        continue;
      }
      text += source.slice(start, at);
      this.offset = at + 1;
      if (code === quote) return text;
      const read = String.fromCharCode(quote) + text;
      text += code === BACKSLASH ? this.escape(read) : this.raise('unfinished string', read);
      start = at = this.offset;
    }
    return this.raise('unfinished string', '<eof>');
  }

  /** Counts the line that ends at an offset, and gives the offset of the next. */
  private afterNewline(at: number): number {
    const { source } = this;
    const next = at + 1 < source.length ? source.charCodeAt(at + 1) : -1;
    this.line++;
    return isNewline(next) && next !== source.charCodeAt(at) ? at + 2 : at + 1;
  }

  /** How many `=` follow the next byte. */
  private bracketLevel(): number {
    let level = 0;
    while (this.code(level + 1) === EQUALS) level++;
    return level;
  }

  /** Passes over text in long brackets, and gives the offset of the closing one. */
  private longBracket(level: number, what: string): number {
    const { source, line } = this;
    const end = source.indexOf(`]${'='.repeat(level)}]`, this.offset + level + 2);
    for (let at = this.offset, last = end < 0 ? source.length : end; at < last;)
      at = isNewline(source.charCodeAt(at)) ? this.afterNewline(at) : at + 1;
    if (end < 0) this.raise(`unfinished long ${what} (starting at line ${line})`, '<eof>');
    this.offset = end + level + 2;
    return end;
  }

  /**
   * Reads what follows a backslash.
   * @param read The string so far, which an error quotes.
   */
  private escape(read: ByteString): ByteString {
    const { source, offset: start } = this;
    const code = this.code();
    if (code < 0) return '';
    if (isNewline(code)) {
      this.offset = this.afterNewline(start);
      return '\n';
    }
    const refuse = (reason: string): never => this.raise(reason, read + source.slice(start - 1, this.offset + 1));
    if (isDigit(code)) {
      while (this.offset < start + 3 && isDigit(this.code())) this.offset++;
      const byte = Number(source.slice(start, this.offset));
      return byte < 256 ? String.fromCharCode(byte) : refuse('decimal escape too large');
    }
    const letter = source[start];
    const simple = ESCAPES.get(letter);
    if (simple === undefined && !'xuz'.includes(letter)) refuse('invalid escape sequence');
    this.offset++;
    if (letter === 'x') return String.fromCharCode(this.hexadecimal(2, 2, refuse));
    if (letter === 'u') return this.codePoint(refuse);
    if (letter === 'z') this.skipBlanks();
    return simple ?? '';
  }

  private codePoint(refuse: (reason: string) => never): ByteString {
    if (this.code() !== 123) refuse("missing '{'");
    this.offset++;
    const point = this.hexadecimal(1, Infinity, refuse);
    if (this.code() !== 125) refuse("missing '}'");
    this.offset++;
    return utf8(point);
  }

  private hexadecimal(minDigits: number, maxDigits: number, refuse: (reason: string) => never): number {
    let [value, digits] = [0, 0];
    for (; digits < maxDigits && isHexDigit(this.code()); digits++, this.offset++) {
      value = value * 16 + parseInt(this.source[this.offset], 16);
      if (value > 0x10ffff) refuse('UTF-8 value too large');
    }
    return digits < minDigits ? refuse('hexadecimal digit expected') : value;
  }
}
