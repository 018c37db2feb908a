/** `protobuf.c`: the C half of cloudwu's pbc. A project carries the Lua half, `protobuf.lua`. */

import type { ByteString, LuaValue } from '../../../vm/vm.ts';
import type { ExtensionContent } from '../../extension.ts';
import { register } from '../../libraries/register.ts';
import { results } from '../../libraries/results.ts';
import { luaFunction, luaTable } from '../../libraries/references.ts';
import { userdata } from '../../libraries/userdata.ts';
import type { Binder } from '../../tolua/binder.ts';
import { defineNamespace } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import { Environment, fieldOf } from './environment.ts';
import { Pattern } from './pattern.ts';
import { decodeInto, ReadMessage } from './reading.ts';
import { scalarFromLua, typeCodeOf, valueToLua } from './values.ts';
import { WrittenMessage } from './writing.ts';

const environment = userdata('pbc environment', Environment);
const readMessage = userdata('pbc rmessage', ReadMessage);
const writtenMessage = userdata('pbc wmessage', WrittenMessage);
const pattern = userdata('pbc pattern', Pattern);
const bytes = t.byteString;
const index = t.optional(t.integer, 0);

function typeOf(_: Binder, env: Environment, typeName: ByteString, key: ByteString | undefined): LuaValue[] {
  const type = env.findMessage(typeName);
  if (key === undefined) return [type !== undefined];
  const field = type?.fieldsByName.get(key);
  if (!field) return [0];
  return field.target ? [typeCodeOf(field), field.target.name] : [typeCodeOf(field)];
}

/** `protobuf.lua` compares a boolean with 0. */
function read(_: Binder, message: ReadMessage, key: ByteString, at: number): LuaValue {
  const field = fieldOf(message.type, key);
  const value = message.valueAt(field, at);
  return typeof value === 'boolean' ? Number(value) : valueToLua(field, value);
}

function write(lua: Binder, message: WrittenMessage, key: ByteString, value: LuaValue): void {
  const field = fieldOf(message.type, key);
  message.add(field, scalarFromLua(field, value, lua));
}

const library = defineNamespace('protobuf.c', "The C half of pbc, for a project's own `protobuf.lua`.")
  .func('_env_new', 'A set of types.', [], environment, () => new Environment())
  .pure()
  .func('_env_register', 'Adds the types that `protoc -o` wrote.', [environment, bytes], t.none, (_, env, data) =>
    env.register(data),
  )
  .func(
    '_env_type',
    "Whether there is such a message; or the code of a field's type, and the name of that type.",
    [environment, bytes, t.optional(bytes)],
    results,
    typeOf,
  )
  .pure()
  .func(
    '_env_enum_id',
    "The number of an enum's value.",
    [environment, bytes, bytes],
    t.optional(t.integer),
    (_, env, type, name) => env.schema.find(type)?.numbers.get(name),
  )
  .pure()
  .func('_last_error', 'Why the last call failed. It is told once.', [environment], t.string, (_, env) =>
    env.takeError(),
  )
  .pure()
  .func(
    '_decode',
    'Fills a table with the fields of a message, and gives whether that worked.',
    [environment, luaFunction, luaTable, bytes, bytes],
    t.boolean,
    ({ vm }, env, decodeInner, target, type, data) =>
      env.attempt(() => {
        decodeInto(vm, env.pool, env.message(type), data, target, decodeInner);
        return true;
      }) ?? false,
  )
  .pure()
  .func(
    '_rmessage_new',
    'A message to read field by field, or nil for bad data.',
    [environment, bytes, bytes],
    t.optional(readMessage),
    (_, env, type, data) => env.attempt(() => new ReadMessage(env.pool, env.message(type), data)),
  )
  .pure()
  .func(
    '_rmessage_message',
    'A message inside another.',
    [readMessage, bytes, index],
    t.optional(readMessage),
    (_, message, key, at) => message.messageAt(fieldOf(message.type, key), at),
  )
  .pure()
  .func(
    '_rmessage_size',
    'How many values a field has.',
    [readMessage, bytes],
    t.integer,
    (_, message, key) => message.valuesOf(fieldOf(message.type, key)).length,
  )
  .pure()
  // A message that is being written lives for one call of `protobuf.encode`, so no game can observe these changes.
  .func(
    '_wmessage_new',
    'An empty message to write.',
    [environment, bytes],
    writtenMessage,
    (_, env, type) => new WrittenMessage(env.pool, env.message(type)),
  )
  .pure()
  .func(
    '_wmessage_message',
    'Adds a message inside another.',
    [writtenMessage, bytes],
    writtenMessage,
    (_, outer, key) => outer.addMessage(fieldOf(outer.type, key)),
  )
  .pure()
  .func('_wmessage_buffer_string', 'The bytes of a message.', [writtenMessage], bytes, (_, message) => message.encode())
  .pure()
  .func('_wmessage_buffer', 'The same, and their number.', [writtenMessage], results, (_, message) => {
    const data = message.encode();
    return [data, data.length];
  })
  .pure()
  .func(
    '_pattern_new',
    'Some fields of a type, to pack and unpack.',
    [environment, bytes, bytes],
    pattern,
    (_, env, type, format) => new Pattern(env, env.message(type), format),
  )
  .pure()
  .func(
    '_pattern_size',
    'A size to pass to the next two, which need none.',
    [bytes],
    t.integer,
    (_, format) => format.length,
  )
  .pure()
  .func(
    '_pattern_pack',
    "A message that has these values in a pattern's fields.",
    [pattern, bytes, t.integer, t.rest(t.raw)],
    bytes,
    (lua, fields, _format, _size, values) => fields.pack(lua, values),
  )
  .pure()
  .func(
    '_pattern_unpack',
    "The values of a pattern's fields, or none for bad data.",
    [pattern, bytes, t.integer, bytes],
    results,
    (lua, fields, _format, _size, data) => fields.unpack(lua, data),
  )
  .pure();

// The schema knows each field's type, so one reader and one writer serve under all of pbc's names.
for (const kind of ['integer', 'int', 'int32', 'int64', 'int52', 'uint52', 'real', 'string']) {
  library
    .func(`_rmessage_${kind}`, "A field's value, or its default.", [readMessage, bytes, index], t.raw, read)
    .pure()
    .func(`_wmessage_${kind}`, 'Adds a value to a field.', [writtenMessage, bytes, t.raw], t.none, write)
    .pure();
}

for (const name of [
  '_gc',
  '_add_pattern',
  '_add_rmessage',
  '_pattern_delete',
  '_rmessage_delete',
  '_wmessage_delete',
]) {
  library
    .func(name, 'Manages memory in C. Here the collector does.', [t.optional(t.raw)], t.raw, (_, object) => object)
    .pure();
}

export const content: ExtensionContent = { modules: { 'protobuf.c': (lua) => register(lua, 'protobuf.c', library) } };
