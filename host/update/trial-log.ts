import type { InstalledRelease, InstallRecord, InstallState } from './install-state.ts';
import { UpdateRefusal } from './refusal.ts';

/** The signature under which a release that hung is rolled back. No Lua error has it, since it has a line feed. */
export const HANG = 'hang\n';
/** Of each list of errors that is stored. */
export const MAX_SIGNATURES = 50;
const MAX_REJECTED = 8;

export const isRejected = (sequence: number, { banned, rejected = [] }: InstallRecord): boolean =>
  sequence === banned || rejected.some(({ release }) => release.sequence === sequence);

export const rejectedRefusal = (sequence: number): UpdateRefusal =>
  new UpdateRefusal('rolled-back', `release ${sequence} failed its trial, and is not tried again`);

/** The releases whose files must stay. A rollback may be taken back for as long as no newer release is installed. */
export function keptReleases({ releases, rejected = [] }: InstallRecord): InstalledRelease[] {
  const newest = releases.at(0)?.sequence ?? 0;
  return [...releases, ...rejected.map(({ release }) => release).filter(({ sequence }) => sequence > newest)];
}

const withLatest = (signatures: readonly string[] = [], more: Iterable<string>): string[] =>
  [...new Set([...more, ...signatures])].slice(0, MAX_SIGNATURES);

/** Stores what the trials of an install's releases have shown. Each method is one atomic write. */
export class TrialLog {
  constructor(private readonly state: InstallState) {}

  /** Its entry script has run. It is now kept when a newer release comes, to go back to. */
  booted(sequence: number): Promise<void> {
    return this.change((state) => edited(state, sequence, (release) => ({ ...release, stage: 'booted' })));
  }

  /** It has raised a new error, which counts against it if it comes again in a later start. */
  addStrike(sequence: number, signature: string): Promise<void> {
    return this.change((state) =>
      edited(state, sequence, (release) => ({ ...release, strikes: withLatest(release.strikes, [signature]) })),
    );
  }

  /** @param errors Those that it has raised, which are from now on the ones that count against no later release. */
  prove(sequence: number, errors: Iterable<string>): Promise<void> {
    return this.change((state) => ({
      ...edited(state, sequence, (release) => ({ ...release, stage: 'proven', strikes: undefined })),
      known: withLatest([], errors),
    }));
  }

  addKnown(signature: string): Promise<void> {
    return this.change((state) => ({ ...state, known: withLatest(state.known, [signature]) }));
  }

  rollBack(sequence: number, message: string, signature: string): Promise<void> {
    return this.change((state) => {
      const release = state.releases.find((each) => each.sequence === sequence);
      const { rejected = [], banned } = state;
      return {
        ...state,
        releases: state.releases.filter((each) => each !== release),
        rejected: release ? [{ release, signature }, ...rejected].slice(0, MAX_REJECTED) : rejected,
        banned: release?.channel === undefined ? Math.max(banned, sequence) : banned,
        failure: { sequence, message },
      };
    });
  }

  /** Takes back the rollbacks of the releases that failed with this error, among those that `applies` to. */
  reinstate(signature: string, applies: (sequence: number) => boolean): Promise<void> {
    return this.change((state) => {
      const { rejected = [], banned, failure } = state;
      const cleared = rejected.filter((each) => each.signature === signature && applies(each.release.sequence));
      const isCleared = (sequence?: number): boolean => cleared.some(({ release }) => release.sequence === sequence);
      return {
        ...state,
        releases: [...cleared.map(({ release }) => release), ...state.releases].sort((a, b) => b.sequence - a.sequence),
        rejected: rejected.filter((each) => !cleared.includes(each)),
        banned: isCleared(banned) ? 0 : banned,
        failure: isCleared(failure?.sequence) ? undefined : failure,
        known: signature === HANG ? state.known : withLatest(state.known, [signature]),
      };
    });
  }

  private change(edit: (state: InstallRecord) => InstallRecord): Promise<void> {
    return this.state.change((state) => ({ state: edit(state) }));
  }
}

/** Another tab may have proven the release meanwhile, and that stands. */
function edited(
  state: InstallRecord,
  sequence: number,
  edit: (release: InstalledRelease) => InstalledRelease,
): InstallRecord {
  const isOpen = (release: InstalledRelease): boolean => release.sequence === sequence && release.stage !== 'proven';
  return { ...state, releases: state.releases.map((release) => (isOpen(release) ? edit(release) : release)) };
}
