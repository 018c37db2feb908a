/**
 * One Lua state, seen as values. No stack shows through, so that a runtime which compiles Lua to JavaScript can stand
 * behind the same interface.
 */

import type { LuaError } from './errors.ts';
import type { Inliner } from './inliner.ts';
import type { Collector } from './lib/collector.ts';

declare const brand: unique symbol;

/** A Lua string: one byte per character. `encodeText` and `decodeText` convert to and from Unicode. */
export type ByteString = string;

// The four reference types are opaque, and `===` is Lua's raw equality. Holding one keeps it alive.
export type LuaTable = { readonly [brand]: 'table' };
export type LuaFunction = { readonly [brand]: 'function' };
export type LuaUserdata = { readonly [brand]: 'userdata' };
export type LuaThread = { readonly [brand]: 'thread' };

/** nil is `undefined`. */
export type LuaValue = undefined | boolean | number | ByteString | LuaTable | LuaFunction | LuaUserdata | LuaThread;

export type LuaType = 'nil' | 'boolean' | 'number' | 'string' | 'table' | 'function' | 'userdata' | 'thread';

/**
 * A function that Lua can call. It returns one value, or an array for any other number of them. What it throws becomes
 * a Lua error: a `LuaError` as its value, an `ArgumentError` as "bad argument", and any other error as its message
 * after the caller's file and line.
 */
export type NativeFunction = (...args: LuaValue[]) => LuaValue | readonly LuaValue[];

/** Hears of an error before the Lua stack unwinds, as the handler of `xpcall` does. It may call Lua, and must not throw. */
export type ErrorHandler = (error: LuaError) => void;

export interface Resumed {
  /** True when the coroutine returned, false when it yielded. */
  readonly done: boolean;
  readonly values: LuaValue[];
}

/** Methods that can run Lua code throw `LuaError`, and leave the state usable. All may be called re-entrantly. */
export interface Vm {
  readonly globals: LuaTable;
  /** Only a runtime that compiles Lua has one. */
  readonly inliner?: Inliner;
  readonly collector: Collector;

  typeOf(value: LuaValue): LuaType;
  isTable(value: LuaValue): value is LuaTable;
  isFunction(value: LuaValue): value is LuaFunction;

  newTable(): LuaTable;
  rawGet(table: LuaTable, key: LuaValue): LuaValue;
  rawSet(table: LuaTable, key: LuaValue, value: LuaValue): void;
  /** `object[key]`, with metamethods. */
  get(object: LuaValue, key: LuaValue): LuaValue;
  /** `object[key] = value`, with metamethods. */
  set(object: LuaValue, key: LuaValue, value: LuaValue): void;
  /** `#table`. */
  length(table: LuaTable): number;
  /** Visits the entries in the order of `pairs`. `visit` may change or clear fields, but not add any. */
  forEach(table: LuaTable, visit: (key: LuaValue, value: LuaValue) => void): void;
  /** The real metatable, whatever `__metatable` says. */
  getMetatable(value: LuaValue): LuaTable | undefined;
  setMetatable(value: LuaTable | LuaUserdata, metatable: LuaTable | undefined): void;

  /** `name` is what "bad argument" errors and tracebacks call the function. */
  newFunction(name: string, body: NativeFunction): LuaFunction;
  /** An `__index` that looks in `first` and then in `second`, each with its metamethods. */
  newSearch(first: LuaTable, second: LuaTable): LuaFunction;
  newUserdata(payload: object, metatable: LuaTable | undefined): LuaUserdata;
  /** What `newUserdata` was given; `undefined` for any other value. */
  payloadOf(value: LuaValue): object | undefined;

  /** Compiles source text, less a BOM. `chunkName` follows Lua: `@path` for a file, `=name` otherwise. */
  load(source: Uint8Array | ByteString, chunkName: ByteString): LuaFunction;
  call(callee: LuaValue, ...args: LuaValue[]): LuaValue[];
  /** As `call`. It throws the error that the handler heard, which may not hear one that left no stack to run on. */
  callWithHandler(callee: LuaValue, args: LuaValue[], handler: ErrorHandler | undefined): LuaValue[];
  newThread(body: LuaFunction): LuaThread;
  resume(thread: LuaThread, ...args: LuaValue[]): Resumed;
  /** `file:line` of the innermost running Lua function, if there is one. */
  where(): string | undefined;
}

/** The files that `io`, `os`, `loadfile` and `dofile` can reach. Paths are text. A failure throws its cause. */
export interface LuaFiles {
  /** `undefined` when there is no such file. */
  read(path: string): Uint8Array | undefined;
  /** Replaces the whole file. */
  write(path: string, bytes: Uint8Array): void;
  /** Makes the file if there is none. */
  append(path: string, bytes: Uint8Array): void;
  /** Of a file that can be written; `undefined` when there is none. */
  size(path: string): number | undefined;
  remove(path: string): void;
  /** Only a host that has folders has these two. */
  isFolder?(path: string): boolean;
  renameFolder?(from: string, to: string): void;
}

/** JavaScript's heap, where it can be reached. */
export interface Heap {
  /** Frees all that is unreachable, even what a `WeakRef` has given out during the current job. */
  collect(): void;
  usedBytes(): number;
}

/** All that the standard library knows of the world. */
export interface LuaHost {
  /** Receives `print` and `io.write`, line ends included. */
  stdout(bytes: ByteString): void;
  stderr(bytes: ByteString): void;
  /** Seconds since the Unix epoch, for `os.time` and `os.date`. */
  time(): number;
  /** Seconds since the start, for `os.clock`. */
  clock(): number;
  /** Called by `os.exit`. If it returns, `os.exit` raises an error so that the script goes no further. */
  exit(code: number): void;
  readonly files: LuaFiles;
  readonly heap?: Heap;
  /** Whether weak entries must go at the same point of every run, which needs a `heap`. */
  readonly isRepeatable?: boolean;
}
