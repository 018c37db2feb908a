import type { Binder } from '../../bindings/tolua/binder.ts';
import type { Definition, Place, Reflection } from '../../vm/reflection.ts';
import { isReference } from '../../vm/values.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue } from '../../vm/vm.ts';
import { compareSideEffects } from './side-effects.ts';
import { bodiesOf, ClosureUpdate, type OldBody } from './closures.ts';
import { matchFunctions } from './function-matching.ts';
import { isRetyped } from './literal-type.ts';
import type { FunctionOutline } from './outline.ts';
import { Pairing, type Slot } from './pairing.ts';
import type { LoadedModule, ModuleRegistry } from './registry.ts';
import { type SideEffect, type Placeholder, placeholderOf } from './dry-run.ts';
import { ModuleReport, NeedsRestart } from './report.ts';
import type { ReplacedRow } from './row-pairing.ts';
import type { UndoLog } from './undo-log.ts';
import type { ModuleVersion } from './version.ts';

/**
 * Brings the differences between two versions of a module into the running game: a three-way merge, in which the old
 * version is the common ancestor of the new one and of the game. docs/reload.md states the rule.
 */
export class Merge {
  /** The running functions, by their sites in the new source. */
  readonly definitions: Definition[];
  readonly oldBodies: readonly OldBody[];
  /** The fields that it has written, with what each held before. */
  readonly written: { table: LuaTable; key: LuaValue; before: LuaValue }[] = [];
  readonly hooks: LuaFunction[];
  /** Where values changed that other modules may have copied. */
  readonly changedData: Slot[] = [];
  /** What each function of the old source has become. */
  readonly successors: ReadonlyMap<FunctionOutline, FunctionOutline>;
  readonly replacedRows: readonly ReplacedRow[];

  private readonly reflection: Reflection;
  private readonly pairing: Pairing;
  private readonly added: Set<SideEffect>;
  private readonly toPerform: { effect: SideEffect; args: LuaValue[] }[] = [];
  private readonly placeholderUses: { place: Place; placeholder: Placeholder }[] = [];
  private readonly adopted = new Set<LuaValue>();
  private readonly unvisited: LuaValue[] = [];

  /** Every change to what the game has goes through `log`. */
  constructor(
    private readonly lua: Binder,
    private readonly registry: ModuleRegistry,
    private readonly log: UndoLog,
    module: LoadedModule,
    readonly base: ModuleVersion,
    readonly next: ModuleVersion,
    readonly report = new ModuleReport(module.name),
  ) {
    this.reflection = registry.reflection;
    this.successors = matchFunctions(base.functions, next.functions);
    this.pairing = new Pairing(lua, this.reflection, module.definitions, base, next, this.successors);
    const { same, added, pending: unsettled } = compareSideEffects(lua.vm, base, next);
    for (const [old, effect] of same) this.pairing.linkArguments(old.args, effect.args);
    this.added = new Set(added);
    for (const effect of added) this.takeEffect(effect);
    for (const effect of unsettled) this.postpone(effect);
    this.replacedRows = this.pairing.rows.replaced();
    for (const label of this.pairing.rows.rearranged) {
      this.report.add('needsRestart', `the edit and the game have both rearranged the rows of ${label || 'its list'}`);
    }

    const taken = this.pairing.slots.filter((slot) => this.takesNewValue(slot));
    this.checkCounters(taken);
    for (const { place, next: value } of taken) {
      if ('table' in place) this.written.push({ ...place, before: this.reflection.read(place) });
      this.write(place, value);
    }
    this.definitions = next.definitions.map(({ closure, site }) => ({ closure: this.take(closure), site }));
    this.hooks = next.dryRun.hooks.map((hook) => this.take(hook));
    const replaced = this.pairing.functions.filter((pair) => this.pairing.liveOf(pair.next));
    for (const pair of replaced) this.adopt(pair.next);
    this.visitAdopted();
    const retired = bodiesOf(this.reflection, module.definitions);
    for (const pair of replaced) this.replace(this.take(pair.next), pair.next);
    // Only those that the merge has not replaced still have the body of a function of the top level.
    const kept = new Set(module.definitions.map(({ closure }) => this.reflection.bodyOf(closure)));
    for (const [site, body] of retired) if (!base.functions[site].parent && !kept.has(body)) retired.delete(site);
    const functions = { outlines: next.functions, definitions: this.definitions };
    const closures = new ClosureUpdate(this.reflection, log, base.functions, functions, this.successors);
    this.oldBodies = closures.run(retired, module.oldBodies ?? []);
    this.reportFunctions();
  }

  /** Carries out the effects that only the new version has, and puts their results where it keeps them. */
  perform(): void {
    const known = (value: LuaValue): LuaValue => {
      const placeholder = placeholderOf(this.lua, value);
      return placeholder ? placeholder.value : value;
    };
    for (const { effect, args } of this.toPerform) effect.perform?.(args.map(known));
    for (const { place, placeholder } of this.placeholderUses) this.reflection.write(place, placeholder.value);
  }

  /** Whether the game gets what an effect of the new version has made. */
  takes(effect: SideEffect): boolean {
    return this.added.has(effect);
  }

  /** Whether a slot takes its new value. */
  private takesNewValue(slot: Slot): boolean {
    const { place, old, next, label, isState } = slot;
    const isEdited = this.pairing.isEdited(slot);
    const isOriginal = this.pairing.isOriginal(this.reflection.read(place), old);
    const name = label || '(the module)';
    if (isState || !isOriginal) {
      const isItem = 'table' in place && typeof place.key === 'number';
      if (isEdited || (!isItem && !placeholderOf(this.lua, old))) this.report.add('kept', name);
      if (isEdited && !isItem && !slot.isRow) this.checkType(slot, name);
      return false;
    }
    if (!isEdited) return false;
    const [oldSite, newSite] = [this.base.sites.get(old), this.next.sites.get(next)];
    const isNewModule = slot.isOutside && !label && old === undefined;
    // A named function that comes or goes is reported under its own name.
    if (slot.isRow && (this.pairing.isPaired(old) || this.pairing.isPaired(next))) {
      this.reportMove(slot);
    } else if (old === undefined) {
      if (!newSite?.name && !isNewModule) this.report.add('added', name);
    } else if (next !== undefined || !oldSite?.name) {
      this.report.add(next === undefined ? 'removed' : 'changed', name);
    }
    if (!(oldSite ?? newSite)) this.changedData.push(slot);
    return true;
  }

  /** State stays as the game has made it, though the new code may not be able to use it. */
  private checkType({ place, old, next }: Slot, name: ByteString): void {
    const [was, now, live] = [old, next, this.reflection.read(place)].map((value) =>
      value === false || placeholderOf(this.lua, value) ? undefined : this.lua.vm.typeOf(value),
    );
    if (!isRetyped(was, now) || live !== was) return;
    this.report.add('needsRestart', `${name} now starts as a ${now}, and the game has a ${live} there`);
  }

  /** One insertion moves all the rows after it, which is not worth a line for each. */
  private reportMove({ old, next, label }: Slot): void {
    if (next !== undefined && !this.pairing.isPaired(next)) this.report.add('added', label);
    else if (old !== undefined && !this.pairing.isPaired(old)) this.report.add('removed', label);
    else
      this.report.add('changed', `the positions in ${label.replace(/(\[[^[]*\]|\.?[^.[\]]*\d)$/, '') || 'the list'}`);
  }

  /**
   * A registry that numbers its entries has counted the old version's once in the game and once more in each
   * dry run, so the number of a new entry would be given out again.
   */
  private checkCounters(taken: readonly Slot[]): void {
    const registers = this.toPerform.some(({ effect }) => effect.table);
    if (!registers && !taken.some(({ isOutside, old, next }) => isOutside && !old && isReference(next))) return;
    for (const { place, old, next, label, isOutside } of this.pairing.slots) {
      const live = this.reflection.read(place);
      if (!isOutside || typeof old !== 'number' || typeof next !== 'number' || typeof live !== 'number') continue;
      const isCounter = old > live && next > old && !('table' in place && place.table === this.lua.vm.globals);
      if (isCounter) throw new NeedsRestart(`its top level adds an entry that is numbered by '${label}'`);
    }
  }

  /** An added effect counts only if all the objects that it involves are new to the game, or can be found in it. */
  private takeEffect(effect: SideEffect): void {
    const isUsable = (arg: LuaValue): boolean => {
      const creator = this.next.dryRun.created.get(arg);
      return (
        !creator || this.added.has(creator) || (effect.perform !== undefined && this.pairing.liveOf(arg) !== undefined)
      );
    };
    if (!effect.args.every(isUsable)) {
      this.added.delete(effect);
      this.postpone(effect);
    } else if (effect.perform) {
      this.toPerform.push({ effect, args: effect.args.map((arg) => this.take(arg)) });
      this.report.add('added', describe(effect));
    } else {
      for (const arg of effect.args) this.adoptCallback(arg);
    }
  }

  private postpone(effect: SideEffect): void {
    this.report.add('pending', describe(effect));
    this.report.add('needsRestart', `a call at the top level has changed (${describe(effect)})`);
  }

  /** The engine already holds this very function, so it cannot be exchanged for its running counterpart. */
  private adoptCallback(value: LuaValue): void {
    if (!this.lua.vm.isFunction(value)) return;
    const { aliases: twins } = this.registry;
    const live = this.take(value);
    const others = twins.get(live) ?? [];
    if (live === value) return;
    this.log.do(
      () => twins.set(live, [...others, value]),
      () => twins.set(live, others),
    );
  }

  /** What the game is to hold for a value of the new version: its running counterpart, or else the value itself. */
  private take<T extends LuaValue>(value: T): T {
    return this.next.isNew(value) ? (this.pairing.liveOf(value) ?? this.adopt(value)) : value;
  }

  private adopt<T extends LuaValue>(value: T): T {
    if (this.adopted.has(value)) return value;
    const creator = this.next.dryRun.created.get(value);
    if (creator && !this.added.has(creator)) {
      throw new NeedsRestart(`it now keeps the result of ${creator.name}, which the running code dropped`);
    }
    this.adopted.add(value);
    this.unvisited.push(value);
    return value;
  }

  /** Makes the values that the game takes from the new version refer to running counterparts, where those exist. */
  private visitAdopted(): void {
    const { vm } = this.lua;
    for (const value of this.unvisited) {
      if (vm.isFunction(value)) this.visitFunction(value);
      else if (vm.isTable(value)) this.visitTable(value);
      else if (!placeholderOf(this.lua, value)) this.take(vm.getMetatable(value));
    }
  }

  private visitFunction(closure: LuaFunction): void {
    this.reflection.capturesOf(closure).forEach((capture, i) => {
      const live = this.pairing.liveOf(capture.variable);
      if (live) this.reflection.recapture(closure, i, live);
      else this.redirect(capture);
    });
  }

  private visitTable(table: LuaTable): void {
    const { vm } = this.lua;
    const keys: LuaValue[] = [];
    vm.forEach(table, (key, value) => (isReference(key) || isReference(value)) && keys.push(key));
    for (const key of keys) {
      const [taken, value] = [this.take(key), vm.rawGet(table, key)];
      if (taken !== key) vm.rawSet(table, key, undefined);
      if (taken !== key) vm.rawSet(table, taken, value);
      this.redirect({ table, key: taken });
    }
    this.redirect({ metatableOf: table });
  }

  private redirect(place: Place): void {
    const value = this.reflection.read(place);
    if (this.take(value) !== value || placeholderOf(this.lua, value)) this.write(place, value);
  }

  private write(place: Place, value: LuaValue): void {
    const [before, after] = [this.reflection.read(place), this.take(value)];
    const placeholder = placeholderOf(this.lua, after);
    if (placeholder) this.placeholderUses.push({ place, placeholder });
    this.log.do(
      () => this.reflection.write(place, after),
      () => this.reflection.write(place, before),
    );
  }

  private replace(live: LuaFunction, source: LuaFunction): void {
    const { reflection } = this;
    for (const target of [live, ...(this.registry.aliases.get(live) ?? [])]) {
      const before = reflection.copy(target);
      this.log.do(
        () => reflection.replace(target, source),
        () => reflection.replace(target, before),
      );
    }
  }

  private reportFunctions(): void {
    const { base, next, pairing, report: findings } = this;
    for (const { old, next: closure, label } of pairing.functions) {
      const [before, site] = [base.sites.get(old), next.sites.get(closure)];
      const isRenamed = before?.name !== undefined && site?.name !== undefined && before.name !== site.name;
      if (isRenamed) findings.add('changed', `${before.name}, which is now ${site.name}`);
      if (!site || isRenamed || site.text === before?.text) continue;
      findings.add(
        pairing.liveOf(closure) ? 'changed' : 'added',
        site.name ?? (label || `the function at line ${site.node.line}`),
      );
    }
    for (const [closure, { name }] of base.sites) if (name && !pairing.isPaired(closure)) findings.add('removed', name);
    for (const [closure, { name }] of next.sites) if (name && !pairing.isPaired(closure)) findings.add('added', name);
  }
}

function describe({ name, args, table }: SideEffect): ByteString {
  if (table) return name;
  return `${name}(${args.flatMap((arg) => (typeof arg === 'string' ? [`"${arg.slice(0, 40)}"`] : [])).join(', ')})`;
}
