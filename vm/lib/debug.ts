import { ArgumentError } from '../errors.ts';
import { Arguments } from './arguments.ts';
import type { Library, LuaRuntime } from './runtime.ts';

/** The functions of `debug` that need no stack. */
export function debugValueFunctions(vm: LuaRuntime): Library {
  const check = new Arguments(vm);
  const registry = vm.newTable();
  return {
    getregistry: () => registry,
    getmetatable: (...args) => vm.getMetatable(check.any(args, 1)),
    setmetatable(value, metatable) {
      if (metatable !== undefined && !vm.isTable(metatable)) throw new ArgumentError(2, 'nil or table expected');
      vm.setMetatable(value, metatable);
      return true;
    },
    getfenv: (value) => (vm.isFunction(value) ? (vm.environmentOf(value) ?? vm.globals) : undefined),
    setfenv(value, table) {
      const environment = check.table(table, 2);
      if (vm.isFunction(value) && vm.setEnvironment(value, environment)) return value;
      throw new Error("'setfenv' cannot change environment of given object");
    },
  };
}
