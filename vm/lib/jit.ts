import type { LuaTable, LuaValue } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { addFunctions, type Library, type LuaRuntime, newRecord } from './runtime.ts';

/** What `jit.status` lists after its first result. */
const OPTIMIZATIONS = ['fold', 'cse', 'dce', 'fwd', 'dse', 'narrow', 'loop', 'abc', 'sink', 'fuse'];

/** The modules that a library requires without asking, once it has seen `jit`. Each is also put in `table`. */
function tableExtensions(vm: LuaRuntime, check: Arguments): Library {
  return {
    new(items, fields) {
      check.integer(items, 1);
      check.integer(fields, 2);
      return vm.newTable();
    },
    clear(value) {
      const table = check.table(value, 1);
      vm.forEach(table, (key) => vm.rawSet(table, key, undefined));
      return [];
    },
  };
}

/**
 * `jit`, as LuaJIT has it with the compiler off. Libraries take its absence to mean PUC Lua, and then read bytecode to
 * learn the type of numbers. There is no `ffi`, as in a LuaJIT that was built without it.
 */
export function openJit(vm: LuaRuntime, libraries: Record<'package' | 'string' | 'table', LuaTable>): void {
  const check = new Arguments(vm);
  const [loaded, preload] = ['loaded', 'preload'].map((name) => vm.rawGet(libraries.package, name) as LuaTable);

  function setMode(subject: LuaValue): [] {
    if (subject !== undefined && subject !== true) check.function(subject, 1);
    return [];
  }

  const opt = addFunctions(vm, vm.newTable(), { start: () => [] });
  const jit = newRecord(vm, { version: 'LuaJIT 2.1.0-beta3', version_num: 20100, os: 'Other', arch: 'x64', opt });
  addFunctions(vm, jit, {
    on: setMode,
    off: setMode,
    flush: (subject) => (typeof subject === 'number' ? [] : setMode(subject)),
    status: () => [false, ...OPTIMIZATIONS],
    attach(handler) {
      check.function(handler, 1);
      return [];
    },
  });
  vm.rawSet(vm.globals, 'jit', jit);
  vm.rawSet(loaded, 'jit', jit);
  vm.rawSet(loaded, 'jit.opt', opt);

  for (const [name, body] of Object.entries(tableExtensions(vm, check))) {
    const load = (): LuaValue => vm.rawGet(addFunctions(vm, libraries.table, { [name]: body }), name);
    vm.rawSet(preload, `table.${name}`, vm.newFunction(`table.${name}`, load));
  }

  addFunctions(vm, libraries.string, {
    // Serializers call it under `pcall`, and expect this of a function that has no bytecode.
    dump(callee) {
      check.function(callee, 1);
      throw new Error('unable to dump given function');
    },
  });
}
