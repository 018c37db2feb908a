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
  /** How far it has come: nowhere, through its entry script, or through its whole trial. */
  readonly stage: 'new' | 'booted' | 'proven';
  readonly channel?: string;
  /** The signatures of the new errors that it has raised on trial. */
  readonly strikes?: readonly string[];
}

export interface RejectedRelease {
  readonly release: InstalledRelease;
  /** That of the error for which it was rolled back. */
  readonly signature: string;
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
  /** Outside channels, the highest sequence ever activated, and the highest that was rolled back. */
  readonly highest: number;
  readonly banned: number;
  /** Newest first. */
  readonly releases: readonly InstalledRelease[];
  /** The manifest of a download that is not yet active, whose blobs must not be collected. */
  readonly pending?: string;
  readonly failure?: BootFailure;
  /** The latest rollbacks, the last one first. */
  readonly rejected?: readonly RejectedRelease[];
  /** The signatures of the errors that the last proven version raises, which count against no later release. */
  readonly known?: readonly string[];
  /** Whether a roll-out left this install out at the last check. */
  readonly held?: boolean;
  /** The one that the player has chosen. */
  readonly channel?: string;
}

export interface StateChange {
  readonly state: InstallRecord;
  readonly garbage?: readonly string[];
}

function parseState(text: string | undefined): InstallRecord | undefined {
  try {
    const state = JSON.parse(text ?? '') as InstallRecord;
    const numbers = [state.revision, state.bucket, state.highest, state.banned];
    const releases = [...state.releases, ...(state.rejected ?? []).map(({ release }) => release)];
    const isValid =
      numbers.every(Number.isFinite) &&
      releases.every((each) => typeof each.manifest === 'string') &&
      [state.known, ...releases.map(({ strikes }) => strikes)].every((list = []) => Array.isArray(list));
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
