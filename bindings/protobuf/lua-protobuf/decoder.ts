import { decodeText } from '../../../vm/strings.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../../../vm/vm.ts';
import type { Binder } from '../../tolua/binder.ts';
import type { Field, ProtoType } from '../schema.ts';
import { FieldType, WirePool, type WireReader, WireType } from '../wire.ts';
import { Defaults, isMap } from './defaults.ts';
import { WIRE_TYPES } from './formats.ts';
import { type State, stateOf } from './state.ts';
import { nameOf, scalarToLua } from './values.ts';

/** Reads one message. `end` is always where the innermost message ends, and `depth` counts the outermost as 1. */
export class Decoder {
  private readonly vm: Vm;
  private readonly state: State;
  private readonly defaults: Defaults;
  private readonly pool: WirePool;
  private readonly reader: WireReader;
  private readonly size: number;

  constructor(lua: Binder, data: ByteString) {
    this.vm = lua.vm;
    this.state = stateOf(lua);
    this.defaults = new Defaults(this.vm, this.state);
    this.pool = lua.engine.service(WirePool);
    this.reader = this.pool.reader(data);
    this.size = data.length;
  }

  decode(type: ProtoType, table = this.defaults.newMessage(type, 1)): LuaValue {
    this.readFields(type, table, this.size, 1);
    this.pool.release(this.reader);
    return this.hooked(type, table);
  }

  /** The fields' values, by rising number. */
  unpack(type: ProtoType): LuaValue[] {
    const { vm, defaults } = this;
    const table = vm.newTable();
    this.readFields(type, table, this.size, 1);
    this.pool.release(this.reader);
    const fallback = (field: Field): LuaValue =>
      defaults.applyTo(type) ? defaults.valueOf(field, type.isProto3, 1) : undefined;
    return type.fields.map((field) => vm.rawGet(table, field.name) ?? fallback(field));
  }

  private readFields(type: ProtoType, table: LuaTable, end: number, depth: number): void {
    const { vm, reader } = this;
    while (reader.pos < end) {
      const tag = reader.readTag(end);
      const field = type.fieldsByNumber.get(tag >>> 3);
      if (!field || field.type === FieldType.GROUP) {
        reader.skipValue(tag, end);
      } else if (!field.isRepeated) {
        if (field.oneof) vm.rawSet(table, field.oneof.name, field.name);
        vm.rawSet(table, field.name, this.readTagged(field, tag, end, depth));
      } else if (isMap(field)) {
        this.readEntry(field, tag, this.collectionIn(table, field), end, depth);
      } else {
        this.readItems(field, tag, this.collectionIn(table, field), end, depth);
      }
    }
  }

  private collectionIn(table: LuaTable, field: Field): LuaTable {
    const found = this.vm.rawGet(table, field.name);
    if (this.vm.isTable(found)) return found;
    const made = this.defaults.newCollection(field);
    this.vm.rawSet(table, field.name, made);
    return made;
  }

  /** Numbers may come packed or not, whatever the field declares. */
  private readItems(field: Field, tag: number, list: LuaTable, end: number, depth: number): void {
    const { vm, reader } = this;
    let length = vm.length(list);
    const wireType: WireType = tag & 7;
    if (wireType !== WireType.LengthDelimited || wireType === field.wireType)
      return vm.rawSet(list, length + 1, this.readTagged(field, tag, end, depth));
    for (const stop = reader.readEnd(end); reader.pos < stop;)
      vm.rawSet(list, ++length, this.readValue(field, stop, depth));
  }

  private readEntry(field: Field, tag: number, map: LuaTable, end: number, depth: number): void {
    const { reader, defaults } = this;
    this.checkWireType(field, tag);
    const stop = reader.readEnd(end);
    const { fieldsByNumber } = field.target as ProtoType;
    const [keyField, valueField] = [fieldsByNumber.get(1), fieldsByNumber.get(2)];
    let key: LuaValue;
    let value: LuaValue;
    while (reader.pos < stop) {
      const inner = reader.readTag(stop);
      if (keyField && inner >>> 3 === 1) key = this.readTagged(keyField, inner, stop, depth);
      else if (valueField && inner >>> 3 === 2) value = this.readTagged(valueField, inner, stop, depth);
      else reader.skipValue(inner, stop);
    }
    if (!keyField || !valueField) return;
    this.vm.rawSet(
      map,
      key ?? defaults.valueOf(keyField, true, depth),
      value ?? defaults.valueOf(valueField, true, depth),
    );
  }

  private readTagged(field: Field, tag: number, end: number, depth: number): LuaValue {
    this.checkWireType(field, tag);
    return this.readValue(field, end, depth);
  }

  private readValue({ type, target }: Field, end: number, depth: number): LuaValue {
    const { reader } = this;
    const { options } = this.state;
    if (!target) return scalarToLua(reader.readScalar(type, end), options);
    if (type === FieldType.ENUM) {
      const number = reader.readScalar(type, end) as number;
      return this.hooked(target, (options.enumAsValue ? undefined : target.names.get(number)) ?? number);
    }
    const stop = reader.readEnd(end);
    if (!target.kind) return void (reader.pos = stop);
    const table = this.defaults.newMessage(target, depth + 1);
    this.readFields(target, table, stop, depth + 1);
    return this.hooked(target, table);
  }

  private hooked(type: ProtoType, value: LuaValue): LuaValue {
    const hook = this.state.options.usesDecodeHooks && this.state.decodeHooks.get(type);
    return hook ? (this.vm.call(hook, value)[0] ?? value) : value;
  }

  private checkWireType({ name, type, wireType, isRepeated }: Field, tag: number): void {
    if ((tag & 7) === (wireType as number)) return;
    const [expected, got] = [wireType, tag & 7].map((each) => WIRE_TYPES[each]?.name ?? '<unknown>');
    throw new Error(
      `type mismatch for ${isRepeated ? 'repeated ' : ''}field '${decodeText(name)}' at offset ${this.reader.offset + 1}, ` +
        `${expected} expected for type ${nameOf(type)}, got ${got}`,
    );
  }
}
