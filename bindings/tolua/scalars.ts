import { fromBytes, toBytes } from '../../vm/strings.ts';
import type { ByteString, LuaValue } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import { type Codec, codec, inlined, MISMATCH, type Mismatch } from './codec.ts';
import { textFromLua, textToLua } from './text.ts';

const same = inlined(
  <T>(value: T): T => value,
  (value) => value,
);

/** The fast path of a type whose values need no conversion. */
const unconverted = (type: string) => (value: string) => ({ test: `typeof ${value}==="${type}"`, value });

function readNumber(value: LuaValue, lua: Binder): number | Mismatch {
  if (typeof value === 'number') return value;
  return (typeof value === 'string' ? lua.toNumber(value) : undefined) ?? MISMATCH;
}

function readBytes(value: LuaValue, lua: Binder): ByteString | Mismatch {
  if (typeof value === 'string') return value;
  return typeof value === 'number' ? lua.formatNumber(value) : MISMATCH;
}

/** Another view of a codec's values. */
export function mapped<T, U>(inner: Codec<T>, from: (value: T) => U, to: (value: U) => T): Codec<U> {
  return {
    ...inner,
    read(value, lua) {
      const read = inner.read(value, lua);
      return read === MISMATCH ? MISMATCH : from(read);
    },
    write: (value, lua) => inner.write(to(value), lua),
  };
}

/** A numeral in a string counts, as it does in Lua's own library. */
export const number = codec<number>('number', inlined(readNumber, unconverted('number')), same);

/** A fraction is truncated. */
export const integer = codec<number>(
  'integer',
  inlined(mapped<number, number>(number, (value) => Math.trunc(value) || 0, same).read, (value) => ({
    ...unconverted('number')(value),
    value: `(Math.trunc(${value})||0)`,
  })),
  same,
  'number',
);

/** An explicit nil is false. */
export const boolean = codec<boolean>(
  'boolean',
  inlined(
    (value: LuaValue) => (typeof value === 'boolean' ? value : value === undefined ? false : MISMATCH),
    unconverted('boolean'),
  ),
  same,
);

/** Whether a value of any type is true in Lua's sense; for what callbacks return. */
export const truthy = codec<boolean>('any', (value) => value !== undefined && value !== false, same);

/** A Lua string as it is. A number counts. */
export const byteString = codec<ByteString>('string', readBytes, same);

/** Text, which is UTF-8 in Lua. A number counts. */
export const string = mapped(byteString, textFromLua, textToLua);

/** Binary data, which is a string in Lua. */
export const bytes = mapped(byteString, toBytes, fromBytes);

/** Any Lua value, as it is. */
export const raw = codec<LuaValue>('any', (value) => value, same);

/** The result of a function that has none. */
export const none = codec<void>(
  'nil',
  () => undefined,
  () => [],
);

/**
 * One of a set of Lua numbers, each mapped to a TypeScript value.
 * @param values A list, numbered from 0, or a map from each number.
 */
export function enumeration<const T>(name: string, values: readonly T[] | Readonly<Record<number, T>>): Codec<T> {
  const byNumber = new Map(Object.entries(values).map(([key, value]) => [Number(key), value as T]));
  const byValue = new Map([...byNumber].map(([key, value]) => [value, key]));
  const choices = [...byNumber].map(([key, value]) => (typeof value === 'string' ? `${key} (${value})` : key));
  return {
    type: 'integer',
    expected: () => name,
    read: (value) => (typeof value === 'number' && byNumber.has(value) ? (byNumber.get(value) as T) : MISMATCH),
    write: (value) => byValue.get(value),
    explain: (value, lua) => ({
      expected: name,
      got: typeof value === 'number' ? `${value}` : lua.describe(value),
      choices,
    }),
  };
}

/** May be nil or left out, and is then `fallback`. */
export function optional<T>(inner: Codec<T>): Codec<T | undefined>;
export function optional<T>(inner: Codec<T>, fallback: T): Codec<T>;
export function optional<T>(inner: Codec<T>, fallback?: T): Codec<T | undefined> {
  return {
    ...inner,
    type: `${inner.type}?`,
    optional: true,
    nilFallback: undefined,
    read: inlined(
      (value: LuaValue, lua: Binder) => (value === undefined ? fallback : inner.read(value, lua)),
      (value, source) => {
        if (value === 'undefined') return { test: 'true', value: source.constant(fallback) };
        const fast = inner.read.inline?.(value, source);
        const isNil = `${value}===undefined`;
        return (
          fast && {
            test: `(${isNil}||${fast.test})`,
            value: `(${isNil}?${source.constant(fallback)}:${fast.value})`,
          }
        );
      },
    ),
    write: inlined(
      (value: T | undefined, lua: Binder) => (value === undefined ? undefined : inner.write(value, lua)),
      (value, source) => {
        const written = inner.items ? undefined : inner.write.inline?.(value, source);
        return written && `(${value}===undefined?undefined:${written})`;
      },
    ),
  };
}
