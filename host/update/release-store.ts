import { bytesToHex } from '@noble/hashes/utils.js';
import { type ListedFile, listedFiles } from '../project/manifest.ts';
import type { BundledBuild } from './bundled-build.ts';
import { type InstalledRelease, InstallState, type InstallRecord } from './install-state.ts';
import { UpdateRefusal } from './refusal.ts';
import { fingerprint, readRelease, type Release } from './release.ts';
import { digest } from '../project/hash.ts';
import type { UpdateStore } from './store.ts';
import { isRejected, keptReleases, rejectedRefusal } from './trial-log.ts';

/** A release with a verified signature, with its manifest as it was published. */
export interface SignedRelease {
  readonly release: Release;
  readonly bytes: Uint8Array;
  readonly hash: string;
  /** The newer release that names it, where this install takes it in that one's place. */
  readonly namedBy?: number;
}

/**
 * The paths that are downloaded before a release is installed. One with no `start` needs all.
 * @param inUse The paths that a running game has read.
 */
export function awaitedPaths({ files, start }: Release, inUse: ReadonlySet<string> = new Set()): readonly string[] {
  return start ? [...start, ...[...inUse].filter((path) => Object.hasOwn(files, path))] : Object.keys(files);
}

/** Throws for a site whose newest release is older than one that this install has had. */
export function checkOrder(sequence: number, { highest }: InstallRecord): void {
  if (sequence < highest) {
    throw new UpdateRefusal('older', `release ${sequence} is older than release ${highest}, which this game has had`);
  }
}

/** The releases that one install has stored. Each change is one atomic write, which other tabs may race. */
export class ReleaseStore {
  readonly state: InstallState;
  private readonly manifests = new Map<string, Release>();

  constructor(
    readonly store: UpdateStore,
    private readonly bundle: BundledBuild,
    private readonly publicKey: Uint8Array,
  ) {
    this.state = new InstallState(store, bytesToHex(publicKey));
  }

  /** A blob, if it is stored and matches its hash. A damaged one is removed, so that it is downloaded again. */
  async readBlob(hash: string): Promise<Uint8Array | undefined> {
    const bytes = await this.store.readBlob(hash);
    if (!bytes || (await digest(bytes)) === hash) return bytes;
    await this.state.change((state) => ({ state, garbage: [hash] }));
    return undefined;
  }

  /** The release of a manifest that has been read already. */
  verified(hash: string): Release | undefined {
    return this.manifests.get(hash);
  }

  async releaseAt(hash: string): Promise<Release | undefined> {
    const bytes = this.manifests.has(hash) ? undefined : await this.readBlob(hash);
    if (bytes) this.manifests.set(hash, readRelease(bytes, this.publicKey));
    return this.manifests.get(hash);
  }

  /** Those of the `awaitedPaths` that neither the store nor the bundled build has, one for each distinct content. */
  async missingFiles(release: Release, inUse?: ReadonlySet<string>): Promise<ListedFile[]> {
    const present = await this.store.hashes();
    const missing: ListedFile[] = [];
    for (const { path, entry } of listedFiles(release, awaitedPaths(release, inUse))) {
      if (!present.has(entry.sha256) && !this.bundle.paths.has(entry.sha256)) missing.push({ path, entry });
      present.add(entry.sha256);
    }
    return missing;
  }

  /** Marks a release as being downloaded, and deletes the blobs of an abandoned download. */
  async markPending({ release, bytes, hash }: SignedRelease): Promise<void> {
    this.manifests.set(hash, release);
    await this.changeAndCollect((state) => ({ ...state, pending: hash }));
    await this.store.writeBlob(hash, bytes);
  }

  /** Selects a release for the next boot. The latest ones that booted without an error are kept, to roll back to. */
  async activate({ release, hash, namedBy }: SignedRelease): Promise<void> {
    const { sequence, channel } = release;
    await this.changeAndCollect(async (state) => {
      checkOrder(namedBy ?? sequence, state);
      if (isRejected(sequence, state)) throw rejectedRefusal(sequence);
      if ((await this.missingFiles(release)).length > 0 || !(await this.readBlob(hash))) {
        throw new UpdateRefusal('storage', `the files of release ${release.sequence} are not all stored; download it`);
      }
      const over = this.bundle.fingerprint;
      const others = state.releases.filter((other) => other.sequence < sequence);
      // A trial could only go back to the very same files.
      const isSettled = others.length === 0 && !release.previous?.length && fingerprint(release) === over;
      const added: InstalledRelease = { sequence, manifest: hash, over, stage: isSettled ? 'proven' : 'new', channel };
      const kept = [others.find(({ stage }) => stage !== 'new'), others.find(({ stage }) => stage === 'proven')];
      const releases = [
        state.releases.find(({ manifest }) => manifest === hash) ?? added,
        ...others.filter((other) => kept.includes(other)),
      ];
      const pending = state.pending === hash ? undefined : state.pending;
      const highest = channel === undefined ? Math.max(state.highest, sequence) : state.highest;
      return { ...state, highest, releases, pending };
    });
  }

  /** Deletes the blobs that neither a kept release nor the bundled build needs. */
  async collect(): Promise<void> {
    if ((await this.garbageIn(await this.state.read())).length > 0) await this.changeAndCollect((state) => state);
  }

  private changeAndCollect(edit: (state: InstallRecord) => InstallRecord | Promise<InstallRecord>): Promise<void> {
    return this.state.change(async (before) => {
      const state = await edit(before);
      const garbage = await this.garbageIn(state);
      for (const hash of garbage) this.manifests.delete(hash);
      return { state, garbage };
    });
  }

  private async garbageIn(state: InstallRecord): Promise<string[]> {
    const { pending } = state;
    const garbage = await this.store.hashes();
    for (const hash of [...keptReleases(state).map(({ manifest }) => manifest), ...(pending ? [pending] : [])]) {
      garbage.delete(hash);
      for (const { sha256 } of Object.values((await this.releaseAt(hash))?.files ?? {})) garbage.delete(sha256);
    }
    return [...garbage].filter((hash) => !this.bundle.paths.has(hash));
  }
}
