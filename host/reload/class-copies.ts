import type { LuaTable, Vm } from '../../vm/vm.ts';
import type { HeapSnapshot } from './heap-snapshot.ts';
import type { Merge } from './merge.ts';

/** The `__ctype` of a class that extends an engine class. */
const NATIVE = 1;

/**
 * The `class` of quick and of Cocos 2 copies the fields of such a class into each instance and each subclass. This gives
 * those copies the fields that a merge has added, changed or removed, unless they have values of their own.
 */
export function updateClassCopies(vm: Vm, written: Merge['written'], heap: () => HeapSnapshot): void {
  const isCopying = (table: LuaTable): boolean => vm.rawGet(table, '__ctype') === NATIVE;
  const changes = written.filter(({ table }) => isCopying(table));
  if (changes.length === 0) return;
  for (const copy of [...heap().tables].filter(isCopying)) {
    const sources = new Set([vm.rawGet(copy, 'class'), vm.rawGet(copy, 'super')]);
    for (const source of sources) if (vm.isTable(source)) sources.add(vm.rawGet(source, 'super'));
    for (const { table, key, before } of changes) {
      if (sources.has(table) && vm.rawGet(copy, key) === before) vm.rawSet(copy, key, vm.rawGet(table, key));
    }
  }
}
