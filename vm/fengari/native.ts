import { LuaError } from '../errors.ts';
import { nativeComplaint } from '../lib/wording.ts';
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

/** The Lua error value for what the running native function threw. `count` is how many arguments it was given. */
export function errorValue(L: Thread, name: string, error: unknown, count: number): LuaValue {
  if (error instanceof LuaError) return error.value;
  return errorPrefix(L, 1) + nativeComplaint(error, name, count, calledAs(L, L.ci)?.kind === 'method');
}
