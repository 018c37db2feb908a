import { MAX_RESULTS } from '../../lib/arguments.ts';
import { formatNumber } from '../../lib/numbers.ts';
import { sortAsLua } from '../../lib/sort.ts';
import type { LuaTable, NativeFunction } from '../../vm.ts';
import { addItem, lengthOf, rawSet, takeFollowers } from '../runtime/table.ts';
import { first, type Fn, isTable, NONE, type Table, typeOf, type Value, WEAK_ITEMS } from '../runtime/values.ts';
import { type CompiledState, inner } from '../state.ts';

/** The length of a short list, which is sorted sooner where it is. */
const FEW = 16;

const isOrdinaryNumber = (value: Value): value is number =>
  typeof value === 'number' && !Number.isNaN(value) && !Object.is(value, -0);

/**
 * Puts the usual case of the busiest library functions in front of the shared one, where it can reach a table's items
 * directly. Every other case, every error, weak tables, and all that a journal or a cache must hear of, go on to the shared function.
 */
export function addShortcuts(state: CompiledState): void {
  const { globals, operations, calls } = state;
  const library = state.rawGet(globals, 'table') as LuaTable;
  const isPlain = (value: Value): value is Table =>
    isTable(value) && value.Δitems !== WEAK_ITEMS && value.Δwatch === null && operations.watcher === undefined;

  function shorten(owner: LuaTable, name: string, make: (shared: Fn) => Fn): void {
    state.rawSet(owner, name, state.newFunction(name, make(inner(state.rawGet(owner, name))) as NativeFunction));
  }

  shorten(
    globals,
    'type',
    (shared) =>
      (...args) =>
        args.length > 0 ? typeOf(args[0]) : shared(),
  );

  shorten(globals, 'setmetatable', (shared) => (...args) => {
    const table = args[0];
    const metatable = args[1];
    if (!isPlain(table) || !isTable(metatable) || table.Δmeta !== undefined) return shared(...args);
    table.Δmeta = metatable;
    if (metatable.__mode !== undefined) operations.weakTables.metatableChanged(table);
    // A class is seldom made weak later, and its instances must be quick to make.
    else if (metatable.__index === undefined) operations.weakTables.addCandidate(table);
    return table;
  });

  shorten(globals, 'unpack', (shared) => (...args) => {
    const table = args[0];
    if (args.length !== 1 || !isPlain(table) || table.Δitems.length >= MAX_RESULTS) return shared(...args);
    return table.Δitems.slice(1, lengthOf(table.Δitems, table) + 1);
  });

  shorten(library, 'insert', (shared) => (...args) => {
    const table = args[0];
    if (!isPlain(table)) return shared(...args);
    const items = table.Δitems;
    const end = lengthOf(items, table) + 1;
    const index = args.length === 2 ? end : args[1];
    if (args.length === 2) {
      const isPlainList = table.Δmeta === undefined && table.Δhash === undefined;
      if (!isPlainList || !addItem(items, end, args[1])) operations.store(table, end, args[1]);
    } else if (
      args.length === 3 &&
      typeof index === 'number' &&
      Number.isInteger(index) &&
      index >= 1 &&
      index < end &&
      end === items.length
    ) {
      items.splice(index, 0, args[2]);
      takeFollowers(table);
    } else {
      return shared(...args);
    }
    return NONE;
  });

  shorten(library, 'remove', (shared) => (table, position) => {
    if (!isPlain(table)) return shared(table, position);
    const items = table.Δitems;
    const length = lengthOf(items, table);
    const index = position ?? length;
    if (typeof index !== 'number' || !Number.isInteger(index) || index < 1 || index > length)
      return shared(table, position);
    const removed = items[index];
    for (let i = index; i < length; i++) items[i] = items[i + 1];
    items[length] = undefined;
    // With no hole left at the end, the next `#` needs no search. In a short list with holes, where the search is
    // quick, it is left to find the border that Lua's does.
    if (length === items.length - 1 && (length > FEW || lengthOf(items, table) === length - 1)) items.pop();
    return removed;
  });

  shorten(library, 'concat', (shared) => (...args) => {
    const table = args[0];
    const between = args[1] ?? '';
    if (args.length > 2 || !isPlain(table) || typeof between !== 'string') return shared(...args);
    const parts = table.Δitems.slice(1, lengthOf(table.Δitems, table) + 1);
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      if (typeof part === 'number') parts[i] = formatNumber(part);
      else if (typeof part !== 'string') return shared(...args);
    }
    return (parts as string[]).join(between);
  });

  shorten(globals, 'tostring', (shared) => (...args) => {
    const value = args[0];
    const { string, number } = operations.typeMetatables;
    if (typeof value === 'string' && string?.__tostring === undefined) return value;
    return typeof value === 'number' && number === undefined ? formatNumber(value) : shared(...args);
  });

  shorten(library, 'sort', (shared) => (table, order) => {
    if (!isPlain(table)) return shared(table, order);
    const sorted = table.Δitems.slice(1, lengthOf(table.Δitems, table) + 1);
    // Numbers that are equal cannot be told apart, so any sort leaves them as Lua's does.
    if (order === undefined && sorted.length > FEW && sorted.every(isOrdinaryNumber)) {
      new Float64Array(sorted).sort().forEach((number, i) => (table.Δitems[i + 1] = number));
      return NONE;
    }
    if (typeof order !== 'function' || operations.profiled) return shared(table, order);
    const { stack } = calls;
    // One call from JavaScript covers every comparison, each of which takes the same place on the stack.
    const sort: Fn = () => {
      const { top } = stack;
      sortAsLua(sorted, (a, b) => {
        stack.callees[(stack.top = top)] = order;
        const less = first((order.Δcode ?? order)(a, b));
        stack.top = top - 1;
        return less !== undefined && less !== false;
      });
      return NONE;
    };
    calls.invoke(sort, NONE);
    sorted.forEach((item, i) => rawSet(table, i + 1, item));
    return NONE;
  });
}
