import { ArgumentError, LuaError } from '../errors.ts';
import { ArgumentTypeError } from '../lib/arguments.ts';
import { encodeText } from '../strings.ts';
import type { LuaValue, NativeFunction } from '../vm.ts';
import { calledAs, errorPrefix } from './frames.ts';
import { fengari, type Thread } from './internals.ts';
import { push, pushAll, read, readFrom } from './values.ts';

const { luaG_errormsg } = fengari;

/** Calls `body` with the arguments on the stack, and leaves its results there. Returns how many. */
export function callNative(L: Thread, body: NativeFunction): number {
  const { stack } = L;
  const first = L.ci.funcOff + 1;
  let result: ReturnType<NativeFunction>;
  switch (L.top - first) {
    case 0:
      result = body();
      break;
    case 1:
      result = body(read(stack[first]));
      break;
    case 2:
      result = body(read(stack[first]), read(stack[first + 1]));
      break;
    case 3:
      result = body(read(stack[first]), read(stack[first + 1]), read(stack[first + 2]));
      break;
    case 4:
      result = body(read(stack[first]), read(stack[first + 1]), read(stack[first + 2]), read(stack[first + 3]));
      break;
    default:
      result = body(...readFrom(L, first));
  }
  if (Array.isArray(result)) {
    pushAll(L, result);
    return result.length;
  }
  push(L, result as LuaValue);
  return 1;
}

export function raise(L: Thread, value: LuaValue): never {
  push(L, value);
  return luaG_errormsg(L);
}

/** What a JavaScript exception says to a script. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // V8 and JavaScriptCore, then SpiderMonkey.
  if (/^(Maximum call stack size exceeded|too much recursion)/.test(error.message)) return 'stack overflow';
  if (/^(Invalid string length|Out of memory|allocation size overflow)/.test(error.message)) return 'not enough memory';
  return error.message;
}

function badArgument(L: Thread, name: string, error: ArgumentError, count: number): string {
  const missing = error instanceof ArgumentTypeError && error.position > count;
  const reason = missing ? `${error.expected} expected, got no value` : error.message;
  const position = error.position - (calledAs(L, L.ci)?.kind === 'method' ? 1 : 0);
  return position === 0
    ? `calling '${name}' on bad self (${reason})`
    : `bad argument #${position} to '${name}' (${reason})`;
}

/** The Lua error value for what the running native function threw. `count` is how many arguments it was given. */
export function errorValue(L: Thread, name: string, error: unknown, count: number): LuaValue {
  if (error instanceof LuaError) return error.value;
  const message = error instanceof ArgumentError ? badArgument(L, name, error, count) : messageOf(error);
  return errorPrefix(L, 1) + encodeText(message);
}
