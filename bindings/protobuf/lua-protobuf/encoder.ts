import { ArgumentError } from '../../../vm/errors.ts';
import { decodeText } from '../../../vm/strings.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../../../vm/vm.ts';
import type { Int64 } from '../../libraries/int64.ts';
import type { Binder } from '../../tolua/binder.ts';
import type { Field, ProtoType } from '../schema.ts';
import { FieldType, MAX_DEPTH, type Scalar, TOO_DEEP, WirePool, WireType, type WireWriter } from '../wire.ts';
import { isMap } from './defaults.ts';
import { type State, stateOf } from './state.ts';
import { expectedFor, integerOf, scalarFromLua } from './values.ts';

export const isPacked = ({ isRepeated, packed, isProto3, wireType }: Field): boolean =>
  isRepeated && (packed ?? isProto3) && wireType !== WireType.LengthDelimited;

const isZero = (value: Scalar): boolean => value === '' || value === false || value === 0n || Object.is(value, 0);

const refusal = (message: ByteString): Error => new ArgumentError(2, decodeText(message));

/** Writes one message. */
export class Encoder {
  private readonly vm: Vm;
  private readonly state: State;
  private readonly pool: WirePool;
  private readonly writer: WireWriter;
  private depth = 1;

  constructor(private readonly lua: Binder) {
    this.vm = lua.vm;
    this.state = stateOf(lua);
    this.pool = lua.engine.service(WirePool);
    this.writer = this.pool.writer();
  }

  encode(type: ProtoType, table: LuaTable): ByteString {
    const given = this.hooked(type, table);
    if (!this.vm.isTable(given)) throw refusal(`table expected from the hook, got ${this.vm.typeOf(given)}`);
    this.writeFields(type, given);
    return this.pool.finish(this.writer);
  }

  /** @param values Those of the fields, by rising number. */
  pack(type: ProtoType, values: readonly LuaValue[]): ByteString {
    type.fields.forEach((field, i) => this.writeField(type, field, values[i]));
    return this.pool.finish(this.writer);
  }

  /** A key that is no field's name is passed over. */
  private writeFields(type: ProtoType, table: LuaTable): void {
    const { vm } = this;
    if (this.state.options.encodesInOrder) {
      for (const field of type.fields) this.writeField(type, field, vm.get(table, field.name));
      return;
    }
    vm.forEach(table, (key, value) => {
      const field = type.fieldsByName.get(key as ByteString);
      if (field) this.writeField(type, field, value);
    });
  }

  private writeField(owner: ProtoType, field: Field, value: LuaValue): void {
    if (value === undefined) return;
    if (isMap(field)) return this.writeMap(field, this.table(field, value));
    const omitsZero = owner.isProto3 && !field.oneof && !this.state.options.encodesDefaults;
    if (field.isRepeated) this.writeList(field, this.table(field, value), omitsZero);
    else if (field.type !== FieldType.MESSAGE || field.target?.kind) this.writeTagged(field, value, omitsZero);
  }

  private writeList(field: Field, list: LuaTable, omitsEmpty: boolean): void {
    const { vm, writer } = this;
    if (!isPacked(field)) {
      for (let i = 1, item; (item = vm.rawGet(list, i)) !== undefined; i++) this.writeTagged(field, item, false);
    } else if (!omitsEmpty || vm.rawGet(list, 1) !== undefined) {
      writer.tag(field.number, WireType.LengthDelimited).fork();
      for (let i = 1, item; (item = vm.rawGet(list, i)) !== undefined; i++)
        writer.writeScalar(field.type, this.scalar(field, item));
      writer.join();
    }
  }

  private writeMap(field: Field, map: LuaTable): void {
    const { fieldsByNumber } = field.target as ProtoType;
    const [keyField, valueField] = [fieldsByNumber.get(1), fieldsByNumber.get(2)];
    if (!keyField || !valueField) return;
    this.vm.forEach(map, (key, value) => {
      this.writer.tag(field.number, WireType.LengthDelimited).fork();
      this.writeTagged(keyField, key, true);
      this.writeTagged(valueField, value, true);
      this.writer.join();
    });
  }

  private writeTagged(field: Field, value: LuaValue, omitsZero: boolean): void {
    const { writer } = this;
    const { number, type, wireType, target } = field;
    if (type === FieldType.MESSAGE && target) {
      const table = this.table(field, this.hooked(target, value));
      if (++this.depth > MAX_DEPTH) throw new Error(TOO_DEEP);
      writer.tag(number, wireType).fork();
      this.writeFields(target, table);
      writer.join();
      this.depth--;
      return;
    }
    const scalar = this.scalar(field, value);
    if (!omitsZero || !isZero(scalar)) writer.tag(number, wireType).writeScalar(type, scalar);
  }

  private scalar(field: Field, value: LuaValue): Scalar {
    const { name, type, target } = field;
    if (target) return this.enumValue(field, target, this.hooked(target, value));
    const scalar = scalarFromLua(type, value, this.lua);
    if (scalar !== undefined) return scalar;
    throw refusal(`${expectedFor(type)} expected for field '${name}', got ${this.vm.typeOf(value)}`);
  }

  private enumValue({ name }: Field, type: ProtoType, value: LuaValue): Int64 {
    if (typeof value === 'number') return value;
    if (typeof value !== 'string')
      throw refusal(`number/string expected at enum field '${name}', got ${this.vm.typeOf(value)}`);
    const number = type.numbers.get(value) ?? integerOf(value, this.lua);
    if (number === undefined) throw refusal(`can not encode unknown enum '${value}' at field '${name}'`);
    return number;
  }

  private table({ name }: Field, value: LuaValue): LuaTable {
    if (this.vm.isTable(value)) return value;
    throw refusal(`table expected at field '${name}', got ${this.vm.typeOf(value)}`);
  }

  private hooked(type: ProtoType, value: LuaValue): LuaValue {
    const hook = this.state.options.usesEncodeHooks && this.state.encodeHooks.get(type);
    return hook ? (this.vm.call(hook, value)[0] ?? value) : value;
  }
}
