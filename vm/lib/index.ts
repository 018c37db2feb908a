import type { LuaHost, LuaTable } from '../vm.ts';
import { baseLibrary, printLibrary } from './base.ts';
import { bitLibrary } from './bit.ts';
import { ioLibrary } from './io.ts';
import { openJit } from './jit.ts';
import { loadLibrary } from './load.ts';
import { mathLibrary } from './math.ts';
import { memoryLibrary } from './memory.ts';
import { osLibrary } from './os.ts';
import { packageLibrary } from './package.ts';
import { addFunctions, type LuaRuntime, newRecord } from './runtime.ts';
import { stringLibrary } from './string.ts';
import { tableLibrary } from './table.ts';

/** The libraries that reach nothing outside the state, and so are a sandbox's too. */
export function pureLibraries(vm: LuaRuntime, seed?: number): Record<'string' | 'table' | 'math' | 'bit', LuaTable> {
  return { string: stringLibrary(vm), table: tableLibrary(vm), math: mathLibrary(vm, seed), bit: bitLibrary(vm) };
}

/**
 * Opens the standard library. The runtime adds the basic functions that need its stack (`pcall`, `xpcall`, `error`,
 * `assert`, `select`, `next`, `pairs`, `ipairs`), and passes its own `coroutine` and `debug`.
 */
export function openLibrary(vm: LuaRuntime, host: LuaHost, own: Record<'coroutine' | 'debug', LuaTable>): void {
  const { globals } = vm;
  const loaded = vm.newTable();
  const io = ioLibrary(vm, host);
  const libraries = {
    ...own,
    _G: globals,
    ...pureLibraries(vm),
    io: io.table,
    os: osLibrary(vm, host, io.flushAll),
    package: packageLibrary(vm, host.files, loaded),
  };
  for (const [name, library] of Object.entries(libraries)) {
    vm.rawSet(globals, name, library);
    vm.rawSet(loaded, name, library);
  }
  vm.setMetatable('', newRecord(vm, { __index: libraries.string }));
  vm.rawSet(globals, '_VERSION', 'Lua 5.1');
  addFunctions(vm, globals, {
    ...baseLibrary(vm),
    ...printLibrary(vm, (bytes) => host.stdout(bytes)),
    ...loadLibrary(vm, host.files),
    ...memoryLibrary(vm, host),
  });
  openJit(vm, libraries);
}
