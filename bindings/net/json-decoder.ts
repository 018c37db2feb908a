import { decodeTextFile, isUtf16 } from '../../core/assets/text-file.ts';
import { parseNumber } from '../../vm/lib/numbers.ts';
import { copyOf, encodeText, toBytes } from '../../vm/strings.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import type { JsonSettings } from './json-settings.ts';

const UTF8_BOM = '\xef\xbb\xbf';
/** Whatever a script allows, so that the stack holds. */
const MAX_DEPTH = 2500;
const [QUOTE, BACKSLASH] = [34, 92];
const NUMBER =
  /[-+]?(?:0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[-+]?\d+)?|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?|nan)/iy;
const INVALID_NUMBER = /\+|-?(?:0[\dx]|inf|nan)/iy;
const UNICODE_ESCAPE = /\\u([dD][89abAB][\da-fA-F]{2})\\u([dD][c-fC-F][\da-fA-F]{2})|\\u([\da-fA-F]{4})/y;
const ESCAPES = new Map(Array.from('"\\/bfnrt', (letter, i) => [letter, '"\\/\b\f\n\r\t'[i]]));

type Token = 'OBJ_BEGIN' | 'OBJ_END' | 'ARR_BEGIN' | 'ARR_END' | 'COMMA' | 'COLON' | 'END' | Scalar;
type Scalar = 'STRING' | 'NUMBER' | 'BOOLEAN' | 'NULL';

/**
 * Reads JSON by lua-cjson's grammar, and words its errors as that does. `JSON.parse` cannot: servers that games have long
 * talked to send leading zeros, `NaN`, raw control characters and a closing NUL.
 */
class Decoder {
  private at = 0;
  private tokenStart = 0;
  /** Of the last scalar token. */
  private scalar: LuaValue = undefined;

  constructor(
    private readonly vm: Vm,
    private readonly text: ByteString,
    private readonly settings: JsonSettings,
  ) {}

  document(): LuaValue {
    const value = this.value(this.next('value'), 1);
    this.take('the end', 'END');
    return value;
  }

  private value(token: Token, depth: number): LuaValue {
    if (token === 'STRING' || token === 'NUMBER' || token === 'BOOLEAN' || token === 'NULL') return this.scalar;
    if (token !== 'OBJ_BEGIN' && token !== 'ARR_BEGIN') this.fail('value', `T_${token}`);
    if (depth > Math.min(this.settings.decodeDepth, MAX_DEPTH)) {
      const found = `Found too many nested data structures (${depth}) at character ${this.at}`;
      throw new Error(`cannot decode JSON nested more than ${depth - 1} deep: ${found}`);
    }
    return token === 'OBJ_BEGIN' ? this.object(depth) : this.array(depth);
  }

  private object(depth: number): LuaTable {
    const table = this.vm.newTable();
    if (this.take('object key string', 'STRING', 'OBJ_END') === 'OBJ_END') return table;
    for (;;) {
      const key = this.scalar;
      this.take('colon', 'COLON');
      this.vm.rawSet(table, key, this.value(this.next('value'), depth + 1));
      if (this.take('comma or object end', 'COMMA', 'OBJ_END') === 'OBJ_END') return table;
      this.take('object key string', 'STRING');
    }
  }

  private array(depth: number): LuaTable {
    const table = this.vm.newTable();
    let token = this.next('value');
    if (token === 'ARR_END') return table;
    for (let index = 1; ; index++, token = this.next('value')) {
      this.vm.rawSet(table, index, this.value(token, depth + 1));
      if (this.take('comma or array end', 'COMMA', 'ARR_END') === 'ARR_END') return table;
    }
  }

  private take(expected: string, one: Token, other?: Token): Token {
    const token = this.next(expected);
    return token === one || token === other ? token : this.fail(expected, `T_${token}`);
  }

  private fail(expected: string, found: string, at = this.tokenStart): never {
    throw new Error(`cannot decode JSON: Expected ${expected} but found ${found} at character ${at + 1}`);
  }

  private next(expected: string): Token {
    const { text, settings } = this;
    for (let code; (code = text.charCodeAt(this.at)) === 32 || code === 10 || code === 13 || code === 9;) this.at++;
    this.tokenStart = this.at;
    switch (text[this.at++] ?? '\0') {
      case '{':
        return 'OBJ_BEGIN';
      case '}':
        return 'OBJ_END';
      case '[':
        return 'ARR_BEGIN';
      case ']':
        return 'ARR_END';
      case ',':
        return 'COMMA';
      case ':':
        return 'COLON';
      case '\0':
        return 'END';
      case '"':
        this.scalar = this.string(expected);
        return 'STRING';
      default:
        if (this.word('true', true) || this.word('false', false)) return 'BOOLEAN';
        if (this.word('null', settings.keepsNull ? settings.null : undefined)) return 'NULL';
        this.scalar = this.number(expected);
        return 'NUMBER';
    }
  }

  private word(word: string, value: LuaValue): boolean {
    if (!this.text.startsWith(word, this.tokenStart)) return false;
    this.at = this.tokenStart + word.length;
    this.scalar = value;
    return true;
  }

  private number(expected: string): number {
    const { text, tokenStart: start } = this;
    const first = text[start];
    const startsWell = first === '-' || (first >= '0' && first <= '9');
    NUMBER.lastIndex = INVALID_NUMBER.lastIndex = start;
    const allowed = INVALID_NUMBER.test(text) ? this.settings.decodesInvalidNumbers : startsWell;
    if (!allowed) this.fail(expected, startsWell ? 'invalid number' : 'invalid token');
    if (!NUMBER.test(text)) this.fail(expected, 'invalid number');
    return parseNumber(text.slice(start, (this.at = NUMBER.lastIndex))) as number;
  }

  /** The result shares no memory with the document. */
  private string(expected: string): ByteString {
    const { text } = this;
    for (let done = ''; ; done += this.escape(expected)) {
      let at = this.at;
      let code = text.charCodeAt(at);
      while (code > 0 && code !== QUOTE && code !== BACKSLASH) code = text.charCodeAt(++at);
      if (!code) this.fail(expected, 'unexpected end of string', at);
      done += text.slice(this.at, at);
      this.at = at;
      if (code === BACKSLASH) continue;
      this.at++;
      return copyOf(done);
    }
  }

  private escape(expected: string): ByteString {
    const { text, at } = this;
    if (text[at + 1] !== 'u') {
      this.at += 2;
      return ESCAPES.get(text[at + 1]) ?? this.fail(expected, 'invalid escape code', at);
    }
    UNICODE_ESCAPE.lastIndex = at;
    const [escape = '', high, low, single] = UNICODE_ESCAPE.exec(text) ?? [];
    const isHalf = single !== undefined && (parseInt(single, 16) & 0xf800) === 0xd800;
    if (!escape || (isHalf && !this.settings.replacesLoneSurrogates)) {
      this.fail(expected, 'invalid unicode escape code', at);
    }
    this.at += escape.length;
    return encodeText(String.fromCharCode(...(single ? [single] : [high, low]).map((unit) => parseInt(unit, 16))));
  }
}

/** A byte order mark is obeyed. Otherwise bytes pass as they are, so a string in any encoding survives. */
export function decodeJson(vm: Vm, source: ByteString, settings: JsonSettings): LuaValue {
  const text = isUtf16(toBytes(source.slice(0, 2))) ? encodeText(decodeTextFile(toBytes(source))) : source;
  if (text.length >= 2 && text.slice(0, 2).includes('\0')) {
    throw new Error('cannot decode JSON: JSON parser does not support UTF-16 or UTF-32 without a byte order mark');
  }
  return new Decoder(vm, text.startsWith(UTF8_BOM) ? text.slice(UTF8_BOM.length) : text, settings).document();
}
