/**
 * What live reload needs of a runtime, beyond `Vm`. Nothing here speaks of bytecode or a stack.
 */

import type { ByteString, LuaFunction, LuaTable, LuaThread, LuaUserdata, LuaValue } from './vm.ts';

declare const brand: unique symbol;

/** A local that functions have captured. `===` tells whether two functions share it. */
export type LuaVariable = { readonly [brand]: 'variable' };

/** The code of one `function` keyword of one loaded chunk, which all its closures share. */
export type Body = { readonly [brand]: 'body' };

/** What the closures of an old body run in its place. */
export interface Successor {
  readonly body: Body;
  /** Variables of the new body, by name. Each of its others is the closure's own of that name. */
  readonly shared: ReadonlyMap<ByteString, LuaVariable>;
}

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

  /** The one that it was made with or given by `replace`, whatever has superseded that; `undefined` for a native one. */
  bodyOf(closure: LuaFunction): Body | undefined;
  /** That, and then those of the functions written inside it, in the order of their keywords. */
  bodiesIn(closure: LuaFunction): Body[];
  /** From their next calls on, all closures of a body run another, also those made later. They keep all their variables. */
  supersede(body: Body, successor: Successor | undefined): void;

  /** The functions that a thread, or else the running code, is in, if a walk of the heap does not see their locals. */
  hiddenCalls(thread: LuaThread | undefined): LuaFunction[];

  /** One at a time. While it is open and once `seconds` have passed, any script that runs gets an error. */
  openJournal(seconds: number): Journal;
}
