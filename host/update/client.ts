import { satisfies } from 'compare-versions';
import pMap from 'p-map';
import { version } from '../../package.json';
import type { Project } from '../../core/assets/project.ts';
import { messageOf } from '../../core/errors.ts';
import { ManifestProject } from '../project/manifest-project.ts';
import type { Manifest } from '../project/manifest.ts';
import { BLOB_FOLDER, siteUrl } from '../project/site.ts';
import type { BundledBuild } from './bundled-build.ts';
import type { InstalledRelease } from './install-state.ts';
import { MAX_MANIFEST_BYTES } from './limits.ts';
import { chooseOffer, isVisible } from './offer.ts';
import type { UpdateOptions } from './options.ts';
import { UpdateRefusal } from './refusal.ts';
import { checkChannel, readRelease, type Release } from './release.ts';
import { ReleaseStore, type SignedRelease, type MissingFile } from './release-store.ts';
import { digest } from '../project/hash.ts';
import type { UpdateStore } from './store.ts';
import { download, DEFAULT_TIMEOUT } from './download.ts';

const CONCURRENT_DOWNLOADS = 6;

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
  private readonly site: URL;
  private readonly timeout: number;

  constructor(
    options: UpdateOptions,
    private readonly publicKey: Uint8Array,
    store: UpdateStore,
    readonly bundle: BundledBuild,
  ) {
    this.releases = new ReleaseStore(store, bundle, publicKey);
    this.site = siteUrl(options.url);
    this.timeout = options.timeout ?? DEFAULT_TIMEOUT;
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

  /** Verifies and stores the missing files. After a failure, those that were stored stay for the next attempt. */
  async download(signed: SignedRelease, signal: AbortSignal, onProgress?: (done: number, total: number) => void) {
    await this.releases.markPending(signed);
    const missing = await this.releases.missingFiles(signed.release);
    const total = missing.reduce((sum, { entry }) => sum + entry.size, 0);
    const failures: unknown[] = [];
    const active = new Set<AbortController>();
    const stop = (): void => active.forEach((controller) => controller.abort());
    let done = 0;

    const downloadFile = async (file: MissingFile): Promise<void> => {
      if (failures.length > 0 || signal.aborted) return;
      const controller = new AbortController();
      let counted = 0;
      const count = (received: number): void => {
        if (received <= counted) return;
        [done, counted] = [done + received - counted, received];
        onProgress?.(done, total);
      };
      active.add(controller);
      try {
        await this.releases.store.writeBlob(file.entry.sha256, await this.fetchBlob(file, controller.signal, count));
      } catch (error) {
        failures.push(error);
        stop();
      }
      active.delete(controller);
    };

    onProgress?.(0, total);
    signal.addEventListener('abort', stop);
    await pMap(missing, downloadFile, { concurrency: CONCURRENT_DOWNLOADS });
    signal.removeEventListener('abort', stop);
    if (signal.aborted) throw new UpdateRefusal('cancelled', 'the update was cancelled');
    if (failures.length > 0) throw failures[0];
  }

  /** The newest stored release below `limit` that has all its files, or else the bundled build. */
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
    let opened = false;
    const project = await ManifestProject.open(
      release,
      async (entry, path) => {
        const bundled = this.bundle.paths.get(entry.sha256);
        const bytes = await (bundled ? this.bundle.project.load(bundled) : this.releases.readBlob(entry.sha256));
        if (bytes) return bytes;
        if (!opened) throw new Error(`${path} is lost or damaged`);
        // Images and sounds load later, and a tab that is two releases ahead may have deleted this one by now.
        const fetched = await this.fetchBlob({ path, entry }, new AbortController().signal);
        await this.releases.store.writeBlob(entry.sha256, fetched).catch(() => undefined);
        return fetched;
      },
      running,
    );
    opened = true;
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
    return { release: readRelease(bytes, this.publicKey), bytes, hash: await digest(bytes) };
  }

  private fetchBlob({ path, entry }: MissingFile, signal: AbortSignal, onBytes?: (received: number) => void) {
    const { size, sha256 } = entry;
    const validate = async (bytes: Uint8Array): Promise<string | undefined> => {
      if (bytes.length !== size) return `has the wrong size: ${bytes.length} bytes came, not ${size}`;
      return (await digest(bytes)) === sha256 ? undefined : 'has the wrong hash';
    };
    const url = this.address(BLOB_FOLDER + sha256);
    return download({ url, name: path, limit: size, timeout: this.timeout, signal, onBytes, validate });
  }
}
