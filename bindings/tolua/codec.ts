import type { Source } from '../../vm/inliner.ts';
import type { LuaValue } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';

/** What `read` returns for a value of another type. */
export const MISMATCH = Symbol('mismatch');
export type Mismatch = typeof MISMATCH;

/** The usual case of a `read` as JavaScript: where `test` holds, it gives `value`. */
export interface FastPath {
  readonly test: string;
  readonly value: string;
}

/** What generated glue may write in place of a call. It is on the function, so a codec that replaces that loses it. */
interface Inlinable<T> {
  readonly inline?: (value: string, source: Source) => T | undefined;
}

export function inlined<F extends object, T>(call: F, inline: Inlinable<T>['inline']): F & Inlinable<T> {
  return Object.assign(call, { inline });
}

/** A type that crosses between Lua and TypeScript. */
export interface Codec<T> {
  /** The type as editors know it, in LuaLS's notation. */
  readonly type: string;
  /** What an error says was expected. */
  expected(lua: Binder): string;
  /** Whether the argument may be left out. */
  readonly optional?: boolean;
  /** Whether it takes all the remaining arguments, each read by this codec, as one array. */
  readonly each?: Codec<unknown>;
  /** The codecs of its values, if it stands for several results. */
  readonly items?: Codecs;
  /** Must have no effects: an overload that reads some of its arguments may still lose. */
  readonly read: ((value: LuaValue, lua: Binder) => T | Mismatch) & Inlinable<FastPath>;
  /** Its type is a method's, so that any codec passes for a `Codec<unknown>`. Inline, it gives exactly one value or a tuple. */
  readonly write: { write(value: T, lua: Binder): LuaValue | LuaValue[] }['write'] & Inlinable<string>;
  /** Says more about a value that `read` refused than its type does. */
  explain?(value: LuaValue, lua: Binder): string | undefined;
}

export type Codecs = readonly Codec<unknown>[];
export type Values<A extends Codecs> = { -readonly [K in keyof A]: A[K] extends Codec<infer T> ? T : never };

/** A codec whose type has one name. */
export function codec<T>(type: string, read: Codec<T>['read'], write: Codec<T>['write'], expected = type): Codec<T> {
  return { type, expected: () => expected, read, write };
}

/** Writes a value where only one fits: a field, or an argument. */
export function writeOne<T>(type: Codec<T>, value: T, lua: Binder): LuaValue {
  const written = type.write(value, lua);
  return Array.isArray(written) ? written[0] : written;
}

/** "number expected, got nil" */
export function describeMismatch(type: Codec<unknown>, value: LuaValue, lua: Binder): string {
  return type.explain?.(value, lua) ?? `${type.expected(lua)} expected, got ${lua.describe(value)}`;
}
