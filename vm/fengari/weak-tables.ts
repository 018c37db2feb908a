import { type WeakMode, weakModeOf, WeakStore } from '../lib/weak-store.ts';
import type { LuaTable, LuaValue, Vm } from '../vm.ts';
import { fengari, type Table, type TValue, type WeakEntries } from './internals.ts';
import { asValue, newSlot, read, write } from './values.ts';

const { luaH_clear, luaH_store } = fengari;

/** A `WeakStore` in the terms of fengari's tables. */
class StoredEntries implements WeakEntries {
  constructor(readonly store: WeakStore) {}

  get(key: unknown): TValue {
    return newSlot(this.store.get(key as LuaValue));
  }

  set(key: unknown, value: TValue): void {
    this.store.set(key as LuaValue, read(value));
  }

  length(): number {
    return this.store.length();
  }

  next(key: TValue, value: TValue): boolean | null {
    const entry = this.store.next(read(key));
    if (!entry) return entry === null ? null : false;
    write(key, entry[0]);
    write(value, entry[1]);
    return true;
  }
}

export function weakStoreOf(table: Table): WeakStore | undefined {
  return (table.weak as StoredEntries | null)?.store;
}

function convert(vm: Vm, table: Table, mode: WeakMode | undefined): void {
  const entries: [LuaValue, LuaValue][] = [];
  vm.forEach(asValue<LuaTable>(table), (key, value) => entries.push([key, value]));
  luaH_clear(table);
  table.weak = mode ? new StoredEntries(new WeakStore(mode, vm.collector)) : null;
  for (const [key, value] of entries) luaH_store(table, key, newSlot(key), newSlot(value));
}

/** Moves a table's entries into a weak store, or out of one, if its metatable's `__mode` has changed. */
export function setWeakMode(vm: Vm, table: Table, field: TValue | null): void {
  const mode = weakModeOf(field && read(field));
  if (mode !== weakStoreOf(table)?.mode) convert(vm, table, mode);
}
