import type { Binder } from '../../bindings/tolua/binder.ts';
import { toBytes } from '../../vm/strings.ts';
import type { LuaValue } from '../../vm/vm.ts';
import { Merge } from './merge.ts';
import { extend, NO_PATH } from './path.ts';
import type { LoadedModule, ModuleRegistry } from './registry.ts';
import { ModuleReport } from './report.ts';
import type { RowEdit } from './row-edit.ts';
import { RowValues } from './row-values.ts';
import { UndoLog } from './undo-log.ts';
import { ModuleVersion } from './version.ts';

/** The row stands in for its module under this key of `package.loaded`. */
const NAME = '(a row)';

/**
 * Merges one row as if it were a module of its own. It gives nothing, and changes nothing, if the game has changed or
 * moved the row, or if the edit may have made it another.
 */
export function mergeRow(
  lua: Binder,
  registry: ModuleRegistry,
  log: UndoLog,
  module: LoadedModule,
  edit: RowEdit,
): Merge | undefined {
  const { vm } = lua;
  const loaded = lua.tableAt('package.loaded');
  const start = edit.isInModule ? vm.rawGet(loaded, module.name) : vm.globals;
  const live = edit.path.reduce<LuaValue>(
    (table, key) => (vm.isTable(table) ? vm.rawGet(table, key) : undefined),
    start,
  );
  const holder = vm.newTable();
  vm.rawSet(holder, 1, live);

  const standIn = { ...module, name: NAME, definitions: [], oldBodies: [] };
  const [base, next] = [edit.old, edit.next].map(
    (row) => new ModuleVersion(lua, registry, standIn, { path: module.path, source: toBytes(`return {${row}}`) }, true),
  );
  const rows = new RowValues(vm, { isOwn: (value) => base.isNew(value), lineageOf: () => '' });
  if (!rows.isWithin(base.assignments[0].value, holder)) return undefined;

  const { label } = edit.path.reduce(extend, NO_PATH);
  const report = new ModuleReport(module.name, (item) => item.replace('[1]', () => label));
  const changes = new UndoLog();
  vm.rawSet(loaded, NAME, holder);
  const merge = new Merge(lua, registry, changes, standIn, base, next, report);
  vm.rawSet(loaded, NAME, undefined);
  const isSameRow = vm.rawGet(holder, 1) === live;
  if (isSameRow) log.adopt(changes);
  else changes.undo();
  return isSameRow ? merge : undefined;
}
