import type { LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import type { SideEffect } from './dry-run.ts';
import type { ModuleVersion } from './version.ts';

/** How far into a table, or into how an object was made, a comparison looks. */
const MAX_DEPTH = 3;

export interface SideEffectChanges {
  /** Pairs of old and new. They happened when the module first ran, and do not happen again. */
  readonly same: readonly (readonly [SideEffect, SideEffect])[];
  readonly added: readonly SideEffect[];
  /** Edited or deleted, or too similar to an edited one to tell them apart. */
  readonly pending: readonly SideEffect[];
}

/** Side effects of one group may be versions of each other. */
const groupOf = ({ name, table }: SideEffect): unknown => table ?? name;

/** Matches side effects by a signature that is equal for the same statement in two versions. */
class Matcher {
  readonly same: [SideEffect, SideEffect][] = [];
  readonly olds: Set<SideEffect>;
  readonly news: Set<SideEffect>;
  private readonly ids = new Map<unknown, number>();
  /** The old effect of the pair that each matched effect is in. */
  private readonly pairs = new Map<SideEffect, SideEffect>();
  /** For each effect that makes an object, the effects that involve the object. */
  private readonly uses = new Map<SideEffect, SideEffect[]>();
  /** Whether anonymous functions are told apart by their text. */
  private exact = true;

  constructor(
    private readonly vm: Vm,
    private readonly base: ModuleVersion,
    private readonly next: ModuleVersion,
  ) {
    [this.olds, this.news] = [new Set(base.effects), new Set(next.effects)];
    for (const { effects, dryRun } of [base, next]) {
      for (const creator of dryRun.created.values()) this.uses.set(creator, []);
      for (const effect of effects) {
        for (const creator of effect.args.flatMap((arg) => dryRun.created.get(arg) ?? [])) {
          this.uses.get(creator)?.push(effect);
        }
      }
    }
  }

  /** Objects go first, since two that are made alike differ only in what is then done with them. */
  run(): void {
    const withUses = (effect: SideEffect, version: ModuleVersion): string | undefined => {
      const uses = this.uses.get(effect);
      return uses && [effect, ...uses].map((each) => this.signature(each, version)).join();
    };
    const creation = (effect: SideEffect, version: ModuleVersion): string | undefined =>
      this.uses.has(effect) ? this.signature(effect, version) : undefined;
    const byPairs = (effect: SideEffect, version: ModuleVersion): string => this.signature(effect, version, true);
    for (const textOf of [withUses, creation, byPairs]) {
      for (this.exact of [true, false]) this.match(textOf);
    }
  }

  private match(textOf: (effect: SideEffect, version: ModuleVersion) => string | undefined): void {
    const waiting = new Map<string | undefined, SideEffect[]>();
    for (const old of [...this.olds].reverse()) {
      const text = textOf(old, this.base);
      if (text !== undefined && !waiting.get(text)?.push(old)) waiting.set(text, [old]);
    }
    for (const effect of this.news) {
      const old = waiting.get(textOf(effect, this.next))?.pop();
      if (!old) continue;
      this.same.push([old, effect]);
      this.pairs.set(old, old).set(effect, old);
      this.olds.delete(old);
      this.news.delete(effect);
    }
  }

  /** @param byPair Whether objects are known by their pairs, rather than by how they were made. */
  private signature(effect: SideEffect, version: ModuleVersion, byPair = false, depth = MAX_DEPTH): string {
    return `${this.identify(groupOf(effect))}(${effect.args.map((arg) => this.describe(arg, version, byPair, depth)).join()})`;
  }

  private identify(thing: unknown): string {
    if (!this.ids.has(thing)) this.ids.set(thing, this.ids.size);
    return `#${this.ids.get(thing)}`;
  }

  private describe(value: LuaValue, version: ModuleVersion, byPair: boolean, depth: number): string {
    const { vm } = this;
    if (!version.isNew(value)) return this.identify(value);
    const site = version.sites.get(value);
    if (site) return site.name ?? (this.exact ? this.identify(site.text) : 'function');
    const creator = version.dryRun.created.get(value);
    if (creator && byPair) return this.identify(this.pairs.get(creator) ?? creator);
    if (creator && depth > 0) return this.signature(creator, version, byPair, depth - 1);
    if (!vm.isTable(value) || depth === 0 || this.isObject(value, version)) return vm.typeOf(value);
    const fields: string[] = [];
    const describe = (each: LuaValue): string => this.describe(each, version, byPair, depth - 1);
    vm.forEach(value, (key, each) => fields.push(`${describe(key)}=${describe(each)}`));
    return `{${fields.sort().join()}}`;
  }

  /** The fields of a table with methods are its private state, and so are left out of a signature. */
  private isObject(table: LuaTable, version: ModuleVersion): boolean {
    let found = this.vm.getMetatable(table) !== undefined;
    this.vm.forEach(table, (key, value) => {
      found ||= typeof key === 'string' && version.sites.get(value)?.name?.endsWith(`.${key}`) === true;
    });
    return found;
  }
}

export function compareSideEffects(vm: Vm, base: ModuleVersion, next: ModuleVersion): SideEffectChanges {
  const matcher = new Matcher(vm, base, next);
  matcher.run();
  const [olds, news] = [[...matcher.olds], [...matcher.news]];
  const [before, after] = [olds, news].map((effects) => new Set(effects.map(groupOf)));
  return {
    same: matcher.same,
    added: news.filter((effect) => !before.has(groupOf(effect))),
    pending: [
      ...news.filter((effect) => before.has(groupOf(effect))),
      ...olds.filter((effect) => !after.has(groupOf(effect))),
    ],
  };
}
