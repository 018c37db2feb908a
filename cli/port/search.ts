/** Boots a game again and again, and after each boot adds stand-ins or changes their results, until it stands. */

import { keyOf } from '../../bindings/stand-ins/names.ts';
import { otherResults } from './analysis/results.ts';
import { firstLine, isBetter, stands } from './boot/boot.ts';
import type { BootResult } from './boot/worker.ts';
import type { Findings } from './findings.ts';
import type { StandIn } from './stand-in.ts';

const MAX_BOOTS = 40;
/** For one error. */
const MAX_TRIALS = 8;
const MAX_SUSPECTS = 3;
/** A callback that is for a server's answer, a player's choice or a later event is never made up. */
const WAITS_FOR_OTHERS =
  /login|pay|connect|socket|http|request|send|down|upload|listen|regist|handler|callback|[.:](set|add|on)[A-Z]/i;

export interface Outcome {
  /** Those that the file does not have yet. */
  readonly standIns: readonly StandIn[];
  readonly result: BootResult;
}

export type Boot = (standIns: readonly StandIn[], orphans: readonly string[]) => Promise<BootResult>;

export class Search {
  private standIns = new Map<string, StandIn>();

  /** @param isWritten Whether the file has a stand-in already, which is then left as it is. */
  constructor(
    private readonly findings: Findings,
    private readonly boot: Boot,
    private readonly isWritten: (name: string) => boolean,
    private readonly budget = { boots: MAX_BOOTS },
    private readonly calledBack = new Set<string>(),
  ) {}

  async run(first: readonly StandIn[]): Promise<Outcome> {
    const result = await this.settle(first);
    // What the game defined for itself as it ran was never native.
    const isOwn = ({ name }: StandIn): boolean =>
      result.replacedAtStart.includes(name) || (result.replacedAtEnd.includes(name) && !result.used.includes(name));
    return { standIns: [...this.standIns.values()].filter((each) => !isOwn(each)), result };
  }

  private async settle(first: readonly StandIn[]): Promise<BootResult> {
    this.add(first);
    let result = await this.bootWith(this.standIns);
    while (this.budget.boots > 0) {
      const isNew = this.add(this.findings.fromBoot(result)) || (await this.addOrphans(result));
      const next = isNew
        ? await this.bootWith(this.standIns)
        : ((await this.changeResult(result)) ?? (await this.callBack(result)));
      if (!next) break;
      result = next;
    }
    return result;
  }

  private bootWith(standIns: ReadonlyMap<string, StandIn>, orphans: readonly string[] = []): Promise<BootResult> {
    this.budget.boots--;
    return this.boot([...standIns.values()], orphans);
  }

  /** Returns whether any was new. */
  private add(found: readonly StandIn[]): boolean {
    const { size } = this.standIns;
    for (const standIn of found) {
      const key = keyOf(standIn.name);
      if (!this.standIns.has(key) && !this.isWritten(standIn.name)) this.standIns.set(key, standIn);
    }
    return this.standIns.size > size;
  }

  private async addOrphans(result: BootResult): Promise<boolean> {
    const orphans = this.findings.orphansIn(result);
    if (orphans.length === 0) return false;
    return this.add(this.findings.fromBoot({ ...(await this.bootWith(this.standIns, orphans)), errors: [] }));
  }

  /** A game may wait, with no error, for native work such as unpacking. Tries telling it that the work is done. */
  private async callBack(result: BootResult): Promise<BootResult | undefined> {
    if (result.errors.length > 0) return undefined;
    for (const standIn of result.givenCallbacks.flatMap((name) => this.standIns.get(keyOf(name)) ?? [])) {
      if (standIn.kind !== 'func' || WAITS_FOR_OTHERS.test(standIn.name) || this.calledBack.has(standIn.name)) continue;
      this.calledBack.add(standIn.name);
      const changed = new Map(this.standIns).set(keyOf(standIn.name), { ...standIn, argument: 'standIn.callBack(1)' });
      const search = new Search(this.findings, this.boot, this.isWritten, this.budget, this.calledBack);
      const next = await search.settle([...changed.values()]);
      if (!isBetter(next, result)) continue;
      this.standIns = search.standIns;
      return next;
    }
    return undefined;
  }

  /** Tries other results for the stand-ins that were used last before the error, and keeps the first that helps. */
  private async changeResult(result: BootResult): Promise<BootResult | undefined> {
    if (stands(result)) return undefined;
    const [error = ''] = result.errors;
    const isNear = ({ places }: StandIn): boolean => places.some((place) => error.includes(place.replace(/\d+$/, '')));
    const suspects = result.usedBefore
      .toReversed()
      .flatMap((name) => this.standIns.get(keyOf(name)) ?? [])
      .filter(
        ({ kind, argument }) =>
          ['func', 'bridge'].includes(kind) && !/^standIn\.(shared|instance)/.test(argument ?? ''),
      )
      .sort((a, b) => Number(isNear(b)) - Number(isNear(a)))
      .slice(0, MAX_SUSPECTS);
    const trials = suspects
      .flatMap((standIn) =>
        otherResults(standIn.argument, firstLine(error)).map((argument, i) => ({ standIn, argument, i })),
      )
      .sort((a, b) => a.i - b.i);
    for (const { standIn, argument } of trials.slice(0, MAX_TRIALS)) {
      if (this.budget.boots <= 0) break;
      const changed = new Map(this.standIns).set(keyOf(standIn.name), { ...standIn, argument });
      const next = await this.bootWith(changed);
      if (!isBetter(next, result)) continue;
      this.standIns = changed;
      return next;
    }
    return undefined;
  }
}
