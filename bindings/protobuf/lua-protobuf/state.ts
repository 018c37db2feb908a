import { ArgumentError } from '../../../vm/errors.ts';
import { decodeText } from '../../../vm/strings.ts';
import type { ByteString, LuaFunction, LuaHost, LuaValue } from '../../../vm/vm.ts';
import type { Binder } from '../../tolua/binder.ts';
import { type ProtoType, readDescriptorSet, Schema } from '../schema.ts';

export class Options {
  enumAsValue = false;
  int64: 'number' | 'string' | 'hexstring' = 'number';
  /** How a decoded message gets the fields that it lacks. `auto` is `copy` for proto3, and else `none`. */
  defaults: 'auto' | 'none' | 'copy' | 'metatable' = 'auto';
  encodesInOrder = false;
  encodesDefaults = false;
  addsArrays = false;
  addsMessages = false;
  usesDecodeHooks = false;
  usesEncodeHooks = false;
}

/** What each name of `pb.option` sets. */
export const OPTIONS: Readonly<Record<string, Partial<Options>>> = {
  enum_as_name: { enumAsValue: false },
  enum_as_value: { enumAsValue: true },
  int64_as_number: { int64: 'number' },
  int64_as_string: { int64: 'string' },
  int64_as_hexstring: { int64: 'hexstring' },
  encode_order: { encodesInOrder: true },
  no_encode_order: { encodesInOrder: false },
  encode_default_values: { encodesDefaults: true },
  no_encode_default_values: { encodesDefaults: false },
  auto_default_values: { defaults: 'auto' },
  no_default_values: { defaults: 'none' },
  use_default_values: { defaults: 'copy' },
  use_default_metatable: { defaults: 'metatable' },
  decode_default_array: { addsArrays: true },
  no_decode_default_array: { addsArrays: false },
  decode_default_message: { addsMessages: true },
  no_decode_default_message: { addsMessages: false },
  enable_hooks: { usesDecodeHooks: true },
  disable_hooks: { usesDecodeHooks: false },
  enable_enchooks: { usesEncodeHooks: true },
  disable_enchooks: { usesEncodeHooks: false },
};

/** Types, options and hooks: what `pb.state` swaps. */
export class State {
  readonly own = new Schema(false);
  /** Its own, unless `pb.unsafe.use` has chosen another state's. */
  schema = this.own;
  readonly options = new Options();
  readonly metatables = new Map<ProtoType | 'array' | 'map', LuaValue>();
  readonly decodeHooks = new Map<ProtoType, LuaFunction>();
  readonly encodeHooks = new Map<ProtoType, LuaFunction>();
  /** What Lua holds for it. */
  handle: LuaValue = undefined;

  /** The name may start with a dot. */
  find(name: ByteString): ProtoType | undefined {
    return this.schema.find(name.startsWith('.') ? name.slice(1) : name);
  }

  /** For a call's first argument. */
  type(name: ByteString): ProtoType {
    const type = this.find(name);
    if (!type) throw new ArgumentError(1, `type '${decodeText(name)}' does not exists`);
    return type;
  }

  clear(): void {
    for (const map of [this.own.types, this.metatables, this.decodeHooks, this.encodeHooks]) map.clear();
  }
}

/** What lua-protobuf keeps for one game. */
export class Session {
  state = new State();
  /** The types that were loaded last, by any state. */
  latest: Schema | undefined = undefined;
  /** It is set when the extension is installed. */
  host!: LuaHost;

  /** The results of `pb.load`: whether the data was a set of descriptors, and the position after what was read. */
  load(data: ByteString): [boolean, number] {
    let files;
    try {
      files = readDescriptorSet(data);
    } catch {
      return [false, 1];
    }
    this.latest = this.state.own;
    for (const file of files) this.latest.addFile(file);
    return [true, data.length + 1];
  }
}

export const sessionOf = ({ engine }: Binder): Session => engine.service(Session);
export const stateOf = (lua: Binder): State => sessionOf(lua).state;
