import type { Binder } from '../../bindings/tolua/binder.ts';
import { textToLua } from '../../bindings/tolua/text.ts';
import type { ByteString, LuaFunction } from '../../vm/vm.ts';
import { updateClassCopies } from './class-copies.ts';
import { type GainedField, GainedFields, type NewRead } from './gained-fields.ts';
import type { HeapSnapshot } from './heap-snapshot.ts';
import { Instances } from './instances.ts';
import type { Merge } from './merge.ts';
import type { LoadedModule, ModuleRegistry } from './registry.ts';
import { type ModuleReport, STILL_STALE } from './report.ts';
import { moduleOf, shortName, SourceNames } from './source-names.ts';

/** What the old code of one module has left in the game, and a merge cannot reach by name: closures, instances and rows. */
export class Leftovers {
  private readonly fields: GainedField[];
  private readonly reads: NewRead[];
  private readonly instances: Instances;

  constructor(
    private readonly lua: Binder,
    private readonly registry: ModuleRegistry,
    private readonly module: LoadedModule,
    private readonly merge: Merge,
  ) {
    const { base, next, definitions, successors, written } = merge;
    const others = [...registry.loaded.values()].filter(({ path }) => path !== module.path);
    const isUsedElsewhere = (name: ByteString): boolean =>
      others.some(({ source }) => SourceNames.of(registry, source).mentions(new Set([name])));
    const gained = new GainedFields(base.functions, next.functions, successors, isUsedElsewhere);
    this.fields = gained.find();
    this.reads = gained.newReads(new Set(written.flatMap(({ key, before }) => (before === undefined ? [key] : []))));
    const functions = new Map(definitions.map(({ site, closure }) => [next.functions[site], closure]));
    this.instances = new Instances(lua.vm, registry.reflection, functions);
  }

  /** Gives running objects the methods and the constants that they lack. That cannot be undone. */
  mend(heap: () => HeapSnapshot): void {
    updateClassCopies(this.lua.vm, this.merge.written, heap);
    for (const field of this.fields.filter(({ canBeFilled }) => canBeFilled)) {
      const places = this.instances.lacking(field, heap);
      this.instances.fill(field, places);
      if (places.length > 0) this.merge.report.add('added', `'${field.path.join('.')}' of ${objects(places.length)}`);
    }
  }

  /** Reports what only a restart can bring up to date. */
  check(heap: () => HeapSnapshot): void {
    const { report } = this.merge;
    this.reportStaleClosures(report, heap);
    for (const field of this.fields) {
      const lacking = field.canBeFilled ? 0 : this.instances.lacking(field, heap).length;
      const gain = `${field.setter.label} now sets '${field.path.join('.')}'${field.oldType ? ' to another type' : ''}`;
      if (!Instances.areInHeap(field)) {
        if (lacking > 0) report.add('needsRestart', `${gain}, and has not run since`);
      } else if (lacking > 0) {
        report.add('needsRestart', `${gain}, and the old code has set up ${objects(lacking)}`);
      } else if (heap().hiddenCalls.some((call) => this.mayHoldInstance(call))) {
        report.add('needsRestart', `${gain}, and a call in progress may hold an object that the old code set up`);
      }
    }
    for (const read of this.reads) {
      const lacking = this.instances.countWithout(read, heap());
      if (lacking > 0)
        report.add(
          'needsRestart',
          `${read.reader.label} now reads '${read.name}', which is missing in ${objects(lacking)}`,
        );
    }
    for (const { label, tables, isChanged } of this.merge.replacedRows) {
      const doubt = `${label} has no id that tells whether it was edited or replaced`;
      if (isChanged) report.add('needsRestart', `${doubt}, and the game had changed it`);
      else if (tables.some((table) => heap().tables.has(table))) {
        report.add('needsRestart', `${doubt}, and the game holds the old row`);
      }
    }
  }

  private reportStaleClosures(report: ModuleReport, heap: () => HeapSnapshot): void {
    const { oldBodies, next } = this.merge;
    const suspects = oldBodies.filter(
      ({ stale, site }) => stale && stale.meaning !== next.functions[site ?? -1]?.meaning,
    );
    if (suspects.length === 0) return;
    const alive = new Set([...heap().functions].map((closure) => this.registry.reflection.bodyOf(closure)));
    for (const { body, stale } of suspects) {
      if (!stale || !body.deref() || !alive.has(body.deref())) continue;
      report.add('stale', stale.label);
      report.add('needsRestart', `${stale.label} ${STILL_STALE}: ${stale.reason}`);
    }
  }

  /** Whether a function belongs to the module, to one that names it, or to a script that is no module. */
  private mayHoldInstance(call: LuaFunction): boolean {
    const { registry, module } = this;
    if (!registry.reflection.bodyOf(call)) return false;
    const home = moduleOf(registry, call);
    if (!home || home.path === module.path) return true;
    const [names, name] = [SourceNames.of(registry, home.source), shortName(textToLua(module.path))];
    return names.required.includes(name) || names.mentions(new Set([name]));
  }
}

const objects = (count: number): string => `${count} running object${count === 1 ? '' : 's'}`;
