/** How errors and tracebacks read, on every runtime. */

import { ArgumentError } from '../errors.ts';
import { encodeText } from '../strings.ts';
import type { ByteString } from '../vm.ts';
import { ArgumentTypeError } from './arguments.ts';

/** How many frames a traceback shows from each end of a deep stack. */
export const [INNERMOST, OUTERMOST] = [12, 10];

/** What a JavaScript exception says to a script. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // V8 and JavaScriptCore, then SpiderMonkey.
  if (/^(Maximum call stack size exceeded|too much recursion)/.test(error.message)) return 'stack overflow';
  if (/^(Invalid string length|Out of memory|allocation size overflow)/.test(error.message)) return 'not enough memory';
  return error.message;
}

/**
 * What a script is told of a JavaScript exception from a native function.
 * @param count How many arguments the function was given.
 */
export function nativeComplaint(error: unknown, name: string, count: number, asMethod: boolean): ByteString {
  if (!(error instanceof ArgumentError)) return encodeText(messageOf(error));
  const missing = error instanceof ArgumentTypeError && error.position > count;
  const reason = missing ? `${error.expected} expected, got no value` : error.message;
  const position = error.position - (asMethod ? 1 : 0);
  return encodeText(
    position === 0 ? `calling '${name}' on bad self (${reason})` : `bad argument #${position} to '${name}' (${reason})`,
  );
}

/**
 * One frame of a traceback.
 * @param lua For a Lua function: its chunk's short name, the line that it has reached, and the one that it starts on.
 */
export function tracebackLine(
  name: ByteString | undefined,
  lua?: { source: ByteString; line: number; defined: number },
): ByteString {
  const place = `\n\t${lua ? `${lua.source}:${lua.line}` : '[C]'}:`;
  if (name !== undefined) return `${place} in function '${name}'`;
  if (!lua) return `${place} ?`;
  return lua.defined === 0 ? `${place} in main chunk` : `${place} in function <${lua.source}:${lua.defined}>`;
}
