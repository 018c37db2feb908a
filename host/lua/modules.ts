import type { Binder } from '../../bindings/tolua/binder.ts';
import { textFromLua, textToLua } from '../../bindings/tolua/text.ts';
import type { Files } from '../../core/assets/files.ts';
import { encodeText } from '../../vm/strings.ts';
import type { ByteString, LuaFunction, LuaValue, Vm } from '../../vm/vm.ts';

const PRELUDE = import.meta.glob<string>('../../scripts/prelude/*.lua', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export interface ModuleSource {
  /** What errors call the file. */
  readonly path: string;
  readonly source: Uint8Array;
}

/** The source of each module that ships with the engine, by a path such as `moonstage/driver.lua`. */
export type Framework = ReadonlyMap<string, string>;

/** Gives the files that `import.meta.glob` found in `scripts/framework` the paths that a `Framework` has. */
export function byModulePath(sources: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(sources).map(([path, source]) => [path.replace(/^.*?\/scripts\/framework\//, 'moonstage/'), source]),
  );
}

/** Compiles each module that `require` finds, and may keep a record of it. */
export interface ModuleTracker {
  readonly framework: Framework;
  load(vm: Vm, name: ByteString, found: ModuleSource, compile: (module: ModuleSource) => LuaFunction): LuaFunction;
}

/** The file of a module name: dots are slashes, and a `.lua` at the end is dropped first. */
export function moduleFile(name: string): string {
  return `${name.replace(/\.luac?$/, '').replaceAll('.', '/')}.lua`;
}

/** Looks in the search paths, and then in the framework, so that a project's copy of a `moonstage.*` module wins. */
export function findModule(files: Files, framework: Framework, name: string): ModuleSource | undefined {
  const file = moduleFile(name);
  // Cocos also takes `.luac`, which may hold source. If it is bytecode, loading it says so.
  const path = files.find(file) ?? files.find(`${file}c`);
  if (path !== undefined) return { path: path.slice(1), source: files.read(path) };
  const bundled = framework.get(file);
  return bundled ? { path: file, source: new TextEncoder().encode(bundled) } : undefined;
}

export function compile({ vm }: Binder, { path, source }: ModuleSource): LuaFunction {
  return vm.load(source, `@${textToLua(path)}`);
}

/** Puts Cocos's way of finding modules between `package.preload` and `package.path`. */
export function installLoader(lua: Binder, registry: ModuleTracker): void {
  const { vm, engine } = lua;
  const loader = vm.newFunction('loader', (value): LuaValue => {
    const name = typeof value === 'string' ? textFromLua(value) : '';
    const found = findModule(engine.files, registry.framework, name);
    if (found) return registry.load(vm, value as string, found, (module) => compile(lua, module));
    const folders = [...engine.files.searchPaths, ''];
    return textToLua(folders.map((folder) => `\n\tno file '${folder}${moduleFile(name)}'`).join(''));
  });
  vm.call(vm.get(lua.tableAt('table'), 'insert'), lua.tableAt('package.loaders'), 2, loader);
}

/** The prelude's files do not depend on one another. */
export function runPrelude({ vm }: Binder): void {
  for (const [path, source] of Object.entries(PRELUDE)) {
    vm.call(vm.load(encodeText(source), `@${path.replace('../../scripts', 'moonstage')}`));
  }
}
