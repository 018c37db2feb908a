import type { UpdateStore } from './store.ts';

const STATE_FORMAT = 1;
/** How often a write gives way to other tabs before it gives up. */
const MAX_CONFLICTS = 50;

/** A release in the store. */
export interface InstalledRelease {
  readonly sequence: number;
  /** The hash of its signed manifest, which is a blob like its files. */
  readonly manifest: string;
  /** The fingerprint of the bundled build that it was installed over. */
  readonly over: string;
  /** How far it has run with no error: not at all, through `main.lua`, or through its first frames too. */
  readonly stage: 'new' | 'booted' | 'proven';
}

export interface BootFailure {
  readonly sequence: number;
  /** The error, with its traceback. */
  readonly message: string;
}

export interface InstallRecord {
  readonly format: typeof STATE_FORMAT;
  /** Rises with each write, so that a tab can tell that another has written. */
  readonly revision: number;
  /** The public key, in hex. Sequence numbers mean nothing under another. */
  readonly key: string;
  /** From 0 up to 100. This install takes the releases whose roll-out is above it. */
  readonly bucket: number;
  /** The highest sequence ever activated, and the highest that was rolled back. */
  readonly highest: number;
  readonly banned: number;
  /** Newest first. */
  readonly releases: readonly InstalledRelease[];
  /** The manifest of a download that is not yet active, whose blobs must not be collected. */
  readonly pending?: string;
  readonly failure?: BootFailure;
}

export interface StateChange {
  readonly state: InstallRecord;
  readonly garbage?: readonly string[];
}

function parseState(text: string | undefined): InstallRecord | undefined {
  try {
    const state = JSON.parse(text ?? '') as InstallRecord;
    const numbers = [state.revision, state.bucket, state.highest, state.banned];
    const sound = numbers.every(Number.isFinite) && state.releases.every((each) => typeof each.manifest === 'string');
    return state.format === STATE_FORMAT && sound ? state : undefined;
  } catch {
    return undefined;
  }
}

/** The state of one install. A damaged one starts afresh, since all that it names can be downloaded again. */
export class InstallState {
  readonly initial: InstallRecord;

  constructor(
    private readonly store: UpdateStore,
    key: string,
  ) {
    const bucket = 100 * Math.random();
    this.initial = { format: STATE_FORMAT, revision: 0, key, bucket, highest: 0, banned: 0, releases: [] };
  }

  async read(): Promise<InstallRecord> {
    return this.parse(await this.store.readState());
  }

  /** Writes what `edit` makes of the state. `edit` runs again if another tab writes first. */
  async change(edit: (state: InstallRecord) => StateChange | Promise<StateChange>): Promise<void> {
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const before = await this.store.readState();
      const { state, garbage = [] } = await edit(this.parse(before));
      if (await this.store.commit(before, JSON.stringify({ ...state, revision: state.revision + 1 }), garbage)) return;
    }
    throw new Error('other copies of the game keep changing it');
  }

  private parse(text: string | undefined): InstallRecord {
    const state = parseState(text);
    return state?.key === this.initial.key ? state : this.initial;
  }
}
