/** What a debugger sees of a Lua state, on either runtime. */

import type { LuaRuntime } from './lib/runtime.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue } from './vm.ts';

export interface DebugVariable {
  readonly name: ByteString;
  get(): LuaValue;
  set(value: LuaValue): void;
}

/** One loaded chunk. A reload makes another of the same name. */
export interface DebugSource {
  /** As `load` was given it. */
  readonly name: ByteString;
  readonly text: ByteString;
}

/** One call of a Lua function. It is the same object for as long as the call lasts. */
export interface DebugFrame {
  readonly target: DebugTarget;
  readonly source: DebugSource;
  readonly name: ByteString;
  readonly line: number;
  readonly environment: LuaTable;
  /** Whether the call has yet to return. One in a suspended coroutine has. */
  readonly isLive: boolean;
  /** Those in scope, in the order of their declarations. Two may have one name. */
  locals(): DebugVariable[];
  upvalues(): DebugVariable[];
  /** `undefined` in a function without `...`. */
  varargs(): readonly LuaValue[] | undefined;
}

/** The frames of the running thread, and then those of each thread that is waiting for it. The innermost come first. */
export type DebugStack = readonly (readonly DebugFrame[])[];

export interface DebugTarget {
  readonly vm: LuaRuntime;
  stack(): DebugStack;
  /** `file:line`, or `undefined` for a native function. */
  definitionOf(callee: LuaFunction): ByteString | undefined;
  /** Does the debugger's own work, which is charged to no budget. */
  unmetered<T>(work: () => T): T;
}

export interface RaisedError {
  readonly target: DebugTarget;
  readonly value: LuaValue;
  /** As it was when the error was raised. Call it before the listener returns. */
  readonly stack: () => DebugStack;
  /** Whether `pcall` catches it. `xpcall` and `coroutine.resume` do not count, since they are how games report errors. */
  readonly isCaught: boolean;
}

/** Both methods may call Lua. */
export interface DebugListener {
  /** Before a call begins a line, or another turn of a loop. What it throws is an error of that line. */
  line(frame: DebugFrame): void;
  /** An error that passes through native code may be heard more than once. */
  error(error: RaisedError): void;
}
