import { tcpMethods } from '../../bindings/libraries/socket/tcp-methods.ts';
import { databaseMethods } from '../../bindings/sqlite/database-methods.ts';
import { contextMethods } from '../../bindings/sqlite/sql-functions.ts';
import { statementMethods } from '../../bindings/sqlite/statement-methods.ts';
import type { Binder } from '../../bindings/tolua/binder.ts';
import { isKindOf } from '../../bindings/tolua/classes.ts';
import { ClassDeclaration } from '../../bindings/tolua/declare.ts';
import { UNSUPPORTED_FEATURES, unsupportedMessage } from '../../bindings/unsupported.ts';
import { ExtensionManager } from '../../host/extensions/manager.ts';
import type { Framework } from '../../host/lua/modules.ts';
import type { LuaTable, LuaValue } from '../../vm/vm.ts';

/** The methods of files, sockets and databases, whose tables no global leads to. */
function handleMethods(lua: Binder): string[] {
  const declared = [tcpMethods(() => 0), databaseMethods(lua, () => undefined), statementMethods(), contextMethods];
  const names = declared.flatMap(({ members }) => members.map(({ name }) => name));
  return [...'close flush lines read seek setvbuf write'.split(' '), ...names];
}

/** What the engine offers a script, read from a Lua state that has all of it bound. */
export class Surface {
  /** The name of every function, in whatever table. */
  readonly functions: Set<string>;
  private readonly unsupported = new Map<string, string>();
  /** As `Class:name`. */
  private readonly constructors = new Set<string>();
  private readonly chained = new Map<string, boolean>();

  constructor(private readonly lua: Binder) {
    const { vm } = lua;
    this.functions = new Set(handleMethods(lua));
    const tables = new Set<LuaTable>([vm.globals]);
    for (const table of tables) {
      vm.forEach(table, (key, value) => {
        if (vm.isTable(value)) tables.add(value);
        else if (vm.isFunction(value) && typeof key === 'string') this.functions.add(key);
      });
    }
    const bound = new Set(lua.declared.globals.map(({ name }) => name));
    for (const feature of UNSUPPORTED_FEATURES) {
      for (const name of feature.classes.filter((each) => !bound.has(each)))
        this.unsupported.set(name, unsupportedMessage(name, feature));
    }
    for (const { name: owner, members } of lua.declared.globals.filter((each) => each instanceof ClassDeclaration)) {
      for (const { kind, name, result } of members) {
        if (kind === 'constructor') this.constructors.add(`${owner}:${name}`);
        else this.chained.set(name, kind === 'method' && !result && this.chained.get(name) !== false);
      }
    }
  }

  get framework(): Framework {
    return this.lua.engine.service(ExtensionManager).framework;
  }

  /** The value at a name; `undefined` also when the way to it leads through something other than a table. */
  valueAt(name: readonly string[]): LuaValue {
    const { vm } = this.lua;
    return name.reduce<LuaValue>((value, key) => (vm.isTable(value) ? vm.get(value, key) : undefined), vm.globals);
  }

  isTable(name: readonly string[]): boolean {
    return this.lua.vm.isTable(this.valueAt(name));
  }

  /** The names in the table at a name, and in its bases. */
  keysOf(name: readonly string[]): string[] {
    const { vm } = this.lua;
    const keys: string[] = [];
    for (let table = this.valueAt(name); vm.isTable(table);) {
      vm.forEach(table, (key) => typeof key === 'string' && keys.push(key));
      const metatable = vm.getMetatable(table);
      table = metatable && vm.rawGet(metatable, '__index');
    }
    return keys;
  }

  hasModule(name: string): boolean {
    return (
      this.lua.engine.service(ExtensionManager).modules.has(name) ||
      ['loaded', 'preload'].some((list) => this.valueAt(['package', list, name]) !== undefined)
    );
  }

  /** The error that using a class would raise, if it is one of those known to be absent. */
  unsupportedMessage(name: readonly string[]): string | undefined {
    return this.unsupported.get(name.join('.'));
  }

  /** Whether a name is that of one of the engine's classes, which is or extends another. */
  isKindOf(name: string, base: string): boolean {
    return isKindOf(this.lua.classes.named(name), base);
  }

  constructs(owner: readonly string[], method: string): boolean {
    return this.constructors.has(`${owner.join('.')}:${method}`);
  }

  /** Whether every method of this name returns `self`. */
  chains(method: string): boolean {
    return this.chained.get(method) === true;
  }
}
