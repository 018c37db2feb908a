import type { UpdateStore } from './store.ts';

const STATE_FORMAT = 1;
/** How many times a write is retried when another tab has written first. */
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

/** The field names are part of the stored format. */
export interface InstallRecord {
  readonly format: typeof STATE_FORMAT;
  /** Increases with each write, so that a tab notices when another has written. */
  readonly revision: number;
  /** The public key, in hex. The state is discarded when the key changes, because its sequence numbers no longer apply. */
  readonly key: string;
  /** A random number from 0 up to 100. This install takes a release whose roll-out percentage is higher. */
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
    const isValid = numbers.every(Number.isFinite) && state.releases.every((each) => typeof each.manifest === 'string');
    return state.format === STATE_FORMAT && isValid ? state : undefined;
  } catch {
    return undefined;
  }
}

/** Reads and writes the record of one install. A damaged record is reset, since every release can be downloaded again. */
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

  /** Stores the result of `edit`. `edit` runs again if another tab writes first. */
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
