/** starwing's lua-protobuf. A project that compiles `.proto` text carries its `protoc.lua`. */

import { ArgumentError } from '../../../vm/errors.ts';
import { isTruthy } from '../../../vm/lib/runtime.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue } from '../../../vm/vm.ts';
import { luaTable } from '../../libraries/references.ts';
import { results, varargs } from '../../libraries/results.ts';
import { metatableOf, payloadOf, userdata } from '../../libraries/userdata.ts';
import type { Binder } from '../../tolua/binder.ts';
import { type Declaration, defineNamespace } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import type { ProtoType } from '../schema.ts';
import { PbBuffer } from './buffer.ts';
import { Decoder } from './decoder.ts';
import { Defaults } from './defaults.ts';
import { Encoder } from './encoder.ts';
import { readFile } from './io.ts';
import { newSlice } from './slice.ts';
import { OPTIONS, sessionOf, State, stateOf } from './state.ts';
import { withTextFunctions } from './text.ts';
import { bytes, bytesOf } from './values.ts';

/** Adds bytes to a buffer and gives that, if there is one. */
function into({ vm }: Binder, buffer: LuaValue, data: ByteString): LuaValue {
  const payload = vm.payloadOf(buffer);
  if (!(payload instanceof PbBuffer)) return data;
  payload.data += data;
  return buffer;
}

const encode = (lua: Binder, name: ByteString, table: LuaTable, buffer: LuaValue): LuaValue =>
  into(lua, buffer, new Encoder(lua).encode(stateOf(lua).type(name), table));

const decode = (lua: Binder, name: ByteString, data: ByteString, table: LuaValue): LuaValue =>
  new Decoder(lua, data).decode(stateOf(lua).type(name), lua.vm.isTable(table) ? table : undefined);

function pack(lua: Binder, name: ByteString, args: readonly LuaValue[]): LuaValue {
  const values = lua.vm.payloadOf(args[0]) instanceof PbBuffer ? args.slice(1) : args;
  return into(lua, args[0], new Encoder(lua).pack(stateOf(lua).type(name), values));
}

function loadFile(lua: Binder, path: string): LuaValue[] {
  const read = readFile(lua, path);
  return typeof read[0] === 'string' ? sessionOf(lua).load(read[0]) : read;
}

function setOption(lua: Binder, name: string): void {
  if (!Object.hasOwn(OPTIONS, name)) throw new ArgumentError(1, `invalid option '${name}'`);
  Object.assign(stateOf(lua).options, OPTIONS[name]);
}

// Each of the next three gives what there was. With one more argument, even nil, it replaces that.

function swapHook(
  lua: Binder,
  hooks: Map<ProtoType, LuaFunction>,
  name: ByteString,
  args: readonly LuaValue[],
): LuaValue {
  const type = stateOf(lua).type(name);
  const [before, hook] = [hooks.get(type), args[0]];
  if (lua.vm.isFunction(hook)) hooks.set(type, hook);
  else if (hook !== undefined) throw new ArgumentError(2, `function expected, got ${lua.describe(hook)}`);
  else if (args.length > 0) hooks.delete(type);
  return before;
}

function swapDefaults(lua: Binder, name: ByteString, args: readonly LuaValue[]): LuaValue {
  const state = stateOf(lua);
  const key = /^\*a/i.test(name) ? 'array' : /^\*m/i.test(name) ? 'map' : state.type(name);
  if (args.length === 0) return new Defaults(lua.vm, state).metatableOf(key);
  const before = state.metatables.get(key);
  if (isTruthy(args[0])) state.metatables.set(key, args[0]);
  else state.metatables.delete(key);
  return before;
}

function swapState(lua: Binder, args: readonly LuaValue[]): LuaValue {
  const session = sessionOf(lua);
  const before = session.state;
  if (args.length > 0) session.state = args[0] === undefined ? new State() : payloadOf(lua, args[0], state);
  return (before.handle ??= lua.vm.newUserdata(before, metatableOf(lua, stateMethods)));
}

const state = userdata('pb.State', State);
const any = t.optional(t.raw);

export const stateMethods: Declaration = defineNamespace('pb.State', 'Internal.').func(
  'setdefault',
  'Makes it the current state, and gives the one before.',
  [varargs],
  t.raw,
  swapState,
);

export const luaProtobufLibrary = withTextFunctions(defineNamespace('pb', 'lua-protobuf.'))
  .func('load', 'Adds the types that `protoc -o` wrote, and gives whether it could.', [bytes], results, (lua, data) =>
    sessionOf(lua).load(data),
  )
  .func('loadfile', 'The same, from a file.', [t.string], results, loadFile)
  .func(
    'encode',
    'A table as a message, which is added to the buffer if one is given.',
    [bytes, luaTable, any],
    t.raw,
    encode,
  )
  .pure()
  .func('decode', 'A message as a table, which may be given.', [bytes, t.optional(bytes, ''), any], t.raw, decode)
  .pure()
  .func('pack', "A message from its fields' values, by rising number.", [bytes, varargs], t.raw, pack)
  .pure()
  .func('unpack', 'The reverse.', [bytes, bytes], results, (lua, name, data) =>
    new Decoder(lua, data).unpack(stateOf(lua).type(name)),
  )
  .pure()
  .func('option', 'Changes how messages are encoded or decoded.', [t.string], t.none, setOption)
  .func(
    'defaults',
    "The metatable of a type's defaults, or of `*array` or `*map`.",
    [bytes, varargs],
    t.raw,
    swapDefaults,
  )
  .func(
    'hook',
    'The function that may replace each decoded value of a type.',
    [bytes, varargs],
    t.raw,
    (lua, name, args) => swapHook(lua, stateOf(lua).decodeHooks, name, args),
  )
  .func('encode_hook', 'The same, before each is encoded.', [bytes, varargs], t.raw, (lua, name, args) =>
    swapHook(lua, stateOf(lua).encodeHooks, name, args),
  )
  .func(
    'state',
    'The current state. Given another, or nil for a new one, it changes to that.',
    [varargs],
    t.raw,
    swapState,
  );

/** What C's address of some bytes stands for. */
class Pointer {
  constructor(readonly data: ByteString) {}
}

const pointer = userdata('pointer', Pointer);
const sized = ({ data }: Pointer, size: number): ByteString => data.slice(0, Math.max(0, size));

function use(lua: Binder, which: string): boolean {
  const { state: current, latest } = sessionOf(lua);
  if (which !== 'global' && which !== 'local') throw new ArgumentError(1, `invalid option '${which}'`);
  current.schema = which === 'local' ? current.own : (latest ?? current.schema);
  return latest !== undefined;
}

export const unsafeLibrary = defineNamespace('pb.unsafe', 'Takes a pointer and a size in place of a string.')
  .func('touserdata', 'A pointer to bytes, and their number.', [any], t.tuple(pointer, t.integer), (lua, value) => {
    const data = bytesOf(value, lua) ?? '';
    return [new Pointer(data), data.length] as const;
  })
  .pure()
  .func('load', 'As `pb.load`.', [pointer, t.integer], results, (lua, at, size) => sessionOf(lua).load(sized(at, size)))
  .func('decode', 'As `pb.decode`.', [bytes, pointer, t.integer, any], t.raw, (lua, name, at, size, table) =>
    decode(lua, name, sized(at, size), table),
  )
  .pure()
  .func('slice', 'As `slice.new`.', [pointer, t.integer], t.raw, (lua, at, size) => newSlice(lua, sized(at, size)))
  .creates()
  .func(
    'use',
    'Takes types from the state that loaded last (`global`), or from its own (`local`).',
    [t.string],
    t.boolean,
    use,
  );
