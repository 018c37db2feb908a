import { parseNumber } from '../../lib/numbers.ts';
import type { ByteString } from '../../vm.ts';

/** The source is not Lua. The wording that users see comes from elsewhere, so this says only where. */
export class Malformed extends Error {
  constructor(readonly line: number) {
    super('syntax error');
  }
}

const KEYWORDS = new Map(
  'and break do else elseif end false for function if in local nil not or repeat return then true until while'
    .split(' ')
    .map((word) => [word, word]),
);
const ESCAPES: Readonly<Record<string, string | undefined>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
  '"': '"',
  "'": "'",
};
const [LINE_FEED, RETURN, BACKSLASH, DOT] = [10, 13, 92, 46];

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const startsName = (code: number): boolean => ((code | 32) >= 97 && (code | 32) <= 122) || code === 95 || code >= 128;
const isNewline = (code: number): boolean => code === LINE_FEED || code === RETURN;
const isBlank = (code: number): boolean => code === 32 || (code >= 9 && code <= 13);

/** A code point in UTF-8; as in Lua, surrogates too. */
function utf8(point: number): ByteString {
  if (point < 0x80) return String.fromCharCode(point);
  const more = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  const rest = Array.from({ length: more }, (_, i) => 0x80 | ((point >> (6 * (more - 1 - i))) & 0x3f));
  return String.fromCharCode(((0xff80 >> more) & 0xff) | (point >> (6 * more)), ...rest);
}

/** Stands on one token at a time. */
export class Lexer {
  /** A keyword or symbol as it is written, or `<name>`, `<constant>` or `<eof>`. */
  token = '';
  /** The text of a name, or the value of a constant. */
  value: ByteString | number = '';
  /** The lines on which this token and the one before it end. */
  line = 1;
  lastLine = 1;
  private at = 0;

  constructor(private readonly source: ByteString) {
    this.advance();
  }

  fail(): never {
    throw new Malformed(this.line);
  }

  advance(): void {
    this.lastLine = this.line;
    this.skipSpace();
    this.token = this.scan();
  }

  /** The token after this one. */
  peek(): string {
    const { token, value, line, lastLine, at } = this;
    this.advance();
    const next = this.token;
    this.token = token;
    this.value = value;
    this.line = line;
    this.lastLine = lastLine;
    this.at = at;
    return next;
  }

  accept(token: string): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.fail();
  }

  name(): ByteString {
    const { value } = this;
    this.expect('<name>');
    return value as ByteString;
  }

  private code(ahead = 0): number {
    return this.at + ahead < this.source.length ? this.source.charCodeAt(this.at + ahead) : -1;
  }

  private skipNewline(): void {
    this.at += isNewline(this.code(1)) && this.code(1) !== this.code() ? 2 : 1;
    this.line++;
  }

  private skipBlanks(): void {
    for (let code = this.code(); isBlank(code); code = this.code()) {
      if (isNewline(code)) this.skipNewline();
      else this.at++;
    }
  }

  private skipSpace(): void {
    for (this.skipBlanks(); this.code() === 45 && this.code(1) === 45; this.skipBlanks()) {
      this.at += 2;
      if (this.longString() === undefined) while (this.code() >= 0 && !isNewline(this.code())) this.at++;
    }
  }

  private scan(): string {
    const { source, at: start } = this;
    const code = this.code();
    if (code < 0) return '<eof>';
    if (startsName(code)) {
      do this.at++;
      while (this.code() >= 0 && (startsName(this.code()) || isDigit(this.code())));
      return KEYWORDS.get((this.value = source.slice(start, this.at))) ?? '<name>';
    }
    const isNumber = isDigit(code) || (code === DOT && isDigit(this.code(1)));
    const constant = isNumber ? this.number() : code === 34 || code === 39 ? this.quoted(code) : this.longString();
    if (constant !== undefined) {
      this.value = constant;
      return '<constant>';
    }
    const second = this.code(1);
    if (code === DOT && second === DOT) return this.symbol(this.code(2) === DOT ? '...' : '..');
    if (code === 58 && second === 58) return this.symbol('::');
    if (second === 61 && code === 61) return this.symbol('==');
    if (second === 61 && (code === 126 || code === 60 || code === 62))
      return this.symbol(code === 126 ? '~=' : code === 60 ? '<=' : '>=');
    return this.symbol(source[start]);
  }

  private symbol(text: string): string {
    this.at += text.length;
    return text;
  }

  private number(): number {
    const start = this.at;
    const exponent = this.code() === 48 && (this.code(1) | 32) === 120 ? 112 : 101;
    let whole = 0;
    for (let code = this.code(); isDigit(code) || code === DOT || startsName(code); code = this.code()) {
      whole = isDigit(code) ? whole * 10 + code - 48 : NaN;
      this.at += (code | 32) === exponent && (this.code(1) === 43 || this.code(1) === 45) ? 2 : 1;
    }
    return whole < 1e15 ? whole : (parseNumber(this.source.slice(start, this.at)) ?? this.fail());
  }

  /** Reads a string in long brackets, if one starts here. */
  private longString(): ByteString | undefined {
    if (this.code() !== 91) return undefined;
    let level = 0;
    while (this.code(level + 1) === 61) level++;
    if (this.code(level + 1) !== 91) return undefined;
    const start = this.at + level + 2;
    const end = this.source.indexOf(`]${'='.repeat(level)}]`, start);
    if (end < 0) this.fail();
    this.at = end + level + 2;
    const text = this.source.slice(start, end).replace(/\r\n?|\n\r?/g, () => (this.line++, '\n'));
    return text[0] === '\n' ? text.slice(1) : text;
  }

  private quoted(quote: number): ByteString {
    let text = '';
    let start = ++this.at;
    for (let code = this.code(); code !== quote; code = this.code()) {
      if (code < 0 || isNewline(code)) this.fail();
      if (code === BACKSLASH) {
        text += this.source.slice(start, this.at++) + this.escape();
        start = this.at;
      } else {
        this.at++;
      }
    }
    return text + this.source.slice(start, this.at++);
  }

  private escape(): ByteString {
    if (isNewline(this.code())) {
      this.skipNewline();
      return '\n';
    }
    const pattern = /(\d{1,3})|x([\da-fA-F]{2})|u\{([\da-fA-F]+)\}|[^]/y;
    pattern.lastIndex = this.at;
    const [whole, decimal, hex, point] = pattern.exec(this.source) ?? this.fail();
    this.at += whole.length;
    if (decimal) return Number(decimal) < 256 ? String.fromCharCode(Number(decimal)) : this.fail();
    if (hex) return String.fromCharCode(parseInt(hex, 16));
    if (point) return parseInt(point, 16) <= 0x10ffff ? utf8(parseInt(point, 16)) : this.fail();
    if (whole !== 'z') return ESCAPES[whole] ?? this.fail();
    this.skipBlanks();
    return '';
  }
}
