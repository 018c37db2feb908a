import type { Binder } from '../../bindings/tolua/binder.ts';
import { decodeText } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';
import type { ModuleSource } from '../lua/modules.ts';
import { HeapSnapshot } from './heap-snapshot.ts';
import { Leftovers } from './leftovers.ts';
import { Merge } from './merge.ts';
import { Dependencies } from './order.ts';
import { type LoadedModule, ModuleRegistry } from './registry.ts';
import { DryRun } from './dry-run.ts';
import { NeedsRestart, type ReloadReport, reportOf } from './report.ts';
import { findRowEdit } from './row-edit.ts';
import { mergeRow } from './row-merge.ts';
import { SourceNames } from './source-names.ts';
import type { UndoLog } from './undo-log.ts';
import { ModuleVersion } from './version.ts';

/** A hook is the game's own code, and may take as long as it needs. */
const UNLIMITED = Infinity;

/** The new source of each module that has one. */
export type Edits = ReadonlyMap<LoadedModule, ModuleSource>;

/** One reload of any number of modules. If it throws, undoing `log` leaves the game as it was. */
export class Swap {
  private readonly registry: ModuleRegistry;
  private readonly merges: { merge: Merge; leftovers: Leftovers; isEdited: boolean }[] = [];
  private readonly versions = new Map<ModuleVersion, Merge | undefined>();

  constructor(
    private readonly lua: Binder,
    private readonly log: UndoLog,
    private readonly edits: Edits,
  ) {
    this.registry = lua.engine.service(ModuleRegistry);
  }

  /** @param whole Whether to refuse, rather than leave anything for a restart. */
  run(modules: readonly LoadedModule[], whole: boolean): this {
    let done = false;
    try {
      this.mergeAll(modules);
      this.commit(whole);
      done = true;
      return this;
    } finally {
      for (const [{ dryRun }, merge] of this.versions) dryRun.discard((effect) => done && !!merge?.takes(effect));
    }
  }

  report(): ReloadReport {
    return reportOf(this.merges.map(({ merge }) => merge.report));
  }

  /** The report, with all that the old code has left in the game as it is now. */
  checkedReport(): ReloadReport {
    const heap = this.lazyHeap();
    for (const { leftovers } of this.merges) leftovers.check(heap);
    return this.report();
  }

  /** A module that may have copied a changed constant is merged with itself, which brings its copy up to date. */
  private mergeAll(modules: readonly LoadedModule[]): void {
    const dependencies = new Dependencies(modules, (module) =>
      SourceNames.of(this.registry, (this.edits.get(module) ?? module).source),
    );
    const [changed, changedGlobals] = [new Set<LoadedModule>(), new Set<ByteString>()];
    const follows = (module: LoadedModule): boolean =>
      changed.size > 0 &&
      (dependencies.requiredBy(module).some((each) => changed.has(each)) ||
        dependencies.mentions(module, changedGlobals));

    for (const module of dependencies.ordered()) {
      if (!this.edits.has(module) && !follows(module)) continue;
      for (const root of this.mergeOneRow(module) ??
        this.mergeModule(module)?.changedData.map((slot) => slot.root) ??
        []) {
        changed.add(module);
        if (root && this.lua.vm.rawGet(this.lua.vm.globals, root) !== undefined) changedGlobals.add(root);
      }
    }
  }

  /** The short way for a large table of data. If that will do, it gives the name that the changed data is under. */
  private mergeOneRow(module: LoadedModule): (ByteString | undefined)[] | undefined {
    const { lua, registry, log } = this;
    const edit = this.edits.get(module);
    const row = edit?.path === module.path ? findRowEdit(module.source, edit.source) : undefined;
    const merge = row && mergeRow(lua, registry, log, module, row);
    if (!merge) return undefined;
    this.record(module, { ...module, ...edit });
    this.merges.push({ merge, leftovers: new Leftovers(lua, registry, module, merge), isEdited: true });
    return merge.changedData.length > 0 ? [String(row.path[0])] : [];
  }

  private record(module: LoadedModule, reloaded: LoadedModule): void {
    const { loaded } = this.registry;
    this.log.do(
      () => loaded.set(module.name, reloaded),
      () => loaded.set(module.name, module),
    );
  }

  private mergeModule(module: LoadedModule): Merge | undefined {
    const { lua, registry, log } = this;
    const edit = this.edits.get(module);
    const runVersion = (source: ModuleSource, quiet: boolean): ModuleVersion => {
      const version = new ModuleVersion(lua, registry, module, source, quiet);
      this.versions.set(version, undefined);
      return version;
    };
    let base: ModuleVersion | undefined;
    try {
      base = log.without(() => runVersion(module, true));
      const next = runVersion(edit ?? module, !edit);
      if (base.valueType && !next.valueType) {
        throw new Error(`${(edit ?? module).path} returned a ${base.valueType}, and now returns nothing`);
      }
      if (base.valueType && base.valueType !== next.valueType) {
        throw new NeedsRestart(`it returned a ${base.valueType}, and now returns a ${next.valueType}`);
      }
      const merge = new Merge(lua, registry, log, module, base, next);
      this.versions.set(next, merge);
      const { path, source } = edit ?? module;
      this.record(module, { ...module, path, source, definitions: merge.definitions, oldBodies: merge.oldBodies });
      if (!edit && !merge.report.hasChanges) return undefined;
      const reason = next.dryRun.restartReason ?? base.dryRun.restartReason;
      if (reason !== undefined) throw new NeedsRestart(reason);
      this.merges.push({ merge, leftovers: new Leftovers(lua, registry, module, merge), isEdited: edit !== undefined });
      return merge;
    } catch (error) {
      if (!base && !edit) return undefined;
      if (base && !(error instanceof NeedsRestart)) throw error;
      const why = error instanceof NeedsRestart ? '' : 'its top level cannot run twice: ';
      throw new NeedsRestart(`${decodeText(module.name)} needs a restart: ${why}${(error as Error).message}`);
    }
  }

  /** The hooks get a dry run first, since what they do to the engine cannot be undone. */
  private commit(whole: boolean): void {
    const { lua, registry } = this;
    const hooks = this.merges.flatMap(({ merge, isEdited }) => (isEdited ? merge.hooks : []));
    const migrate = (): void => hooks.forEach((hook) => lua.vm.call(hook));
    const trial = new DryRun(lua, registry, '', true);
    const rehearse = (): void => {
      try {
        migrate();
      } catch (error) {
        if (!trial.missingResult) throw error;
      }
      const needsRestart = whole ? this.checkedReport().needsRestart : [];
      if (needsRestart.length > 0) throw new NeedsRestart(`it needs a restart: ${needsRestart.join('; ')}`);
    };
    try {
      if (whole || hooks.length > 0) trial.run(rehearse);
    } finally {
      trial.discard();
    }

    const journal = registry.reflection.openJournal(UNLIMITED);
    try {
      for (const { merge } of this.merges) merge.perform();
      migrate();
      journal.close();
    } catch (error) {
      journal.close();
      for (const { place, before } of journal.writes.toReversed()) registry.reflection.write(place, before);
      throw error;
    }
    const heap = this.lazyHeap();
    for (const { leftovers } of this.merges) leftovers.mend(heap);
  }

  private lazyHeap(): () => HeapSnapshot {
    let snapshot: HeapSnapshot | undefined;
    return () => (snapshot ??= new HeapSnapshot(this.lua, this.registry.reflection));
  }
}
