import { satisfies } from 'compare-versions';
import { version } from '../../package.json';
import type { Project } from '../../core/assets/project.ts';
import { messageOf } from '../../core/errors.ts';
import type { OnProgress } from '../project/manifest-project.ts';
import type { Manifest } from '../project/manifest.ts';
import { type FetchSync, siteUrl } from '../project/site.ts';
import type { BundledBuild } from './bundled-build.ts';
import { BlobSite } from './downloads/blob-site.ts';
import { ReleaseFiles } from './downloads/release-files.ts';
import type { InstalledRelease } from './install-state.ts';
import { MAX_MANIFEST_BYTES } from './limits.ts';
import { chooseOffer, isVisible } from './offer.ts';
import { DEFAULT_START_TIMEOUT, type UpdateOptions } from './options.ts';
import { UpdateRefusal } from './refusal.ts';
import { checkChannel, readRelease, type Release } from './release.ts';
import { awaitedPaths, ReleaseStore, type SignedRelease } from './release-store.ts';
import { digest } from '../project/hash.ts';
import type { UpdateStore } from './store.ts';
import { download, DEFAULT_TIMEOUT } from './download.ts';

/** What a game runs from: a release, or the bundled build. */
export interface GameVersion {
  readonly project: Project;
  readonly manifest: Manifest & Partial<Release>;
  readonly sequence: number;
  readonly label?: string;
  readonly stage: InstalledRelease['stage'];
}

function checkEngine({ sequence, engine }: Release): void {
  let fits = false;
  try {
    fits = satisfies(version, engine);
  } catch {
    // A range that this engine cannot read was not written for it.
  }
  if (!fits) throw new UpdateRefusal('engine', `release ${sequence} needs engine ${engine}, and this is ${version}`);
}

/** Downloads releases from one site into one store, and opens them. It does not touch a running game. */
export class UpdateClient {
  readonly releases: ReleaseStore;
  channel: string | undefined = undefined;
  readonly files: ReleaseFiles;
  private readonly site: URL;
  private readonly timeout: number;

  constructor(
    options: UpdateOptions,
    private readonly publicKey: Uint8Array,
    store: UpdateStore,
    readonly bundle: BundledBuild,
    fetchSync: FetchSync,
  ) {
    this.releases = new ReleaseStore(store, bundle, publicKey);
    this.site = siteUrl(options.url);
    this.timeout = options.timeout ?? DEFAULT_TIMEOUT;
    const blobs = new BlobSite(this.site, fetchSync, this.timeout);
    const patience = options.startTimeout ?? DEFAULT_START_TIMEOUT;
    this.files = new ReleaseFiles(blobs, store, bundle, patience, () => this.releases.collect());
  }

  /** The release that this install should move to from the one numbered `running`, if there is one. */
  async check(running: number, signal: AbortSignal, onBytes?: () => void): Promise<SignedRelease | undefined> {
    const { channel, bundle } = this;
    const fetch = (path: string): Promise<SignedRelease> => this.fetchRelease(path, signal, onBytes);
    const offer = await chooseOffer({ running, channel, bundle, state: this.releases.state, fetch });
    if (offer) checkEngine(offer.release);
    return offer;
  }

  /** Follows a channel from the next check on, in later starts too. */
  async setChannel(channel: string | undefined): Promise<void> {
    if (channel !== undefined) checkChannel(channel);
    this.channel = channel;
    await this.releases.state.change((state) => ({ state: { ...state, channel } }));
  }

  /**
   * Verifies and stores what the release needs to start. After a failure, the files that were stored stay for the next attempt.
   * @param inUse The paths that a running game has read, and will read again as it takes the release.
   */
  async download(signed: SignedRelease, signal: AbortSignal, onProgress?: OnProgress, inUse?: ReadonlySet<string>) {
    await this.releases.markPending(signed);
    await this.files.download(signed.release, awaitedPaths(signed.release, inUse), { signal, onProgress });
  }

  /** The newest stored release below `limit` that can be played, or else the bundled build. */
  async openNewest(limit: number, warn: (message: string) => void): Promise<GameVersion> {
    const state = await this.releases.state.read().catch((error: unknown) => {
      warn(`the stored updates cannot be read: ${messageOf(error)}`);
      return this.releases.state.initial;
    });
    const releases = state.releases.filter((each) => each.sequence < limit && isVisible(each, this.channel));
    for (const { sequence, manifest, stage } of releases) {
      try {
        const release = await this.releases.releaseAt(manifest);
        if (!release) throw new Error('its manifest is lost or damaged');
        if (this.bundle.isNewerThan(release, state)) break;
        checkEngine(release);
        const [lost] = await this.releases.missingFiles(release);
        if (lost) throw new Error(`${lost.path} is lost`);
        return { ...(await this.open(release)), stage };
      } catch (error) {
        warn(`the stored release ${sequence} is passed over: ${messageOf(error)}`);
      }
    }
    const { project, manifest, sequence = 0 } = this.bundle;
    return { project, manifest, sequence, stage: 'proven' };
  }

  /** @param running Its files are shared rather than read again. */
  async open(release: Release, running?: Project): Promise<GameVersion> {
    const project = await this.files.open(release, running);
    return { project, manifest: release, sequence: release.sequence, label: release.label, stage: 'new' };
  }

  /** The site's query string is sent with every request, because a CDN may need a token. */
  private address(path: string): string {
    return new URL(path + this.site.search, this.site).href;
  }

  private async fetchRelease(name: string, signal: AbortSignal, onBytes?: () => void): Promise<SignedRelease> {
    const [url, { timeout }] = [this.address(name), this];
    const limit = MAX_MANIFEST_BYTES;
    const bytes = await download({
      url,
      name,
      limit,
      timeout,
      signal,
      onBytes,
      timeoutIsFinal: true,
      cache: 'no-cache',
    });
    const hash = await digest(bytes);
    // At most starts the site offers the release that has just been opened, and a large one takes long to verify.
    return { release: this.releases.verified(hash) ?? readRelease(bytes, this.publicKey), bytes, hash };
  }
}
