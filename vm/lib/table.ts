import type { LuaTable, LuaValue } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { addFunctions, isTruthy, type LuaRuntime } from './runtime.ts';
import { sortAsLua } from './sort.ts';

/** The most elements that one call shifts or copies; a wild index would otherwise hang the game. */
const MAX_MOVED = 2 ** 27;

export function tableLibrary(vm: LuaRuntime): LuaTable {
  const check = new Arguments(vm);
  const { meter } = vm;

  function move(source: LuaTable, first: number, last: number, to: number, target: LuaTable): void {
    const count = last - first + 1;
    if (!(count > 0)) return;
    meter?.work(2 * count);
    if (count > MAX_MOVED) throw new Error('too many elements to move');
    const forwards = to > last || to <= first || target !== source;
    for (let n = 0; n < count; n++) {
      const i = forwards ? n : count - 1 - n;
      vm.rawSet(target, to + i, vm.rawGet(source, first + i));
    }
  }

  function keysOf(table: LuaTable): LuaValue[] {
    const keys: LuaValue[] = [];
    vm.forEach(table, (key) => keys.push(key));
    meter?.work(2 * keys.length);
    return keys;
  }

  return addFunctions(vm, vm.newTable(), {
    getn: (list) => vm.length(check.table(list, 1)),
    maxn: (list) =>
      keysOf(check.table(list, 1)).reduce<number>(
        (most, key) => (typeof key === 'number' && key > most ? key : most),
        0,
      ),
    insert(...args) {
      const table = check.table(args[0], 1);
      if (args.length !== 2 && args.length !== 3) throw new Error("wrong number of arguments to 'insert'");
      const length = vm.length(table);
      const index = args.length === 2 ? length + 1 : check.integer(args[1], 2);
      move(table, index, length, index + 1, table);
      vm.rawSet(table, index, args[args.length - 1]);
      return [];
    },
    remove(list, position) {
      const table = check.table(list, 1);
      const length = vm.length(table);
      const index = check.integer(position, 2, length);
      if (index < 1 || index > length) return [];
      const value = vm.rawGet(table, index);
      move(table, index + 1, length, index, table);
      vm.rawSet(table, length, undefined);
      return value;
    },
    move(from, first, last, to, into) {
      const source = check.table(from, 1);
      const target = into === undefined ? source : check.table(into, 5);
      move(source, check.integer(first, 2), check.integer(last, 3), check.integer(to, 4), target);
      return target;
    },
    concat(list, between, from, to) {
      const table = check.table(list, 1);
      const separator = check.string(between, 2, '');
      const first = check.integer(from, 3, 1);
      const last = to === undefined ? vm.length(table) : check.integer(to, 4);
      const parts = [];
      for (let n = 0; n <= last - first; n++) {
        const value = vm.rawGet(table, first + n);
        const text = check.toText(value);
        if (text === undefined) {
          throw new Error(`invalid value (${vm.typeOf(value)}) at index ${first + n} in table for 'concat'`);
        }
        meter?.allocate(text.length + separator.length);
        parts.push(text);
      }
      return parts.join(separator);
    },
    sort(list, order) {
      const table = check.table(list, 1);
      if (order !== undefined) check.function(order, 2);
      const length = vm.length(table);
      meter?.work(length);
      const items: LuaValue[] = [];
      for (let i = 1; i <= length; i++) items.push(vm.rawGet(table, i));
      sortAsLua(items, (a, b) => (order === undefined ? vm.lessThan(a, b) : isTruthy(vm.invoke(order, a, b))));
      items.forEach((item, i) => vm.rawSet(table, i + 1, item));
      return [];
    },
    foreach(list, visit) {
      const table = check.table(list, 1);
      check.function(visit, 2);
      for (const key of keysOf(table)) {
        const value = vm.rawGet(table, key);
        const result = value === undefined ? undefined : vm.invoke(visit, key, value);
        if (result !== undefined) return result;
      }
      return [];
    },
    foreachi(list, visit) {
      const table = check.table(list, 1);
      check.function(visit, 2);
      for (let i = 1, length = vm.length(table); i <= length; i++) {
        const result = vm.invoke(visit, i, vm.rawGet(table, i));
        if (result !== undefined) return result;
      }
      return [];
    },
  });
}
