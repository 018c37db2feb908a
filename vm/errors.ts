import type { LuaValue } from './vm.ts';

/** An error raised in Lua. `message` is its value as text. */
export class LuaError extends Error {
  override readonly name = 'LuaError';

  /** @param traceback From "stack traceback:" on, taken where the error was raised; empty for a syntax error. */
  constructor(
    message: string,
    readonly value: LuaValue,
    readonly traceback = '',
  ) {
    super(message);
  }
}

/**
 * Thrown by a native function; Lua sees `file:line: bad argument #n to 'name' (message)`. `position` counts from 1 and
 * includes `self`, which Lua leaves out of the count when the call used a colon.
 */
export class ArgumentError extends Error {
  override readonly name = 'ArgumentError';

  constructor(
    readonly position: number,
    message: string,
  ) {
    super(message);
  }
}

/** Lua passes an overflow on as a string, through `pcall` and `error` too, so only its message identifies it. */
export function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && error.message.includes('stack overflow');
}
