import type { Binder } from '../bindings/tolua/binder.ts';
import { textToLua } from '../bindings/tolua/text.ts';
import { basesOf } from '../host/reload/inheritance.ts';
import { Dependencies } from '../host/reload/order.ts';
import { type LoadedModule, ModuleRegistry } from '../host/reload/registry.ts';
import type { ReloadReport } from '../host/reload/report.ts';
import { moduleOf, SourceNames } from '../host/reload/source-names.ts';
import { fromBytes } from '../vm/strings.ts';
import type { LuaFunction, LuaValue } from '../vm/vm.ts';

/** The files that a reload puts into the running game by itself. */
const LIVE_FILE = /\.(luac?|png|jpe?g|webp|svg|plist|ttf|otf|mp3|ogg|wav)$/i;

/** Tells which panels an edit concerns: those whose modules, or any that those require, it has changed. */
export class EditScope {
  private readonly registry: ModuleRegistry;
  private readonly dependencies: Dependencies;
  private readonly changed: ReadonlySet<string>;
  private readonly globals: ReadonlySet<string>;
  private readonly files: readonly string[];
  private readonly verdicts = new Map<LoadedModule, boolean>();

  /** @param paths The files that were saved. */
  constructor(
    private readonly lua: Binder,
    { changed, added, removed }: ReloadReport,
    paths: readonly string[],
  ) {
    const registry = (this.registry = lua.engine.service(ModuleRegistry));
    this.dependencies = new Dependencies([...registry.loaded.values()], ({ source }) =>
      SourceNames.of(registry, source),
    );
    const items = [...changed, ...added, ...removed].map((item) => textToLua(item).split(': '));
    this.changed = new Set(items.map(([module]) => module));
    const roots = items.map(([, name]) => /^\w*/.exec(name)?.[0] ?? '');
    this.globals = new Set(roots.filter((root) => root && lua.vm.rawGet(lua.vm.globals, root) !== undefined));
    this.files = paths
      .filter((path) => /\//.test(path) && !LIVE_FILE.test(path))
      .map((path) => textToLua(path.replace(/.*\//, '')));
  }

  /** @param maker As it was registered with a `UIManager`. */
  includes(maker: LuaValue, panel: LuaValue): boolean {
    const { registry } = this;
    const own = [...this.functionsOf(maker), ...this.functionsOf(this.lua.handles.of(panel)?.peer)];
    const named = typeof maker === 'string' ? registry.loaded.get(maker) : undefined;
    const modules = new Set([named, ...own.map((closure) => moduleOf(registry, closure))]);
    for (const module of modules) {
      if (!module) continue;
      if (this.isTouched(module)) return true;
      for (const required of this.dependencies.requiredBy(module)) modules.add(required);
    }
    return false;
  }

  private isTouched(module: LoadedModule): boolean {
    const readsFile = (): boolean => {
      const text = this.files.length > 0 ? fromBytes(module.source) : '';
      return this.files.some((name) => text.includes(name));
    };
    const verdict =
      this.verdicts.get(module) ??
      (this.changed.has(module.name) || this.dependencies.mentions(module, this.globals) || readsFile());
    this.verdicts.set(module, verdict);
    return verdict;
  }

  /** The methods of a class or an object, or a function and those that it wraps, as `handler` does. */
  private functionsOf(value: LuaValue): LuaFunction[] {
    const { vm } = this.lua;
    const { reflection } = this.registry;
    const found: LuaValue[] = [];
    if (vm.isFunction(value)) found.push(value, ...reflection.capturesOf(value).map((each) => reflection.read(each)));
    const tables = new Set(vm.isTable(value) ? [value] : []);
    for (const table of tables) {
      vm.forEach(table, (_, each) => found.push(each));
      for (const base of basesOf(vm, reflection, table)) tables.add(base);
    }
    return found.filter((each) => vm.isFunction(each));
  }
}
