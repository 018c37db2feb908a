import type { Engine } from '../../core/engine.ts';
import type { LuaTable, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { isResult, keyOf, moduleOf, splitName } from './names.ts';

/** The engine service that has a game's stand-ins and the tables that hold them. `port` reads how they were used. */
export class StandInRegistry {
  /** For each name, a test of whether the stand-in is what a script finds there. */
  readonly isInPlace = new Map<string, () => boolean>();
  /** The stand-ins that were used, the latest last. */
  readonly used = new Set<string>();
  /** The stand-ins that were passed a function. */
  readonly givenCallbacks = new Set<string>();
  /** For each key that a script did not find in a table of stand-ins, the name of the last such table. */
  readonly misses = new Map<string, string>();
  /** The classes that stand for subclasses of the engine's. */
  readonly classes = new Set<string>();
  private readonly tables = new Map<string, LuaTable>();
  /** By table, the values that warn when they are read. */
  private readonly values = new Map<LuaTable, Map<LuaValue, () => LuaValue>>();

  constructor(private readonly engine: Engine) {}

  /** The stand-ins that scripts no longer reach, with the members of such a module or of such a function's result. */
  get replaced(): string[] {
    const own = [...this.isInPlace].flatMap(([name, isInPlace]) => (isInPlace() ? [] : keyOf(name)));
    const starts = own.map((key) => (moduleOf(key) ? key : `${key}()`));
    const isReplaced = (key: string): boolean => own.includes(key) || starts.some((start) => key.startsWith(start));
    return [...this.isInPlace.keys()].filter((name) => isReplaced(keyOf(name)));
  }

  /** Warns the first time. */
  noteUse(name: string): void {
    if (!this.used.delete(name)) this.engine.warn(`${name} is a stand-in for native code that is not ported yet`);
    this.used.add(name);
  }

  /** The table of a name, which is made if there is none. */
  tableOf(lua: Binder, name: string): LuaTable {
    if (name === '') return lua.vm.globals;
    const isGlobal = !isResult(name) && moduleOf(name) === undefined;
    const table = isGlobal ? this.fieldOf(lua, name) : (this.tables.get(keyOf(name)) ?? lua.vm.newTable());
    if (!this.tables.has(keyOf(name)) && this.isBlank(lua, table)) this.watch(lua, table, name);
    this.tables.set(keyOf(name), table);
    return table;
  }

  /** Returns false for a table that has more than stand-ins in it, where a read cannot be noticed. */
  addLazyValue(table: LuaTable, key: string, read: () => LuaValue): boolean {
    return this.values.get(table)?.set(key, read) !== undefined;
  }

  private fieldOf(lua: Binder, name: string): LuaTable {
    const { vm } = lua;
    const { owner, key } = splitName(name);
    const parent = this.tableOf(lua, owner);
    const table = vm.rawGet(parent, key) ?? vm.newTable();
    if (!vm.isTable(table)) throw new Error(`${name} is a ${vm.typeOf(table)}, and cannot hold a stand-in`);
    vm.rawSet(parent, key, table);
    return table;
  }

  /** Whether a table is empty, as the placeholder of an unsupported class is too. */
  private isBlank({ vm }: Binder, table: LuaTable): boolean {
    let isEmpty = true;
    vm.forEach(table, () => (isEmpty = false));
    const metatable = vm.getMetatable(table);
    return isEmpty && !(metatable && vm.isTable(vm.rawGet(metatable, '__index')));
  }

  private watch({ vm }: Binder, table: LuaTable, name: string): void {
    const values = new Map<LuaValue, () => LuaValue>();
    const find = vm.newFunction('__index', (_, key) => {
      if (typeof key === 'string' && !values.has(key)) this.misses.set(key, name);
      return values.get(key)?.();
    });
    const metatable = vm.newTable();
    vm.rawSet(metatable, '__index', find);
    vm.setMetatable(table, metatable);
    this.values.set(table, values);
  }
}
