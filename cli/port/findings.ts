/** The stand-ins that a game needs: first by its scripts and its C++, and then by what its boots show. */

import { keyOf, splitName } from '../../bindings/stand-ins/names.ts';
import { bridgeStandIn, BRIDGE_NAME, findBridgeCalls } from './analysis/bridge-calls.ts';
import { looksNative } from './analysis/evidence.ts';
import type { Knowledge } from './analysis/knowledge.ts';
import { openedLibraries } from './analysis/opened-libraries.ts';
import { MODULE_NAME } from './analysis/references.ts';
import { resultFor } from './analysis/results.ts';
import { StandInMaker } from './analysis/stand-ins.ts';
import { placeOf, type Use, Uses } from './analysis/uses.ts';
import type { BootResult } from './boot/worker.ts';
import type { StandIn } from './stand-in.ts';

const NIL_VALUE =
  /attempt to (call|index|concatenate|perform arithmetic on|get length of) (\w+) '(\w+)' \(a nil value\)/;
const PLACE = /[^\s:'"<]+\.lua:\d+/;

const pathOf = (place: string): string => place.replace(/:\d+$/, '');

export class Findings {
  private readonly uses: Uses;

  constructor(private readonly knowledge: Knowledge) {
    this.uses = new Uses(knowledge, knowledge.scripts);
  }

  /** What the scripts and the C++ show. */
  fromSources(): StandIn[] {
    const { knowledge, uses } = this;
    const ofGaps = [...uses.gaps].flatMap(([gap, all]) => {
      const own = this.ownOf(all);
      return looksNative(knowledge, gap, own) ? this.ofGap(uses, gap) : [];
    });
    const own = knowledge.scripts.filter((script) => !knowledge.isFramework(script));
    return [...openedLibraries(knowledge), ...ofGaps, ...this.addedMethods(), ...findBridgeCalls(own)];
  }

  /** What a boot's errors and its unanswered calls show. */
  fromBoot(result: BootResult): StandIn[] {
    const ofBridges = [...result.bridgeCalls].filter(([name]) => BRIDGE_NAME.test(name));
    return [
      ...result.errors.flatMap((error) => this.fromError(error, result)),
      ...[...result.orphanCalls].map(([name, place]) => this.standInFor(name, 'call', place)),
      ...ofBridges.map(([name, place]) => bridgeStandIn(name, this.placesNaming(name) ?? [place])),
    ];
  }

  /** The methods that failed for want of a definition, on objects whose class the error does not tell. */
  orphansIn({ errors }: BootResult): string[] {
    const methods = errors.flatMap((error) => /^.*attempt to call method '(\w+)' \(a nil/.exec(error)?.[1] ?? []);
    return methods.filter((method) => !this.knowledge.isAddedToClass(method));
  }

  private ownOf(uses: readonly Use[], alsoIn?: string): Use[] {
    return uses.filter(({ script }) => !this.knowledge.isFramework(script) || script.path === alsoIn);
  }

  /** The methods that the C++ adds to one of the engine's classes, and that scripts call. */
  private addedMethods(): StandIn[] {
    const { api, surface } = this.knowledge;
    const classes = [...api.tables].flatMap(([name, { className = `cc.${name}`, members }]) =>
      surface.isKindOf(className, className) ? [{ className, members }] : [],
    );
    return [...this.uses.methods].flatMap(([method, all]) => {
      const [owners, uses] = [classes.filter(({ members }) => members.has(method)), this.ownOf(all)];
      if (owners.length !== 1 || !this.knowledge.isOrphan(method)) return [];
      const named = uses.map((use) => ({ ...use, name: `${owners[0].className}:${method}` }));
      return new StandInMaker(this.knowledge, this.uses, named).make();
    });
  }

  /** A bridge is often called through a function of the game's, so the place that matters is where the method is named. */
  private placesNaming(name: string): string[] | undefined {
    const { key } = splitName(name);
    const places = this.knowledge.scripts.flatMap((script) =>
      [`"${key}"`, `'${key}'`].flatMap((text) =>
        script.mentions(text) ? `${script.path}:${script.lineWith(text, 1)}` : [],
      ),
    );
    return places.length > 0 ? places : undefined;
  }

  private fromError(error: string, { misses }: BootResult): StandIn[] {
    const { knowledge } = this;
    const [message] = error.split('\n');
    const place = PLACE.exec(message)?.[0] ?? PLACE.exec(error)?.[0] ?? '';
    const module = /module '([^']+)' not found/.exec(message)?.[1];
    if (module !== undefined) {
      const name = `require('${module}')`;
      const own: StandIn[] = [{ kind: 'module', name, places: [place] }];
      return MODULE_NAME.test(module) && !knowledge.files.hasModule(module)
        ? [...this.ofGap(this.uses, name, place), ...own]
        : [];
    }

    const [, action, scope, key] = NIL_VALUE.exec(message) ?? [];
    if (scope === 'global' && !this.uses.gaps.has(key)) {
      knowledge.provenMissing.add(key);
      return this.ofGap(
        new Uses(
          knowledge,
          knowledge.scripts.filter((script) => script.mentions(key)),
        ),
        key,
        place,
      );
    }
    // An error may also come from a guard against undefined globals, from a local that copied one, or from an argument.
    const isHere = (use: Use): boolean =>
      placeOf(use) === place || (use.script.path === pathOf(place) && keyOf(use.name).split('.').includes(key));
    const gaps = [...this.uses.gaps].filter(([, uses]) => uses.some(isHere)).map(([gap]) => gap);
    const named = gaps.filter((gap) => gap.split('.').includes(key));
    const found = (named.length > 0 ? named : gaps).flatMap((gap) => this.ofGap(this.uses, gap, place));
    const owner = scope === 'field' || scope === 'method' ? misses.get(key) : undefined;
    return owner
      ? [...found, this.standInFor(`${owner}${scope === 'method' ? ':' : '.'}${key}`, action, place)]
      : found;
  }

  /** @param place Where it failed, which may be in the framework. */
  private ofGap(uses: Uses, gap: string, place = ''): StandIn[] {
    const own = this.ownOf(uses.gaps.get(gap) ?? [], pathOf(place));
    const library = this.knowledge.libraries.get(gap);
    const isCalled = !gap.includes('.') && own.some(({ kind, name }) => kind === 'call' && name === gap);
    if (library && !isCalled) return [{ kind: 'library', name: `require('${library}')`, places: own.map(placeOf) }];
    return new StandInMaker(this.knowledge, uses, own).make();
  }

  /** @param action What a script tried to do with it. */
  private standInFor(name: string, action: string, place: string): StandIn {
    const { key } = splitName(name);
    const member = this.knowledge.memberOf(name);
    const common = { name, places: [place], source: member?.source, isEngine: member?.isEngine };
    if (action === 'call') {
      const isQuery = /^(get|is|has|can)/.test(key);
      if (key.startsWith('create')) return { ...common, kind: 'func', argument: '{}' };
      return { ...common, kind: 'func', argument: resultFor(key, new Set(isQuery ? ['any'] : []), member?.result) };
    }
    return {
      ...common,
      kind: 'value',
      argument: action === 'concatenate' ? '""' : action.includes('arithmetic') ? '0' : '{}',
    };
  }
}
