/**
 * What live reload needs of a runtime, beyond `Vm`. Nothing here speaks of bytecode or a stack.
 */

import type { ByteString, LuaFunction, LuaTable, LuaUserdata, LuaValue } from './vm.ts';

declare const brand: unique symbol;

/** A local that functions have captured. `===` tells whether two functions share it. */
export type LuaVariable = { readonly [brand]: 'variable' };

/** The name under which a function captures its environment, as if that were a local. */
export const ENVIRONMENT = '(environment)';

export interface Capture {
  readonly name: ByteString;
  readonly variable: LuaVariable;
  /** Whether the function, or one written inside it, has a statement that assigns it. */
  readonly assigned: boolean;
}

/** A function that a chunk's top level has made. */
export interface Definition {
  readonly closure: LuaFunction;
  /** Which `function` keyword of the source it comes from, counting from 0. */
  readonly site: number;
}

/** Somewhere that a value is kept. */
export type Place =
  | { readonly table: LuaTable; readonly key: LuaValue }
  | { readonly variable: LuaVariable; readonly name: ByteString }
  | { readonly metatableOf: LuaTable | LuaUserdata };

export interface Journal {
  /** Each place older than the journal that was assigned, even its own value again, once and with what it first held. */
  readonly writes: readonly { readonly place: Place; readonly before: LuaValue }[];
  /** Whether a table, function, userdata or thread was made while the journal was open. */
  isNew(value: LuaValue): boolean;
  close(): void;
}

export interface Reflection {
  /** Call it before a chunk runs. The list grows as the chunk's top level makes functions. */
  definitionsOf(chunk: LuaFunction): readonly Definition[];
  /** The same for functions made from the same text of a chunk of the same name; `undefined` for a native one. */
  originOf(closure: LuaFunction): string | undefined;
  capturesOf(closure: LuaFunction): readonly Capture[];
  /** Makes a function capture another variable, at an index of `capturesOf`. */
  recapture(closure: LuaFunction, index: number, variable: LuaVariable): void;

  read(place: Place): LuaValue;
  /** With no metamethods. */
  write(place: Place, value: LuaValue): void;

  /** Another function with the same body and variables. */
  copy(closure: LuaFunction): LuaFunction;
  /** Gives `target` the body and variables of `source`. Calls that have begun, paused ones too, end in the old body. */
  replace(target: LuaFunction, source: LuaFunction): void;

  /** One at a time. While it is open and once `seconds` have passed, any script that runs gets an error. */
  openJournal(seconds: number): Journal;
}
