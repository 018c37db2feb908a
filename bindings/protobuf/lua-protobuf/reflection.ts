/** The functions of `pb` that describe and remove types. */

import type { ByteString, LuaFunction, LuaValue } from '../../../vm/vm.ts';
import { results } from '../../libraries/results.ts';
import type { Binder } from '../../tolua/binder.ts';
import { defineNamespace } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import type { Field, ProtoType } from '../schema.ts';
import { type FieldType, WireType, wireTypeOf } from '../wire.ts';
import { isPacked } from './encoder.ts';
import { TYPE_LETTERS, WIRE_TYPES } from './formats.ts';
import { stateOf } from './state.ts';
import { bytes, nameOf } from './values.ts';

const describeType = ({ name, kind }: ProtoType): LuaValue[] => [
  `.${name}`,
  name.slice(name.lastIndexOf('.') + 1),
  kind,
];

function describeField(field: Field): LuaValue[] {
  const { name, number, type, target, defaultText, isRepeated, oneof } = field;
  const label = isPacked(field) ? 'packed' : isRepeated ? 'repeated' : 'optional';
  return [
    name,
    number,
    target ? `.${target.name}` : nameOf(type),
    defaultText,
    label,
    ...(oneof ? [oneof.name, oneof.index] : []),
  ];
}

/** An enum's values count as its fields. */
function describeFields(type: ProtoType | undefined): LuaValue[][] {
  if (type?.kind !== 'enum') return type?.fields.map(describeField) ?? [];
  return Array.from(type.names, ([number, name]) => [name, number, `.${type.name}`, undefined, 'optional']);
}

const fieldAt = (type: ProtoType | undefined, key: LuaValue): Field | undefined =>
  typeof key === 'number' ? type?.fieldsByNumber.get(key) : type?.fieldsByName.get(key as ByteString);

function findField(lua: Binder, typeName: ByteString, key: LuaValue): LuaValue[] {
  const type = stateOf(lua).find(typeName);
  if (type?.kind === 'enum') return describeFields(type).find(([name, number]) => key === name || key === number) ?? [];
  const field = fieldAt(type, key);
  return field ? describeField(field) : [];
}

function findEnum(lua: Binder, typeName: ByteString, key: LuaValue): LuaValue {
  const type = stateOf(lua).find(typeName);
  if (typeof key === 'number') return type?.names.get(key) ?? fieldAt(type, key)?.name;
  return type?.numbers.get(key as ByteString) ?? fieldAt(type, key)?.number;
}

function iterator({ vm }: Binder, rows: readonly LuaValue[][]): LuaFunction {
  let next = 0;
  return vm.newFunction('next', () => rows[next++] ?? []);
}

/** A letter gives its type's name and number, and a name gives its letter and its wire type. */
function typeFormat(lua: Binder, text: ByteString): LuaValue[] {
  if (text.length === 1) {
    const type: FieldType = TYPE_LETTERS.indexOf(text);
    return type > 0 ? [nameOf(type), type] : ['!', -1];
  }
  if (stateOf(lua).find(text)) return ['message', WireType.LengthDelimited];
  const type: FieldType = Array.from(TYPE_LETTERS, (_, each) => nameOf(each)).indexOf(text);
  if (type > 0) return [TYPE_LETTERS[type], wireTypeOf(type)];
  const wireType = WIRE_TYPES.findIndex(({ name }) => name === text);
  return [WIRE_TYPES[wireType]?.letter ?? '!', wireType];
}

function clear(lua: Binder, typeName: ByteString | undefined, key: LuaValue): void {
  const state = stateOf(lua);
  if (typeName === undefined) return state.clear();
  const type = state.schema === state.own ? state.find(typeName) : undefined;
  if (!type) return;
  state.metatables.delete(type);
  if (key === undefined) return type.clear();
  const [name, number] = findField(lua, typeName, key);
  type.removeField(fieldAt(type, key));
  type.numbers.delete(name as ByteString);
  type.names.delete(number as number);
}

export const reflectionLibrary = defineNamespace('pb', 'The types of lua-protobuf.')
  .func('type', "A type's full name, its own name and its kind.", [bytes], results, (lua, name) => {
    const type = stateOf(lua).find(name);
    return type ? describeType(type) : [];
  })
  .pure()
  .func('types', 'An iterator of the same for every type.', [], t.raw, (lua) =>
    iterator(lua, [...stateOf(lua).schema.types.values()].filter(({ kind }) => kind).map(describeType)),
  )
  .pure()
  .func(
    'field',
    "A field's name, number, type, default and label, and its oneof's name and index.",
    [bytes, t.raw],
    results,
    findField,
  )
  .pure()
  .func('fields', "An iterator of the same for a type's fields.", [bytes], t.raw, (lua, name) =>
    iterator(lua, describeFields(stateOf(lua).find(name))),
  )
  .pure()
  .func('enum', "The number of an enum's name, or the name of its number.", [bytes, t.raw], t.raw, findEnum)
  .pure()
  .func('typefmt', "A type's letter in a buffer's format, or a letter's type.", [bytes], results, typeFormat)
  .pure()
  .func(
    'clear',
    'Forgets every type, one type, or one of its fields.',
    [t.optional(bytes), t.optional(t.raw)],
    t.none,
    clear,
  );
