import { decodeText } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';

/** Each item reads `module: name`. */
export interface ReloadReport {
  /** The names of the modules that were swapped. */
  readonly modules: readonly string[];
  readonly changed: readonly string[];
  readonly added: readonly string[];
  readonly removed: readonly string[];
  /** State that stays as the game has made it. */
  readonly kept: readonly string[];
  /** Calls of a top level that were edited or deleted, and so wait for the next start. */
  readonly pending: readonly string[];
  /** Functions that the game holds, and that still run a body which is no longer in the source. */
  readonly stale: readonly string[];
  /** Why the game is not yet what a restart would make it. When it is empty, the whole edit is in effect. */
  readonly needsRestart: readonly string[];
}

export type ReloadResult =
  | { readonly ok: true; readonly report: ReloadReport }
  /** Nothing has changed. `restart` tells a change that only a restart can make from a fault in the code. */
  | { readonly ok: false; readonly message: string; readonly restart: boolean };

/** In each reason for a restart that is about a stale closure. Every reload of its module looks at those again. */
export const STILL_STALE = 'still runs its old body';

export class NeedsRestart extends Error {}

export type ReportList = Exclude<keyof ReloadReport, 'modules'>;

/** The part of a report that concerns one module. */
export class ModuleReport {
  private readonly lists = new Map<ReportList, Set<ByteString>>();

  /** @param reword Changes each item as it is added. */
  constructor(
    readonly module: ByteString,
    private readonly reword = (item: ByteString): ByteString => item,
  ) {}

  add(kind: ReportList, name: ByteString): void {
    this.lists.set(kind, (this.lists.get(kind) ?? new Set<ByteString>()).add(this.reword(name)));
  }

  list(kind: ReportList): string[] {
    return [...(this.lists.get(kind) ?? [])].map((name) => decodeText(`${this.module}: ${name}`));
  }

  get hasChanges(): boolean {
    return [...this.lists.keys()].some((kind) => kind !== 'kept');
  }
}

export function reportOf(findings: readonly ModuleReport[]): ReloadReport {
  const list = (kind: ReportList): string[] => findings.flatMap((each) => each.list(kind));
  return {
    modules: findings.map(({ module }) => decodeText(module)),
    changed: list('changed'),
    added: list('added'),
    removed: list('removed'),
    kept: list('kept'),
    pending: list('pending'),
    stale: list('stale'),
    needsRestart: list('needsRestart'),
  };
}
