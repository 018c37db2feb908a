import { ArgumentError } from '../errors.ts';
import type { ByteString, LuaFunction, LuaValue } from '../vm.ts';
import { Arguments, MAX_RESULTS } from './arguments.ts';
import { parseInteger } from './numbers.ts';
import { type Library, type LuaRuntime, metafield } from './runtime.ts';

/** Lua's `tostring`. A `__tostring` may return any value. */
export function toDisplayed(vm: LuaRuntime, check: Arguments, value: LuaValue): LuaValue {
  const handler = metafield(vm, value, '__tostring');
  if (handler !== undefined) return vm.invoke(handler, value);
  if (value === undefined) return 'nil';
  if (typeof value === 'boolean') return String(value);
  return check.toText(value) ?? `${vm.typeOf(value)}: 0x${vm.addressOf(value).toString(16).padStart(8, '0')}`;
}

/** The basic functions that need neither a stack nor the world outside. */
export function baseLibrary(vm: LuaRuntime): Library {
  const check = new Arguments(vm);

  /** The function that the first argument of `getfenv` or `setfenv` means; `undefined` for level 0. */
  function target(subject: LuaValue, fallback?: number): LuaFunction | undefined {
    if (vm.isFunction(subject)) return subject;
    const level = check.integer(subject, 1, fallback);
    if (level === 0) return undefined;
    const callee = level > 0 ? vm.functionAt(level) : undefined;
    if (!callee) throw new ArgumentError(1, 'invalid level');
    return callee;
  }

  return {
    type: (...args) => vm.typeOf(check.any(args, 1)),
    tostring: (...args) => toDisplayed(vm, check, check.any(args, 1)),
    tonumber(...args) {
      const base = check.integer(args[1], 2, 10);
      if (base === 10) return check.toNumber(check.any(args, 1));
      const text = check.string(args[0], 1);
      if (base < 2 || base > 36) throw new ArgumentError(2, 'base out of range');
      vm.meter?.work(16 + 2 * text.length);
      return parseInteger(text, base);
    },
    rawequal(...args) {
      if (typeof args[0] === 'string') vm.meter?.work(args[0].length / 16);
      return check.any(args, 1) === check.any(args, 2);
    },
    rawget: (...args) => vm.rawGet(check.table(args[0], 1), check.any(args, 2)),
    rawset(...args) {
      const table = check.table(args[0], 1);
      const key = check.any(args, 2);
      vm.rawSet(table, key, check.any(args, 3));
      return table;
    },
    getmetatable(...args) {
      const value = check.any(args, 1);
      return metafield(vm, value, '__metatable') ?? vm.getMetatable(value);
    },
    setmetatable(...args) {
      const table = check.table(args[0], 1);
      const metatable = args[1];
      if (args.length < 2 || (metatable !== undefined && !vm.isTable(metatable))) {
        throw new ArgumentError(2, 'nil or table expected');
      }
      if (metafield(vm, table, '__metatable') !== undefined) throw new Error('cannot change a protected metatable');
      vm.setMetatable(table, metatable);
      return table;
    },
    getfenv(subject) {
      const callee = target(subject, 1);
      return (callee && vm.environmentOf(callee)) ?? vm.chunkEnvironment;
    },
    setfenv(subject, table) {
      const environment = check.table(table, 2);
      const callee = target(subject);
      if (!callee) {
        vm.chunkEnvironment = environment;
        return [];
      }
      if (!vm.setEnvironment(callee, environment)) {
        throw new Error("'setfenv' cannot change environment of given object");
      }
      return callee;
    },
    unpack(list, from, to) {
      const table = check.table(list, 1);
      const first = check.integer(from, 2, 1);
      const count = (to === undefined ? vm.length(table) : check.integer(to, 3)) - first + 1;
      if (count >= MAX_RESULTS) throw new Error('too many results to unpack');
      const values: LuaValue[] = [];
      for (let i = 0; i < count; i++) values.push(vm.rawGet(table, first + i));
      vm.meter?.work(2 * values.length);
      return values;
    },
  };
}

/** `print`, which goes through the global `tostring` as 5.1's does. */
export function printLibrary(vm: LuaRuntime, write: (bytes: ByteString) => void): Library {
  const check = new Arguments(vm);
  return {
    print(...args) {
      const tostring = vm.get(vm.chunkEnvironment, 'tostring') ?? vm.rawGet(vm.globals, 'tostring');
      const parts = args.map((value) => {
        const text = check.toText(vm.invoke(tostring, value));
        if (text === undefined) throw new Error("'tostring' must return a string to 'print'");
        vm.meter?.allocate(text.length);
        return text;
      });
      write(parts.join('\t') + '\n');
      return [];
    },
  };
}
