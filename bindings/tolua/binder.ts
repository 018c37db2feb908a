import type { Engine } from '../../core/engine.ts';
import { encodeText } from '../../vm/strings.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import { type BoundClass, ClassRegistry } from './classes.ts';
import { writeOne } from './codec.ts';
import { ClassDeclaration, type Constants, type Declaration, type Member } from './declare.ts';
import { addFields } from './fields.ts';
import { glue } from './glue.ts';
import { Handles } from './handles.ts';
import type { Interceptor } from './interceptor.ts';
import { value as data } from './tables.ts';

/** Binds declarations to one Lua state and one engine. Every binding's body receives it. */
export class Binder {
  readonly classes = new ClassRegistry();
  readonly handles: Handles;
  /** The declarations that have been bound, as globals and as modules, for the editor's definitions. */
  readonly declared = { globals: [] as Declaration[], modules: new Map<string, Declaration>() };
  /** While it is set, every call of a bound function goes to it. */
  interceptor: Interceptor | undefined = undefined;
  /** Lua's own conversions, taken before any script can replace them. */
  readonly toNumber: (numeral: ByteString) => number | undefined;
  readonly formatNumber: (number: number) => ByteString;

  constructor(
    readonly vm: Vm,
    readonly engine: Engine,
  ) {
    const [tonumber, tostring] = ['tonumber', 'tostring'].map((name) => vm.rawGet(vm.globals, name));
    this.toNumber = (numeral) => vm.call(tonumber, numeral)[0] as number | undefined;
    this.formatNumber = (number) => vm.call(tostring, number)[0] as ByteString;
    this.handles = new Handles(this);
  }

  /** A class's base must be among these declarations, or bound earlier. */
  bind(declarations: readonly Declaration[]): void {
    const classes = declarations.filter((each): each is ClassDeclaration<object> => each instanceof ClassDeclaration);
    for (const declaration of classes) if (!this.classes.named(declaration.name)) this.addClass(declaration);
    for (const { name, base } of classes) if (base !== undefined) this.inherit(name, base);
    for (const declaration of declarations) this.fill(this.tableAt(declaration.name), declaration);
    this.declared.globals.push(...declarations);
  }

  /** Makes a declaration the value of `require(declaration.name)`, with no global. */
  bindModule(declaration: Declaration): void {
    this.vm.rawSet(this.tableAt('package.loaded'), declaration.name, this.tableOf(declaration));
  }

  /** A new table of a declaration's members, under no name. */
  tableOf(declaration: Declaration): LuaTable {
    const table = this.vm.newTable();
    this.fill(table, declaration);
    this.declared.modules.set(declaration.name, declaration);
    return table;
  }

  /** Releases the callback that `owner` has in `slot`. */
  disown(owner: object, slot: string | number = ''): void {
    this.handles.release(this.handles.for(owner), slot);
  }

  /** Releases all of an owner's callbacks. One that is a `Ref` does so itself when it dies. */
  disownAll(owner: object): void {
    this.handles.releaseAll(this.handles.for(owner));
  }

  /** A value's type, for an error. */
  describe(value: LuaValue): string {
    const handle = this.handles.of(value);
    if (!handle?.bound) return this.vm.typeOf(value);
    return handle.object ? handle.bound.name : `a dead ${handle.bound.name}: ${handle.deathCause}`;
  }

  /** Whether there is a value at a dotted name. */
  has(name: string): boolean {
    const { vm } = this;
    const step = (value: LuaValue, key: string): LuaValue =>
      vm.isTable(value) ? vm.rawGet(value, encodeText(key)) : undefined;
    return name.split('.').reduce(step, vm.globals) !== undefined;
  }

  /** The table at a dotted name, made where it is missing. It works under a guard against new globals. */
  tableAt(name: string): LuaTable {
    return name.split('.').reduce((table, key) => this.tableIn(table, key), this.vm.globals);
  }

  private tableIn(parent: LuaTable, key: string): LuaTable {
    const found = this.vm.rawGet(parent, encodeText(key)) ?? this.vm.newTable();
    if (!this.vm.isTable(found)) throw new Error(`cannot bind into '${key}', which is a ${this.vm.typeOf(found)}`);
    this.vm.rawSet(parent, encodeText(key), found);
    return found;
  }

  private addClass({ name, type, fields }: ClassDeclaration<object>): void {
    const { vm } = this;
    const [table, metatable] = [this.tableAt(name), vm.newTable()];
    // Cocos's `class()` knows a native class by this key.
    vm.rawSet(table, '.isclass', true);
    vm.rawSet(table, '.classname', name);
    vm.rawSet(metatable, '__index', table);
    vm.rawSet(metatable, '__newindex', this.handles.addFirstField);
    vm.rawSet(metatable, '__metatable', table);
    addFields(metatable, fields, this);
    this.classes.add({ name, type, table, metatable, fields, functions: new Map(), base: undefined });
  }

  private inherit(name: string, baseName: string): void {
    const [bound, base] = [this.classes.named(name) as BoundClass, this.classes.named(baseName)];
    if (!base) throw new Error(`${name} cannot extend ${baseName}, which is not bound`);
    if (bound.type !== base.type && !(bound.type.prototype instanceof base.type)) {
      throw new Error(`${name} cannot extend ${baseName}, because their TypeScript classes do not`);
    }
    bound.base = base;
    const metatable = this.vm.newTable();
    this.vm.rawSet(metatable, '__index', base.table);
    this.vm.setMetatable(bound.table, metatable);
  }

  private fill(table: LuaTable, { name, members, constantSets }: Declaration): void {
    const byName = new Map<string, Member[]>();
    for (const member of members) byName.set(member.name, [...(byName.get(member.name) ?? []), member]);
    const bound = this.classes.named(name);
    for (const [key, overloads] of byName) {
      const glued = glue(overloads, name, bound, this);
      this.vm.rawSet(table, key, glued);
      bound?.functions.set(key, glued);
    }
    for (const constants of constantSets) this.setConstants(table, constants);
  }

  private setConstants(table: LuaTable, constants: Constants): void {
    for (const [key, value] of Object.entries(constants)) {
      const isTable = typeof value === 'object' && !Array.isArray(value);
      if (isTable) this.setConstants(this.tableIn(table, key), value as Constants);
      else this.vm.rawSet(table, key, writeOne(data, value, this));
    }
  }
}
