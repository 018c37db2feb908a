import { LuaError } from '../errors.ts';
import { decodeText } from '../strings.ts';
import type { ByteString, LuaFiles, LuaTable, LuaValue } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { addFunctions, isTruthy, type LuaRuntime, newRecord } from './runtime.ts';

/** Adds `require` and `module` to the globals, and returns `package`. */
export function packageLibrary(vm: LuaRuntime, files: LuaFiles, loaded: LuaTable): LuaTable {
  const check = new Arguments(vm);
  const loaders = vm.newTable();
  const library = newRecord(vm, {
    loaded,
    loaders,
    preload: vm.newTable(),
    path: './?.lua',
    cpath: '',
    config: '/\n;\n?\n!\n-\n',
  });
  /** Stands in `package.loaded` while a module loads, and stays there if it fails. */
  const loading = vm.newUserdata({}, undefined);

  /** The first file that a search path gives for a name, or the list of those tried. */
  function search(name: ByteString, path: ByteString): { file: ByteString; bytes: Uint8Array } | ByteString {
    let tried = '';
    for (const template of path.split(';')) {
      if (template === '') continue;
      const file = template.split('?').join(name);
      try {
        const bytes = files.read(decodeText(file));
        if (bytes) return { file, bytes };
      } catch {
        // To Lua, a path that cannot be read is one more place where the module is not.
      }
      tried += `\n\tno file '${file}'`;
    }
    return tried;
  }

  function tableField(name: string): LuaTable {
    const value = vm.get(library, name);
    if (!vm.isTable(value)) throw new Error(`'package.${name}' must be a table`);
    return value;
  }

  function fromPreload(value: LuaValue): LuaValue {
    const name = check.string(value, 1);
    return vm.get(tableField('preload'), name) ?? `\n\tno field package.preload['${name}']`;
  }

  function fromPath(value: LuaValue): LuaValue {
    const name = check.string(value, 1);
    const path = vm.get(library, 'path');
    if (typeof path !== 'string') throw new Error("'package.path' must be a string");
    const found = search(name.replaceAll('.', '/'), path);
    if (typeof found === 'string') return found;
    try {
      return vm.load(found.bytes, '@' + found.file);
    } catch (error) {
      if (!(error instanceof LuaError)) throw error;
      throw new Error(`${decodeText(`error loading module '${name}' from file '${found.file}'`)}:\n\t${error.message}`);
    }
  }

  function findLoader(name: ByteString): LuaValue {
    const searchers = tableField('loaders');
    let tried = '';
    for (let i = 1; vm.rawGet(searchers, i) !== undefined; i++) {
      const result = vm.invoke(vm.rawGet(searchers, i), name);
      if (vm.isFunction(result)) return result;
      tried += check.toText(result) ?? '';
    }
    throw new Error(decodeText(`module '${name}' not found:${tried}`));
  }

  /** The table at a dotted name among the globals, made if it is absent. */
  function globalTable(name: ByteString): LuaTable {
    let table = vm.chunkEnvironment;
    for (const part of name.split('.')) {
      if (vm.rawGet(table, part) === undefined) {
        const made = vm.newTable();
        vm.set(table, part, made);
        table = made;
        continue;
      }
      const next = vm.rawGet(table, part);
      if (!vm.isTable(next)) throw new Error(`name conflict for module '${decodeText(name)}'`);
      table = next;
    }
    return table;
  }

  vm.rawSet(loaders, 1, vm.newFunction('preload', fromPreload));
  vm.rawSet(loaders, 2, vm.newFunction('path', fromPath));

  addFunctions(vm, vm.globals, {
    require(value) {
      const name = check.string(value, 1);
      const known = vm.get(loaded, name);
      if (known === loading) throw new Error(`loop or previous error loading module '${decodeText(name)}'`);
      if (isTruthy(known)) return known;
      const loader = findLoader(name);
      vm.rawSet(loaded, name, loading);
      const result = vm.invoke(loader, name) ?? vm.rawGet(loaded, name);
      vm.rawSet(loaded, name, result === loading ? true : result);
      return vm.rawGet(loaded, name);
    },
    module(value, ...options) {
      const name = check.string(value, 1);
      const known = vm.rawGet(loaded, name);
      const module = vm.isTable(known) ? known : globalTable(name);
      vm.rawSet(loaded, name, module);
      if (vm.get(module, '_NAME') === undefined) {
        vm.set(module, '_M', module);
        vm.set(module, '_NAME', name);
        vm.set(module, '_PACKAGE', name.slice(0, name.lastIndexOf('.') + 1));
      }
      const caller = vm.functionAt(1);
      if (!caller || !vm.setEnvironment(caller, module)) throw new Error("'module' not called from a Lua function");
      for (const option of options) vm.invoke(option, module);
      return [];
    },
  });

  return addFunctions(vm, library, {
    seeall(value) {
      const module = check.table(value, 1);
      const metatable = vm.getMetatable(module) ?? vm.newTable();
      vm.rawSet(metatable, '__index', vm.chunkEnvironment);
      vm.setMetatable(module, metatable);
      return [];
    },
    searchpath(value, path, separator, replacement) {
      const name = check.string(value, 1);
      const mark = check.string(separator, 3, '.');
      const file = mark === '' ? name : name.split(mark).join(check.string(replacement, 4, '/'));
      const found = search(file, check.string(path, 2));
      return typeof found === 'string' ? [undefined, found] : found.file;
    },
  });
}
