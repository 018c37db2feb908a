import type { ByteString } from '../vm.ts';
import { isDigit, startsName } from './characters.ts';
import { Scanner } from './scanner.ts';

export const KEYWORDS =
  'and break do else elseif end false for function if in local nil not or repeat return then true until while';

/** Different for each keyword, so that a word is compared with at most one, and no keyword is cut from the source. */
const hashOf = (text: ByteString, start: number, end: number): number =>
  (text.charCodeAt(start) * 3 + text.charCodeAt(end - 1) * 13 + end - start) & 63;

const KEYWORDS_BY_HASH = Array<string>(64).fill('');
// The keys of an object are interned, and so compare with a literal by address.
for (const word of Object.keys(Object.fromEntries(KEYWORDS.split(' ').map((each) => [each, true]))))
  KEYWORDS_BY_HASH[hashOf(word, 0, word.length)] = word;

const NAME_BYTES = Uint8Array.from({ length: 256 }, (_, code) => Number(startsName(code) || isDigit(code)));

/** Stands on one token at a time, and on none until the first `advance`. Its methods throw `LuaSyntaxError`. */
export class Lexer extends Scanner {
  /** A keyword or symbol as it is written, or `<name>`, `<number>`, `<string>` or `<eof>`. */
  token = '';
  /** The text of a name, or the value of a number or a string. */
  value: ByteString | number = '';
  /** The offset at which the token starts. `offset` and `line` are those of its end. */
  start = 0;
  /** The line on which the token before it ends. */
  lastLine = 1;

  advance(): void {
    this.lastLine = this.line;
    const code = this.skipSpace();
    this.start = this.offset;
    this.token = this.scan(code);
  }

  /** Goes to the first token from an offset on. */
  seek(offset: number, line: number): void {
    this.offset = offset;
    this.line = line;
    this.advance();
  }

  /** Whether the next token is `=`. As in Lua, to look ahead moves the current line on to that token's. */
  isBeforeAssignment(): boolean {
    return this.skipSpace() === 61 && this.code(1) !== 61;
  }

  isBeforeName(): boolean {
    return startsName(this.skipSpace()) && this.keyword(this.endOfWord()) === undefined;
  }

  accept(token: string): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.fail(`'${token}' expected`);
  }

  /** Expects the token that closes what `opener` opened on a line. */
  close(token: string, opener: string, line: number): void {
    if (this.token === token || line === this.line) this.expect(token);
    else this.fail(`'${token}' expected (to close '${opener}' at line ${line})`);
  }

  name(): ByteString {
    const { value } = this;
    this.expect('<name>');
    return value as ByteString;
  }

  /** Throws a syntax error that quotes the token. */
  fail(reason: ByteString): never {
    return this.raise(reason, this.token === '\0' ? undefined : this.spelling());
  }

  private spelling(): ByteString {
    const { token, source, start, offset } = this;
    if (token === '<name>') return this.value as ByteString;
    if (token === '<number>') return source.slice(start, offset);
    if (token !== '<string>') return token < ' ' || token === '\x7f' ? `<\\${token.charCodeAt(0)}>` : token;
    const width = source[start] === '[' ? source.indexOf('[', start + 1) + 1 - start : 1;
    return source.slice(start, start + width) + this.value + source.slice(offset - width, offset);
  }

  /** Gives the byte that it stops at. */
  private skipSpace(): number {
    let code = this.code();
    if (code === 32) {
      this.offset++;
      code = this.code();
    }
    if (code > 32 && code !== 45) return code;
    do this.skipBlanks();
    while (this.skipComment());
    return this.code();
  }

  private scan(code: number): string {
    if (startsName(code)) return this.word();
    if (isDigit(code)) return this.literal('<number>', this.number());
    switch (code) {
      case -1:
        return '<eof>';
      case 34: // "
      case 39: // '
        return this.literal('<string>', this.quoted(code));
      case 46: // .
        if (isDigit(this.code(1))) return this.literal('<number>', this.number());
        return this.symbol(this.code(1) !== 46 ? '.' : this.code(2) === 46 ? '...' : '..');
      case 58:
        return this.symbol(this.code(1) === 58 ? '::' : ':');
      case 60:
        return this.symbol(this.code(1) === 61 ? '<=' : '<');
      case 61:
        return this.symbol(this.code(1) === 61 ? '==' : '=');
      case 62:
        return this.symbol(this.code(1) === 61 ? '>=' : '>');
      case 126:
        return this.symbol(this.code(1) === 61 ? '~=' : '~');
      case 91: {
        const text = this.longString();
        return text === undefined ? this.symbol('[') : this.literal('<string>', text);
      }
      default:
        return this.source[this.offset++];
    }
  }

  private literal(token: string, value: ByteString | number): string {
    this.value = value;
    return token;
  }

  private symbol(text: string): string {
    this.offset += text.length;
    return text;
  }

  private word(): string {
    const end = this.endOfWord();
    const token = this.keyword(end) ?? this.literal('<name>', this.source.slice(this.offset, end));
    this.offset = end;
    return token;
  }

  private endOfWord(): number {
    const { source } = this;
    let end = this.offset + 1;
    while (end < source.length && NAME_BYTES[source.charCodeAt(end)] === 1) end++;
    return end;
  }

  private keyword(end: number): string | undefined {
    const { source, offset } = this;
    const word = KEYWORDS_BY_HASH[hashOf(source, offset, end)];
    if (word.length !== end - offset) return undefined;
    for (let i = 0; i < word.length; i++) if (word.charCodeAt(i) !== source.charCodeAt(offset + i)) return undefined;
    return word;
  }
}
