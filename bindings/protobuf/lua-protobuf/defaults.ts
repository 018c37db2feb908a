import type { LuaTable, LuaValue, Vm } from '../../../vm/vm.ts';
import { type Field, type ProtoType, statedDefault } from '../schema.ts';
import { FieldType, MAX_DEPTH, TOO_DEEP } from '../wire.ts';
import type { State } from './state.ts';
import { isText, scalarToLua } from './values.ts';

export const isMap = ({ target }: Field): boolean => target?.kind === 'map';

/** Makes the tables that decoding fills, with the defaults that a state's options ask for. */
export class Defaults {
  constructor(
    private readonly vm: Vm,
    private readonly state: State,
  ) {}

  /** Whether a type's missing fields get their defaults. */
  applyTo(type: ProtoType): boolean {
    const { defaults } = this.state.options;
    return defaults === 'auto' ? type.isProto3 : defaults !== 'none';
  }

  newMessage(type: ProtoType, depth: number): LuaTable {
    if (depth > MAX_DEPTH) throw new Error(TOO_DEEP);
    const { vm } = this;
    const { defaults, addsArrays, addsMessages } = this.state.options;
    const table = vm.newTable();
    const applies = this.applyTo(type);
    if (!applies && !addsArrays && !addsMessages) return table;
    const copies = applies && defaults !== 'metatable';
    for (const field of type.fields) {
      if (field.isRepeated) {
        if (type.isProto3 || addsArrays) vm.rawSet(table, field.name, this.newCollection(field));
      } else if (!field.oneof && (field.type === FieldType.MESSAGE ? addsMessages : copies)) {
        vm.rawSet(table, field.name, this.valueOf(field, type.isProto3, depth));
      }
    }
    if (defaults === 'metatable') this.setMetatable(table, this.metatableOf(type));
    return table;
  }

  newCollection(field: Field): LuaTable {
    const table = this.vm.newTable();
    const { metatables } = this.state;
    if (metatables.size > 0) this.setMetatable(table, metatables.get(isMap(field) ? 'map' : 'array'));
    return table;
  }

  /** A table of a type's defaults, which is its own `__index`. */
  metatableOf(type: ProtoType | 'array' | 'map'): LuaValue {
    const { vm, state } = this;
    const known = state.metatables.get(type);
    if (vm.isTable(known)) return known;
    const table = vm.newTable();
    for (const field of typeof type === 'string' ? [] : type.fields) {
      if (field.isRepeated || field.oneof || field.type === FieldType.MESSAGE) continue;
      vm.rawSet(table, field.name, this.valueOf(field, (type as ProtoType).isProto3, 0));
    }
    vm.rawSet(table, '__index', table);
    state.metatables.set(type, table);
    return table;
  }

  /** @param hasZero Whether a field that states no default has its type's zero. */
  valueOf(field: Field, hasZero: boolean, depth: number): LuaValue {
    const { type, target, defaultText } = field;
    const { options } = this.state;
    if (type === FieldType.MESSAGE) return target && this.newMessage(target, depth + 1);
    if (isText(type)) return defaultText ?? (hasZero ? '' : undefined);
    if (target) {
      const number = target.numbers.get(defaultText ?? '') ?? (hasZero ? 0 : undefined);
      return number === undefined || options.enumAsValue ? number : (defaultText ?? target.names.get(0) ?? 0);
    }
    const stated = statedDefault(field);
    if (stated !== undefined) return scalarToLua(stated, options);
    return hasZero ? type !== FieldType.BOOL && 0 : undefined;
  }

  private setMetatable(table: LuaTable, metatable: LuaValue): void {
    if (this.vm.isTable(metatable)) this.vm.setMetatable(table, metatable);
  }
}
