/** Turns the uses of a missing name into stand-ins. */

import { isResult, keyOf, moduleOf, splitName } from '../../../bindings/stand-ins/names.ts';
import type { StandIn } from '../stand-in.ts';
import type { Hint } from './hints.ts';
import type { Knowledge } from './knowledge.ts';
import { SINGLETON } from './references.ts';
import { resultFor } from './results.ts';
import { addTo, placeOf, type Use, type Uses } from './uses.ts';

const ownerOf = (name: string): string => (isResult(name) || moduleOf(name) ? '' : splitName(name).owner);
const hintsOf = (uses: readonly Use[] = []): Set<Hint> => new Set(uses.flatMap(({ hint }) => hint ?? []));

export class StandInMaker {
  private readonly byKey = new Map<string, Use[]>();
  private readonly owners = new Set<string>();
  private readonly results = new Map<string, string | undefined>();

  /** @param uses Those of one gap. */
  constructor(
    private readonly knowledge: Knowledge,
    private readonly index: Uses,
    uses: readonly Use[],
  ) {
    for (const use of uses) {
      addTo(this.byKey, keyOf(use.name), use);
      if (use.kind === 'index' || use.kind === 'value') this.owners.add(keyOf(use.name));
    }
    const classes = uses.flatMap(({ kind, name }) => (kind === 'value' ? keyOf(name) : []));
    for (const table of new Set(classes)) this.addMethodsOf(table);
  }

  make(): StandIn[] {
    const ordered = [...this.byKey.values()].sort(([a], [b]) => a.name.length - b.name.length);
    return ordered.flatMap((uses) => this.standInFor(uses) ?? []);
  }

  /** The engine's node or action class that a missing class extends, if it does. */
  baseOf(name: string): string | undefined {
    const { surface, api } = this.knowledge;
    const bases = this.knowledge.tableOf(name) ? api.lineage(name).map(({ base }) => base ?? '') : [];
    const hints = hintsOf(this.byKey.get(keyOf(name)));
    const guess = hints.has('node') ? 'cc.Node' : hints.has('action') ? 'cc.ActionInterval' : undefined;
    const base = bases.find((each) => surface.isKindOf(each, 'cc.Ref')) ?? guess ?? '';
    if (surface.isKindOf(base, 'cc.Action')) return 'cc.ActionInterval';
    return surface.isKindOf(base, 'cc.Node') && !name.includes('(') ? base : undefined;
  }

  /** Takes in the calls, on objects of an unknown class, of the methods that the C++ gives this one. */
  private addMethodsOf(table: string): void {
    const lineage = this.knowledge.tableOf(table) ? this.knowledge.api.lineage(table) : [];
    const scripts = new Set(this.byKey.get(table)?.map(({ script }) => script));
    const members = lineage
      .filter((each, i) => i === 0 || !each.isEngine)
      .flatMap(({ members: own }) => [...own.keys()]);
    for (const method of members) {
      for (const use of this.index.methods.get(method) ?? []) {
        if (!this.knowledge.isOrphan(method) && !scripts.has(use.script)) continue;
        addTo(this.byKey, `${table}.${method}`, { ...use, name: `${table}:${method}` });
      }
    }
  }

  private standInFor(uses: readonly Use[]): StandIn | undefined {
    const { knowledge } = this;
    const call = uses.find(({ kind }) => kind === 'call');
    const { name } = call ?? uses[0];
    if (isResult(name) || !this.isReachable(name)) return undefined;
    const origin = knowledge.originOf(name);
    const isUnsupported = knowledge.surface.unsupportedMessage(keyOf(ownerOf(name) || name).split('.')) !== undefined;
    const common = {
      name,
      places: uses.map(placeOf),
      source: origin?.source,
      isEngine: origin?.isEngine ?? isUnsupported,
      isUnconfirmed: !origin && knowledge.api.hasOwnCode,
    };
    if (moduleOf(name)) {
      // A build may generate a module that is only a string, such as a version.
      const isText = !this.owners.has(name) && hintsOf(uses).has('string');
      return { ...common, kind: 'module', argument: isText ? resultFor(name, hintsOf(uses), 'string') : undefined };
    }
    if (this.owners.has(keyOf(name)) || knowledge.tableOf(name)) {
      const base = this.baseOf(name);
      return base === undefined ? undefined : { ...common, kind: 'class', argument: `"${base}"` };
    }

    const member = knowledge.memberOf(name);
    if (call || member?.kind === 'function') {
      const argument = this.functionResult(name);
      this.results.set(keyOf(name), argument);
      return { ...common, kind: 'func', argument };
    }
    if (member?.literal !== undefined) return { ...common, kind: 'constant', argument: String(member.literal) };
    const hints = hintsOf(uses);
    const isTyped = hints.has('string') || hints.has('number');
    if (uses.some(({ kind }) => kind === 'test') || (name.includes('()') && !isTyped)) return undefined;
    // Constants are compared and used as keys, so each has a number of its own.
    const argument = hints.has('string')
      ? '""'
      : name.includes('()')
        ? '0'
        : String([...this.byKey.keys()].indexOf(keyOf(name)));
    return { ...common, kind: 'value', argument };
  }

  /** Whether its table will exist, and lack it. A member of a result needs a function that gives a table. */
  private isReachable(name: string): boolean {
    const [owner, end] = [ownerOf(name), name.lastIndexOf('()')];
    if (end >= 0) return this.results.get(keyOf(name.slice(0, end))) === '{}' && end + 2 === owner.length;
    const base = owner && this.baseOf(owner);
    const { key } = owner ? splitName(name) : { key: '' };
    if (!base || this.index.references.classMadeBy(name) === owner) return true;
    return (
      this.knowledge.surface.valueAt([...base.split('.'), key]) === undefined && !this.knowledge.isAddedToClass(key)
    );
  }

  private functionResult(name: string): string | undefined {
    const { knowledge } = this;
    const { key } = splitName(name);
    const native = knowledge.memberOf(name)?.result;
    const made = this.index.references.classMadeBy(name);
    const isData =
      made !== undefined && knowledge.surface.isTable(made.split('.')) && !knowledge.surface.isKindOf(made, 'cc.Node');
    if (made && (!isData || knowledge.surface.unsupportedMessage(made.split('.')))) {
      return `standIn.${SINGLETON.test(key) ? 'shared' : 'instance'}("${made}")`;
    }
    if (this.index.references.isChained(name)) return 'standIn.receiver';
    return resultFor(key, hintsOf(this.byKey.get(`${keyOf(name)}()`)), native);
  }
}
