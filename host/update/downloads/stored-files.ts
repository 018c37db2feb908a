import type { Project } from '../../../core/assets/project.ts';
import type { Engine } from '../../../core/engine.ts';
import { messageOf } from '../../../core/errors.ts';
import { type FileSource, ManifestProject, type OnProgress } from '../../project/manifest-project.ts';
import { type ListedFile, listedFiles, type Manifest, residentPaths } from '../../project/manifest.ts';
import { BackgroundDownload } from './background.ts';
import type { BlobCache } from './blob-cache.ts';
import { distinct, type FetchOptions, FileFetcher } from './file-fetcher.ts';
import type { Origin } from './origin.ts';

/** Files that need no download, such as those of a bundled build in a folder. */
export interface LocalFiles {
  readonly project: Project;
  /** A path for each hash. */
  readonly paths: ReadonlyMap<string, string>;
}

export interface StoredFilesOptions {
  readonly cache: BlobCache;
  /** In the order in which to try them. The last is the manifest's own. */
  readonly origins: readonly Origin[];
  readonly local?: LocalFiles;
  /** Removes from the store what no version needs. It is called when the background download has ended. */
  readonly collect: () => Promise<void>;
  /** Is called when a game that ran these files has been disposed. */
  readonly close?: () => void;
}

interface OpenOptions {
  /** A project whose unchanged files are shared rather than read again. */
  readonly earlier?: Project;
  readonly onProgress?: OnProgress;
  /** The paths of the start for which it is an error to need a download. */
  readonly mustBeStored?: ReadonlySet<string>;
}

/** The files of one version of a game: from the store where it has them, and otherwise from a site. */
export class StoredFiles implements FileSource {
  readonly cache: BlobCache;
  readonly fetcher: FileFetcher;
  collect: () => Promise<void>;
  readonly close: (() => void) | undefined;
  private readonly local: LocalFiles | undefined;
  private mustBeStored: ReadonlySet<string> | undefined = undefined;

  /** The source of a project, if it is one of these. */
  static of(project: Project): StoredFiles | undefined {
    return project instanceof ManifestProject && project.source instanceof StoredFiles ? project.source : undefined;
  }

  constructor(
    readonly manifest: Manifest,
    { cache, origins, local, collect, close }: StoredFilesOptions,
  ) {
    [this.cache, this.local, this.collect, this.close] = [cache, local, collect, close];
    this.fetcher = new FileFetcher(cache, origins);
  }

  /** Downloads what the start needs, and opens the project. */
  async open({ earlier, onProgress, mustBeStored }: OpenOptions): Promise<ManifestProject> {
    const { manifest, cache } = this;
    const start = listedFiles(manifest, residentPaths(manifest)).filter(({ path }) => !mustBeStored?.has(path));
    await this.download(start, { purpose: 'use', onProgress });
    if (manifest.start) await cache.holdUnreadable(listedFiles(manifest));
    this.mustBeStored = mustBeStored;
    return ManifestProject.open(manifest, this, earlier).finally(() => (this.mustBeStored = undefined));
  }

  attach(engine: Engine): void {
    engine.service(BackgroundDownload).follow(this);
  }

  /** Those of the files that are left to download, one of each content. */
  missing(files: readonly ListedFile[]): ListedFile[] {
    return distinct(files.filter((file) => !this.cache.has(file.entry.sha256) && !this.localPath(file)));
  }

  download(files: readonly ListedFile[], options: FetchOptions): Promise<void> {
    const remote = files.filter((file) => !this.localPath(file));
    return this.fetcher.fetchAll(remote, options);
  }

  async load(file: ListedFile): Promise<Uint8Array> {
    const { cache, local } = this;
    const path = this.localPath(file);
    if (local && path) return local.project.load(path);
    await cache.arriving.get(file.entry.sha256)?.catch(() => undefined);
    const bytes = await cache.load(file.entry.sha256);
    if (!bytes && this.mustBeStored?.has(file.path)) throw new Error(`${file.path} is lost or damaged`);
    return bytes ?? this.fetcher.fetch(file);
  }

  read(file: ListedFile): Uint8Array {
    const { cache, local } = this;
    const path = this.localPath(file);
    try {
      return (path && local?.project.read(path)) || cache.read(file.entry.sha256) || this.fetcher.fetchSync(file);
    } catch (error) {
      // An image that is stored where only textures can reach it is not late, and the game can go on without its bytes.
      if (!path && !cache.has(file.entry.sha256)) cache.onUnavailable?.(messageOf(error));
      throw error;
    }
  }

  private localPath({ entry }: ListedFile): string | undefined {
    return this.local?.paths.get(entry.sha256);
  }
}
