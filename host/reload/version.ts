import type { Binder } from '../../bindings/tolua/binder.ts';
import { textToLua } from '../../bindings/tolua/text.ts';
import { sourceText } from '../../vm/lib/source.ts';
import type { Definition, Place } from '../../vm/reflection.ts';
import { fromBytes } from '../../vm/strings.ts';
import { parseCode } from '../../vm/syntax/parser.ts';
import type { FunctionNode } from '../../vm/syntax/tree.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue } from '../../vm/vm.ts';
import { compile, type ModuleSource } from '../lua/modules.ts';
import { aliasesIn } from './aliases.ts';
import { outline, type FunctionOutline } from './outline.ts';
import type { LoadedModule, ModuleRegistry } from './registry.ts';
import { type SideEffect, DryRun } from './dry-run.ts';
import { NeedsRestart } from './report.ts';
import { mayUseResult } from './result-use.ts';

export interface Assignment {
  readonly place: Place;
  readonly value: LuaValue;
}

/** What one source of a module would define and do if its top level ran now. */
export class ModuleVersion {
  readonly dryRun: DryRun;
  readonly definitions: readonly Definition[];
  /** By site. */
  readonly functions: readonly FunctionOutline[];
  readonly sites = new Map<LuaValue, FunctionOutline>();
  /** What it sets outside itself: its own entry of `package.loaded`, globals, and fields of others' tables. */
  readonly assignments: Assignment[] = [];
  /** Its calls of the engine, and what it adds to others' lists and sets. */
  readonly effects: SideEffect[];

  /** The type of what `require` would give, if the top level says. */
  readonly valueType: string | undefined;

  private readonly text: ByteString;
  private knownTree: FunctionNode[] | undefined = undefined;
  private knownAliases: ReadonlySet<string | undefined> | undefined = undefined;

  /** Throws the source's error. */
  constructor(
    private readonly lua: Binder,
    registry: ModuleRegistry,
    { name, wasGuarded }: LoadedModule,
    module: ModuleSource,
    quiet: boolean,
  ) {
    const { vm } = lua;
    const loaded = lua.tableAt('package.loaded');
    const chunk = compile(lua, module);
    this.definitions = registry.reflection.definitionsOf(chunk);
    const dryRun = (this.dryRun = new DryRun(lua, registry, `@${textToLua(module.path)}`, quiet));
    const guard = vm.getMetatable(vm.globals);
    // As `require` does it. Cocos's `import` finds the module's name as the first local of the chunk's caller.
    const load = vm.newFunction('require', () => {
      const [value] = vm.call(chunk, name);
      if (value !== undefined) vm.rawSet(loaded, name, value);
      return [];
    });
    try {
      if (!wasGuarded) vm.setMetatable(vm.globals, undefined);
      dryRun.run(() => vm.call(load, name));
      checkUndeclared(dryRun, module);
    } catch (error) {
      dryRun.discard();
      if (dryRun.restartReason !== undefined) throw new NeedsRestart(dryRun.restartReason);
      throw dryRun.missingResult ? new NeedsRestart(`its top level uses the result of ${dryRun.missingResult}`) : error;
    } finally {
      vm.setMetatable(vm.globals, guard);
    }

    this.text = sourceText(module.source, '=source');
    this.functions = this.text.includes('function') ? outline(this.text, this.tree) : [];
    for (const { closure, site } of this.definitions) this.sites.set(closure, this.functions[site]);
    this.effects = [...dryRun.effects];
    this.classifyWrites();
    const own = this.assignments.find(({ place }) => 'table' in place && place.table === loaded && place.key === name);
    this.valueType = own && vm.typeOf(own.value);
  }

  /** See `aliasesIn`. */
  get aliases(): ReadonlySet<string | undefined> {
    return (this.knownAliases ??= aliasesIn(this.tree[0]));
  }

  private get tree(): FunctionNode[] {
    return (this.knownTree ??= parseCode(this.text));
  }

  isNew(value: LuaValue): boolean {
    return this.dryRun.isNew(value);
  }

  /** The functions of its top level that share their name with no other. */
  namedFunctions(): Map<string, LuaFunction> {
    return uniqueBy(this.definitions, ({ closure }) => [this.sites.get(closure)?.name, closure]);
  }

  /** Appending to a list, or using a new table or function as a key, is a side effect. Other writes are assignments. */
  private classifyWrites(): void {
    const { vm } = this.lua;
    const ends = new Map<LuaTable, number>();
    const nextIndex = (table: LuaTable): number => (ends.get(table) ?? vm.length(table)) + 1;
    // After `Items[1] = { ... }`, to set the key past the end is one more such assignment, and no appending.
    const rowLists = new Set<LuaTable>();
    for (const { place, value } of this.dryRun.writes) {
      if (!('table' in place) || value === undefined) {
        if (!('table' in place && this.isNew(place.key))) this.assignments.push({ place, value });
        continue;
      }
      const { table, key } = place;
      if (this.isNew(key)) {
        const perform = ([each, held]: LuaValue[]): void => vm.rawSet(table, each, held);
        this.effects.push({ name: 'an entry of a set', table, args: [key, value], perform });
      } else if (key === nextIndex(table) && !rowLists.has(table)) {
        ends.set(table, key);
        const perform = ([each]: LuaValue[]): void => vm.rawSet(table, vm.length(table) + 1, each);
        this.effects.push({ name: 'an entry of a list', table, args: [value], perform });
      } else {
        if (typeof key === 'number' && key <= vm.length(table) && this.isNew(value)) rowLists.add(table);
        this.assignments.push({ place, value });
      }
    }
  }
}

/** An embedder's getter that declares no effect gives a placeholder, which would send an `if` down the wrong branch. */
function checkUndeclared({ undeclared }: DryRun, { source }: ModuleSource): void {
  const used = [...undeclared].find((name) => mayUseResult(sourceText(fromBytes(source), '=source'), name));
  if (used) throw new NeedsRestart(`its top level uses the result of ${used}, whose binding declares no effect`);
}

/** A map of the entries whose key is defined and comes once. */
export function uniqueBy<T, V>(items: Iterable<T>, entryOf: (item: T) => [string | undefined, V]): Map<string, V> {
  const [found, repeated] = [new Map<string, V>(), new Set<string>()];
  for (const [key, value] of Array.from(items, entryOf)) {
    if (key === undefined) continue;
    if (found.has(key)) repeated.add(key);
    found.set(key, value);
  }
  for (const key of repeated) found.delete(key);
  return found;
}
