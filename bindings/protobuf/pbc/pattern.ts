import type { ByteString, LuaValue } from '../../../vm/vm.ts';
import { newList } from '../../libraries/lists.ts';
import type { Binder } from '../../tolua/binder.ts';
import type { Field, ProtoType } from '../schema.ts';
import { FieldType, type Scalar } from '../wire.ts';
import { type Environment, fieldOf } from './environment.ts';
import { ReadMessage } from './reading.ts';
import { scalarFromLua, scalarToLua } from './values.ts';
import { WrittenMessage } from './writing.ts';

/** Some fields of a type, for `protobuf.pack` and `unpack`. There an enum is a number, and a message `{ bytes, size }`. */
export class Pattern {
  private readonly fields: readonly Field[];

  /** @param format Such as `@name %s id %d`. The types of C that it gives are not needed. */
  constructor(
    private readonly environment: Environment,
    private readonly type: ProtoType,
    format: ByteString,
  ) {
    this.fields = Array.from(format.matchAll(/([^\s@]+)\s+%\w/g), ([, name]) => fieldOf(type, name));
  }

  pack(lua: Binder, values: readonly LuaValue[]): ByteString {
    const { vm } = lua;
    const message = new WrittenMessage(this.environment.pool, this.type);
    const add = (field: Field, value: LuaValue): void => {
      const isPair = field.type === FieldType.MESSAGE && vm.isTable(value);
      const isTrue = field.type === FieldType.BOOL && value === 0;
      message.add(field, isTrue || scalarFromLua(field, isPair ? vm.rawGet(value, 1) : value, lua));
    };
    const given = this.fields.map((field, i) => ({ field, value: values[i] }));
    for (const { field, value } of given.sort((a, b) => a.field.number - b.field.number)) {
      if (!field.isRepeated) add(field, value);
      else if (!vm.isTable(value)) throw new Error(`field '${field.name}': table expected, got ${lua.describe(value)}`);
      else for (let i = 1, length = vm.length(value); i <= length; i++) add(field, vm.rawGet(value, i));
    }
    return message.encode();
  }

  /** No values for bad data. */
  unpack({ vm }: Binder, data: ByteString): LuaValue[] {
    const { environment } = this;
    const message = environment.attempt(() => new ReadMessage(environment.pool, this.type, data));
    if (!message) return [];
    return this.fields.map((field) => {
      const toLua = (value: Scalar): LuaValue =>
        field.type === FieldType.MESSAGE && typeof value === 'string'
          ? newList(vm, [value, value.length])
          : scalarToLua(field, value);
      return field.isRepeated ? newList(vm, message.valuesOf(field).map(toLua)) : toLua(message.valueAt(field, 0));
    });
  }
}
