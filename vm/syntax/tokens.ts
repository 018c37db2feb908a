import type { ByteString } from '../vm.ts';
import { Lexer } from './lexer.ts';

export interface Token {
  /** A keyword or symbol as it is written, or `<name>`, `<number>`, `<string>` or `<comment>`. */
  readonly type: string;
  /** The value of a number or a string, and the text of any other token. */
  readonly value: ByteString | number;
  /** It is `source.slice(start, end)`. */
  readonly start: number;
  readonly end: number;
  /** The line on which it starts. */
  readonly line: number;
}

/** A source's tokens and comments, in order. Throws `LuaSyntaxError` on reaching a malformed one. */
export function* tokenize(source: ByteString): Generator<Token, void> {
  const lexer = new Lexer(source);
  for (lexer.skipBlanks(); lexer.offset < source.length; lexer.skipBlanks()) {
    const { offset: start, line } = lexer;
    const isComment = lexer.skipComment();
    if (!isComment) lexer.advance();
    const type = isComment ? '<comment>' : lexer.token;
    const value = type === '<number>' || type === '<string>' ? lexer.value : source.slice(start, lexer.offset);
    yield { type, value, start, end: lexer.offset, line };
  }
}
