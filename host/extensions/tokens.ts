import { LuaSyntaxError } from '../../vm/syntax/error.ts';
import { Lexer } from '../../vm/syntax/lexer.ts';
import type { ByteString } from '../../vm/vm.ts';

/** A script's tokens, without its comments. The value of a name or a string is at the same index as its type. */
export interface Tokens {
  readonly types: readonly string[];
  readonly values: readonly ByteString[];
}

/** A script with a malformed token cannot run, so the tokens before that are enough. */
export function readTokens(source: ByteString): Tokens {
  const types: string[] = [];
  const values: ByteString[] = [];
  const lexer = new Lexer(source);
  try {
    for (lexer.advance(); lexer.token !== '<eof>'; lexer.advance()) {
      types.push(lexer.token);
      values.push(lexer.token === '<name>' || lexer.token === '<string>' ? (lexer.value as ByteString) : '');
    }
  } catch (error) {
    if (!(error instanceof LuaSyntaxError)) throw error;
  }
  return { types, values };
}

export const isField = ({ types }: Tokens, at: number): boolean => types[at - 1] === '.' || types[at - 1] === ':';
