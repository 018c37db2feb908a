import type { Source } from '../../vm/inliner.ts';
import type { ByteString, LuaValue } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';

/** What `read` returns for a value of another type. */
export const MISMATCH = Symbol('mismatch');
export type Mismatch = typeof MISMATCH;

/** Why a codec refused a value. `formatRejection` makes the message. */
export interface Rejection {
  readonly expected: string;
  readonly got: string;
  /** Where in a table the refused value is, outermost first: field names, and item numbers from 1. */
  readonly path?: readonly (string | number)[];
  /** The values that would have been accepted. */
  readonly choices?: readonly (string | number)[];
}

/** The common case of a `read`, as JavaScript source: where `test` holds, the result is `value`. */
export interface FastPath {
  readonly test: string;
  readonly value: string;
}

/** Source that generated glue may use in place of a call. It is kept on the function, so replacing the function drops it. */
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
  /** The class of its values, if they are bound objects. */
  readonly objectType?: abstract new (...args: never[]) => object;
  /** Whether the argument may be left out. */
  readonly optional?: boolean;
  /** What an explicit nil is replaced with, after a warning, when no overload accepts the call as it is. */
  readonly nilFallback?: ByteString;
  /** Whether it takes all the remaining arguments, each read by this codec, as one array. */
  readonly each?: Codec<unknown>;
  /** Whether nils at the end count among those arguments. */
  readonly keepsNils?: boolean;
  /** The codecs of its values, if it represents several results. */
  readonly items?: Codecs;
  /** Must have no effects: an overload may read some arguments and then be rejected. */
  readonly read: ((value: LuaValue, lua: Binder) => T | Mismatch) & Inlinable<FastPath>;
  /** It is typed as a method, so that any codec is assignable to `Codec<unknown>`. Inlined, it gives one value or a tuple. */
  readonly write: { write(value: T, lua: Binder): LuaValue | LuaValue[] }['write'] & Inlinable<string>;
  /** Why `read` refused a value, when there is more to say than that its type is wrong. */
  explain?(value: LuaValue, lua: Binder): Rejection | undefined;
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

/** Why `type` refused a value. */
export function rejectionOf(type: Codec<unknown>, value: LuaValue, lua: Binder): Rejection {
  return type.explain?.(value, lua) ?? { expected: type.expected(lua), got: lua.describe(value) };
}

/** For example "field 'x': number expected, got nil". */
export function formatRejection({ expected, got, path = [], choices }: Rejection): string {
  const steps = path.map((key) => (typeof key === 'number' ? `item ${key}: ` : `field '${key}': `));
  return `${steps.join('')}${expected} expected, got ${got}${choices ? `; use ${choices.join(', ')}` : ''}`;
}
