/** `sproto.core`: the C half of cloudwu's sproto. A project carries the Lua half, `sproto.lua`. */

import { ArgumentError } from '../../vm/errors.ts';
import { newRecord } from '../../vm/lib/runtime.ts';
import { isReference } from '../../vm/values.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import type { ExtensionContent } from '../extension.ts';
import { register } from '../libraries/register.ts';
import { orFailure, results } from '../libraries/results.ts';
import { userdata } from '../libraries/userdata.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { Decoder } from './decoder.ts';
import { Encoder } from './encoder.ts';
import { Output } from './output.ts';
import { Schema } from './schema.ts';
import { type Field, StructType } from './types.ts';
import { pack, unpack } from './zero-packing.ts';

/** The type of `response nil`, which C gives as a null pointer. */
const NO_CONTENT = new StructType('nil');
const ZEROS = { integer: 0, double: 0, boolean: false, string: '', struct: undefined };

/** What one game's calls share. */
class SprotoState {
  readonly saved = new Map<number, Schema>();
  private spare: Output | undefined = undefined;

  /** A metamethod may start another message, which then gets its own buffer. */
  written(write: (output: Output) => void): ByteString {
    const output = this.spare ?? new Output();
    this.spare = undefined;
    write(output);
    this.spare = output;
    return output.take();
  }
}

const stateOf = ({ engine }: Binder): SprotoState => engine.service(SprotoState);

function encode(lua: Binder, type: StructType | undefined, table: LuaValue): ByteString {
  const hasContent = type !== undefined && type !== NO_CONTENT;
  if (!hasContent && table !== undefined) throw new ArgumentError(2, `nil expected, got ${lua.describe(table)}`);
  if (!hasContent) return '';
  if (type.fields.length > 0 && !isReference(table))
    throw new ArgumentError(2, `table expected, got ${lua.describe(table)}`);
  return stateOf(lua).written((output) => new Encoder(lua, output).writeStruct(type, table));
}

/** In C a size may follow the data, and the table to fill is the last argument. */
function decode(
  { vm }: Binder,
  type: StructType | undefined,
  data: LuaValue,
  third: LuaValue,
  fourth: LuaValue,
): LuaValue[] {
  if (type === undefined || type === NO_CONTENT) return [];
  if (typeof data !== 'string') throw new ArgumentError(2, `string expected, got ${vm.typeOf(data)}`);
  const last = fourth ?? third;
  const table = vm.isTable(last) ? last : vm.newTable();
  return [table, new Decoder(vm, data).readStruct(type, table)];
}

function findProtocol({ vm }: Binder, schema: Schema, key: LuaValue): LuaValue[] {
  if (typeof key !== 'number' && typeof key !== 'string') throw new ArgumentError(2, 'Should be number or string');
  const found = schema.protocols.get(key);
  if (!found) return [];
  const types = [found.request, found.response ?? (found.isConfirmed ? NO_CONTENT : undefined)];
  return [
    typeof key === 'number' ? found.name : found.tag,
    ...types.map((type) => type && vm.newUserdata(type, undefined)),
  ];
}

/** An array is empty. Later versions of sproto name its items in `__array`, which `pairs` must not see in earlier ones. */
function defaultOf(vm: Vm, { kind, struct, isArray }: Field): LuaValue {
  if (!isArray) return struct ? newRecord(vm, { __type: struct.name }) : ZEROS[kind];
  const array = vm.newTable();
  vm.setMetatable(array, newRecord(vm, { __index: newRecord(vm, { __array: struct?.name ?? ZEROS[kind] }) }));
  return array;
}

function defaults({ vm }: Binder, type: StructType): LuaTable {
  const table = vm.newTable();
  for (const field of type.fields) vm.rawSet(table, field.name, defaultOf(vm, field));
  return table;
}

function loadSchema(lua: Binder, slot: number): Schema {
  const saved = stateOf(lua).saved.get(slot);
  if (!saved) throw new Error(`nil sproto at index ${slot}`);
  return saved;
}

const schema = userdata('sproto', Schema);
const struct = userdata('sproto type', StructType);
const bytes = t.byteString;
const any = t.optional(t.raw);
const slot = t.optional(t.integer, 0);

const library = defineNamespace('sproto.core', "The C half of sproto, for a project's own `sproto.lua`.")
  .func('newproto', 'A schema from its compiled form, or nil and why not.', [bytes], results, ({ vm }, data) =>
    orFailure('not a compiled sproto schema', () => vm.newUserdata(new Schema(vm, data), undefined)),
  )
  .creates()
  .func('deleteproto', 'Frees a schema in C. Here the collector does.', [schema], t.none, () => undefined)
  .pure()
  .func('dumpproto', "Prints a schema's types and protocols.", [schema], t.none, ({ vm }, of) => {
    vm.call(vm.rawGet(vm.globals, 'print'), of.describe());
  })
  .func('querytype', 'A type, by its name.', [schema, bytes], t.optional(struct), (_, of, name) => of.types.get(name))
  .pure()
  .func(
    'protocol',
    "A protocol's name by its tag, or its tag by its name; and the types of its request and its response.",
    [schema, t.raw],
    results,
    findProtocol,
  )
  .pure()
  .func('encode', 'A table as a message.', [t.optional(struct), any], bytes, encode)
  .pure()
  .func(
    'decode',
    'A message as a table, which may be given, and how many bytes it took.',
    [t.optional(struct), any, any, any],
    results,
    decode,
  )
  .pure()
  .func('default', 'A table with the default of each field.', [struct], t.raw, defaults)
  .pure()
  .func('pack', 'Data with most of its zeros left out.', [bytes], bytes, (lua, data) =>
    stateOf(lua).written((output) => pack(data, output)),
  )
  .pure()
  .func('unpack', 'The reverse, with zeros up to a multiple of eight bytes.', [bytes], bytes, (lua, data) =>
    stateOf(lua).written((output) => unpack(data, output)),
  )
  .pure()
  .func('saveproto', 'Keeps a schema in a numbered slot.', [schema, slot], t.none, (lua, saved, at) => {
    stateOf(lua).saved.set(at, saved);
  })
  .func('loadproto', 'The schema in a slot.', [slot], schema, loadSchema)
  .pure();

export const content: ExtensionContent = {
  modules: { 'sproto.core': library, sprotocore: (lua) => register(lua, 'sprotocore', library) },
};
