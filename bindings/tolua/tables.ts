import type { Source } from '../../vm/inliner.ts';
import { copyOf } from '../../vm/strings.ts';
import { isReference } from '../../vm/values.ts';
import type { LuaTable, LuaValue } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import {
  type Codec,
  codec,
  type Codecs,
  inlined,
  MISMATCH,
  type Mismatch,
  type Rejection,
  rejectionOf,
  type Values,
  writeOne,
} from './codec.ts';
import { textFromLua, textToLua } from './text.ts';

/** Each part of a value as one Lua value, if all can be written inline. */
function writtenInline(
  parts: readonly (readonly [key: string | number, type: Codec<unknown>])[],
  value: string,
  source: Source,
): string[] | undefined {
  const written = parts.map(([key, { items, write }]) =>
    items ? undefined : write.inline?.(`${value}[${JSON.stringify(key)}]`, source),
  );
  return written.every((part) => part !== undefined) ? written : undefined;
}

function inside(key: string | number, rejection: Rejection): Rejection {
  return { ...rejection, path: [key, ...(rejection.path ?? [])] };
}

/** A table with named fields. Give a field that may be absent an `optional` codec. */
export function record<T extends object>(type: string, fields: { readonly [K in keyof T]-?: Codec<T[K]> }): Codec<T> {
  const entries = Object.entries<Codec<unknown>>(fields);
  const field = (table: LuaTable, name: string, { vm }: Binder): LuaValue =>
    vm.rawGet(table, name) ?? (vm.getMetatable(table) && vm.get(table, name));

  function read(value: LuaValue, lua: Binder): T | Mismatch {
    if (!lua.vm.isTable(value)) return MISMATCH;
    const result: Record<string, unknown> = {};
    for (const [name, inner] of entries) {
      if ((result[name] = inner.read(field(value, name, lua), lua)) === MISMATCH) return MISMATCH;
    }
    return result as T;
  }

  function write(value: T, lua: Binder): LuaTable {
    const table = lua.vm.newTable();
    for (const [name, inner] of entries) lua.vm.rawSet(table, name, writeOne(inner, value[name as keyof T], lua));
    return table;
  }

  return {
    type,
    expected: () => type,
    read: inlined(read, (value, source) => {
      const parts = entries.map(([name, inner]) => inner.read.inline?.(source.field(value, name), source));
      if (!parts.every((part) => part !== undefined)) return undefined;
      return {
        test: [source.isPlainTable(value), ...parts.map(({ test }) => test)].join('&&'),
        value: `{${parts.map((part, i) => `${JSON.stringify(entries[i][0])}:${part.value}`).join(',')}}`,
      };
    }),
    write: inlined(write, (value, source) => {
      const parts = writtenInline(entries, value, source);
      return parts && source.record(parts.map((part, i) => [entries[i][0], part]));
    }),
    explain(value, lua) {
      if (!lua.vm.isTable(value)) return undefined;
      const bad = entries.find(([name, inner]) => inner.read(field(value, name, lua), lua) === MISMATCH);
      return bad && inside(bad[0], rejectionOf(bad[1], field(value, bad[0], lua), lua));
    },
  };
}

function itemsOf(table: LuaTable, { vm }: Binder): LuaValue[] {
  return Array.from({ length: vm.length(table) }, (_, i) => vm.rawGet(table, i + 1));
}

function toSequence(items: readonly LuaValue[], { vm }: Binder): LuaTable {
  const table = vm.newTable();
  items.forEach((item, i) => vm.rawSet(table, i + 1, item));
  return table;
}

/** A sequence. */
export function list<T>(item: Codec<T>): Codec<readonly T[]> {
  return {
    type: `${item.type}[]`,
    expected: () => 'table',
    read(value, lua) {
      if (!lua.vm.isTable(value)) return MISMATCH;
      const items = itemsOf(value, lua).map((each) => item.read(each, lua));
      return items.includes(MISMATCH) ? MISMATCH : (items as T[]);
    },
    write: (items, lua) =>
      toSequence(
        items.map((each) => writeOne(item, each, lua)),
        lua,
      ),
    explain(value, lua) {
      const items = lua.vm.isTable(value) ? itemsOf(value, lua) : [];
      const bad = items.findIndex((each) => item.read(each, lua) === MISMATCH);
      return bad < 0 ? undefined : inside(bad + 1, rejectionOf(item, items[bad], lua));
    },
  };
}

/** A table from strings to one type. */
export function map<T>(item: Codec<T>): Codec<Readonly<Record<string, T>>> {
  return codec(
    `table<string, ${item.type}>`,
    (value, lua) => {
      if (!lua.vm.isTable(value)) return MISMATCH;
      const entries: [string, T][] = [];
      let fits = true;
      lua.vm.forEach(value, (key, each) => {
        const name = typeof key === 'number' ? lua.formatNumber(key) : key;
        const read = item.read(each, lua);
        if (typeof name !== 'string' || read === MISMATCH) fits = false;
        else entries.push([textFromLua(name), read]);
      });
      return fits ? Object.fromEntries(entries) : MISMATCH;
    },
    (items, lua) => {
      const table = lua.vm.newTable();
      for (const [key, each] of Object.entries(items)) lua.vm.rawSet(table, textToLua(key), writeOne(item, each, lua));
      return table;
    },
  );
}

/** As the last argument: all that remain, up to the trailing nils. */
export function rest<T>(item: Codec<T>): Codec<readonly T[]> {
  return { ...list(item), type: `${item.type}...`, optional: true, each: item };
}

/** As a result: several values. */
export function tuple<const A extends Codecs>(...items: A): Codec<Readonly<Values<A>>> {
  const written = codec<Readonly<Values<A>>>(
    items.map((item) => item.type).join(', '),
    () => MISMATCH,
    inlined(
      (values: Readonly<Values<A>>, lua: Binder) => items.map((item, i) => writeOne(item, values[i], lua)),
      (values, source) => {
        const parts = writtenInline([...items.entries()], values, source);
        return parts && `[${parts.join(',')}]`;
      },
    ),
  );
  return { ...written, items };
}

/** Deeper than this, a value is assumed to contain itself. */
const MAX_DEPTH = 100;

/** A function, a thread or a dead object, which TypeScript can only hand back. */
class Opaque {
  constructor(readonly value: LuaValue) {}
}

function readValue(value: LuaValue, lua: Binder, depth: number): unknown {
  if (typeof value === 'string') return textFromLua(value);
  if (!isReference(value)) return value;
  if (!lua.vm.isTable(value)) return lua.handles.of(value)?.object ?? new Opaque(value);
  if (depth > MAX_DEPTH) throw new Error(`a table is nested more than ${MAX_DEPTH} deep, or contains itself`);
  const entries: [LuaValue, unknown][] = [];
  lua.vm.forEach(value, (key, each) => entries.push([key, readValue(each, lua, depth + 1)]));
  if (entries.every(([key], i) => key === i + 1)) return entries.map(([, each]) => each);
  return Object.fromEntries(
    entries.map(([key, each]) => {
      if (typeof key === 'string') return [textFromLua(key), each];
      if (typeof key === 'number') return [lua.formatNumber(key), each];
      throw new Error(`a table has a ${lua.describe(key)} as a key, where only strings and numbers can cross`);
    }),
  );
}

function writeValue(value: unknown, lua: Binder, depth: number): LuaValue {
  if (value === null || value === undefined) return undefined;
  // A parser's strings are often slices of its whole file.
  if (typeof value === 'string') return copyOf(textToLua(value));
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  if (typeof value !== 'object') throw new Error(`a JavaScript ${typeof value} cannot cross into Lua`);
  if (depth > MAX_DEPTH) throw new Error(`an object is nested more than ${MAX_DEPTH} deep, or contains itself`);
  if (Array.isArray(value)) {
    return toSequence(
      value.map((each) => writeValue(each, lua, depth + 1)),
      lua,
    );
  }
  if (value instanceof Opaque) return value.value;
  if (![Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null)) return lua.handles.wrap(value);
  const table = lua.vm.newTable();
  for (const [key, each] of Object.entries(value))
    lua.vm.rawSet(table, textToLua(key), writeValue(each, lua, depth + 1));
  return table;
}

/** Data of any shape, copied: sequences and empty tables are arrays, other tables are objects, bound objects are themselves. */
export const value = codec<unknown>(
  'any',
  (each, lua) => readValue(each, lua, 0),
  (each, lua) => writeValue(each, lua, 0),
);
