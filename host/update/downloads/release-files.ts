import type { Project } from '../../../core/assets/project.ts';
import type { ManifestProject } from '../../project/manifest-project.ts';
import { type ListedFile, listedFiles, type Manifest, residentPaths } from '../../project/manifest.ts';
import type { UpdateStore } from '../store.ts';
import { BlobCache } from './blob-cache.ts';
import type { BlobSite } from './blob-site.ts';
import type { FetchOptions } from './file-fetcher.ts';
import { filesOfGroup } from './order.ts';
import { Origin } from './origin.ts';
import { type LocalFiles, StoredFiles } from './stored-files.ts';

/** The files of the releases of one site. What the bundled build has is taken from there. */
export class ReleaseFiles {
  /** Whether the site has been asked for a file of an incomplete release, and has not answered in time. */
  wasSilent = false;
  private readonly cache: BlobCache;
  /** Present when the bundled build is itself a site that is downloaded behind its game. */
  private readonly bundledSite: StoredFiles | undefined;
  private hasDownloaded = false;

  /** @param patience The seconds that a start waits to hear from the site. */
  constructor(
    private readonly site: BlobSite,
    store: UpdateStore,
    private readonly bundle: LocalFiles,
    private readonly patience: number,
    private readonly collect: () => Promise<void>,
  ) {
    this.bundledSite = StoredFiles.of(bundle.project);
    this.cache = this.bundledSite?.cache ?? new BlobCache(store);
    if (this.bundledSite) this.bundledSite.collect = collect;
  }

  /** Stores some of a release's files. After a failure, those that were stored stay for the next attempt. */
  async download(release: Manifest, paths: readonly string[], options: Omit<FetchOptions, 'purpose'>): Promise<void> {
    await this.cache.refresh();
    await this.sourceOf(release).download(listedFiles(release, paths), { ...options, purpose: 'store' });
    this.hasDownloaded = true;
  }

  /**
   * Throws for a release that could not be played through: one whose start is damaged, or whose download has not ended
   * while its site is down.
   * @param running Its files are shared rather than read again.
   */
  async open(release: Manifest, running?: Project): Promise<ManifestProject> {
    const { cache, bundle } = this;
    const source = this.sourceOf(release);
    await cache.refresh();
    const isOwn = ({ entry }: ListedFile): boolean => !bundle.paths.has(entry.sha256);
    const [late] = source.missing(filesOfGroup(release)).filter(isOwn);
    if (late && !this.hasDownloaded && !(await this.isOffered(late))) {
      throw new Error(`its download has not ended, and its site does not give ${late.path}`);
    }
    // To download one again here would hold up a start that has not asked for the network.
    const mustBeStored = new Set(
      listedFiles(release, residentPaths(release))
        .filter(isOwn)
        .map(({ path }) => path),
    );
    return source.open({ earlier: running, mustBeStored });
  }

  sourceOf(release: Manifest): StoredFiles {
    const { cache, bundledSite, collect } = this;
    const origins = [...(bundledSite?.fetcher.origins ?? []), new Origin(this.site, release)];
    return new StoredFiles(release, { cache, origins, local: bundledSite ? undefined : this.bundle, collect });
  }

  private async isOffered(file: ListedFile): Promise<boolean> {
    if (this.wasSilent) return false;
    const deadline = AbortSignal.timeout(1000 * this.patience);
    const isOffered = await this.site.offers(file, deadline);
    this.wasSilent = !isOffered && deadline.aborted;
    return isOffered;
  }
}
