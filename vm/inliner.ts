import type { ByteString, LuaFunction, LuaUserdata, NativeFunction } from './vm.ts';

/** Writes pieces of JavaScript for one generated function. Each `value` is an expression that has no effects. */
export interface Source {
  /** A name by which the code can reach something of the caller's. */
  constant(value: unknown): string;
  /** What `setSubject` gave a userdata; `undefined` for any other value. The value must not be nil. */
  subjectOf(value: string): string;
  /** Whether it is a table with no metatable. */
  isPlainTable(value: string): string;
  field(table: string, name: ByteString): string;
  /** A new table. */
  record(fields: readonly (readonly [name: ByteString, value: string])[]): string;
}

/** What a runtime that compiles Lua offers, so that the JavaScript engine can inline a native function into a script. */
export interface Inliner {
  /**
   * As `Vm.newFunction`. Once it is busy, it runs the function expression that `write` gives, which must do just what
   * `general` does. Called as a method, it has a copy for each class of subject, and so each copy sees one shape.
   */
  newFunction(name: string, general: NativeFunction, write: (source: Source) => string): LuaFunction;
  /** Gives a userdata the object that it stands for, or takes it away. */
  setSubject(userdata: LuaUserdata, subject: object | undefined): void;
}
