import { fileSize } from '../../../core/assets/folders.ts';
import { readSettings, SETTINGS_FILE } from '../../../core/assets/project-settings.ts';
import type { Project } from '../../../core/assets/project.ts';
import type { Engine } from '../../../core/engine.ts';
import { groupFinder } from '../../project/groups.ts';
import type { OnProgress } from '../../project/manifest-project.ts';
import type { ListedFile } from '../../project/manifest.ts';
import { UpdateRefusal } from '../refusal.ts';
import { BackgroundDownload, keptGroups } from './background.ts';
import { distinct } from './file-fetcher.ts';
import { backgroundBatches, filesOfGroup } from './order.ts';
import { sizeOf } from './origin.ts';
import { StoredFiles } from './stored-files.ts';

/** In bytes. */
export interface GroupStatus {
  readonly size: number;
  /** What is left to download. */
  readonly missing: number;
  readonly complete: boolean;
  readonly downloading: boolean;
}

/** What one version of a game says of its groups. The name `undefined` stands for the files of no group. */
class GroupIndex {
  readonly names: readonly string[];
  readonly stored: StoredFiles | undefined;
  private readonly files = new Map<string | undefined, ListedFile[]>();
  private readonly groupsOf: (path: string) => string[];

  constructor(
    readonly project: Project,
    private readonly engine: Engine,
  ) {
    const { groups } = readSettings(project);
    this.names = Object.keys(groups).sort();
    this.groupsOf = groupFinder(groups);
    const stored = StoredFiles.of(project);
    this.stored = stored?.manifest.start && stored;
  }

  filesOf(name: string | undefined): ListedFile[] {
    if (name !== undefined && !this.names.includes(name)) {
      const known = this.names.length > 0 ? `use one of ${this.names.join(', ')}` : `${SETTINGS_FILE} has no groups`;
      throw new Error(`there is no group named '${name}'; ${known}`);
    }
    const files = this.files.get(name) ?? this.list(name);
    this.files.set(name, files);
    return files;
  }

  private list(name: string | undefined): ListedFile[] {
    if (this.stored) return distinct(filesOfGroup(this.stored.manifest, name));
    // Nothing here is downloaded, so only the sizes matter.
    return [...this.project.paths()]
      .filter((path) => (name === undefined ? this.groupsOf(path).length === 0 : this.groupsOf(path).includes(name)))
      .map((path) => ({ path, entry: { size: fileSize(this.engine.files, `/${path}`), sha256: '' } }));
  }
}

/** The engine service that downloads and removes groups. A project that has all its files has every group. */
export class Groups {
  private latest: GroupIndex | undefined = undefined;
  private readonly active = new Map<string, { readonly controller: AbortController; readonly ended: Promise<void> }>();

  constructor(private readonly engine: Engine) {}

  private get index(): GroupIndex {
    const { project } = this.engine.files;
    if (this.latest?.project !== project) this.latest = new GroupIndex(project, this.engine);
    return this.latest;
  }

  get names(): readonly string[] {
    return this.index.names;
  }

  status(name?: string): GroupStatus {
    const { index } = this;
    const files = index.filesOf(name);
    const missing = index.stored?.missing(files) ?? [];
    const isBehind = missing.length > 0 && this.engine.service(BackgroundDownload).isActive;
    const downloading = name === undefined ? isBehind : this.active.has(name);
    return { size: sizeOf(files), missing: sizeOf(missing), complete: missing.length === 0, downloading };
  }

  /** Throws at once for a wrong name, and rejects with an `UpdateRefusal`. */
  download(name: string, onProgress?: OnProgress): Promise<void> {
    this.index.filesOf(name);
    if (this.active.has(name)) {
      return Promise.reject(new UpdateRefusal('usage', `the group '${name}' is being downloaded already`));
    }
    const controller = new AbortController();
    const release = this.engine.background.holdRealTime();
    const ended = this.store(name, controller.signal, onProgress).finally(() => {
      if (this.active.get(name)?.controller === controller) this.active.delete(name);
      release();
    });
    this.active.set(name, { controller, ended });
    return ended;
  }

  /** What has been stored stays. */
  cancel(name: string): void {
    this.index.filesOf(name);
    this.active.get(name)?.controller.abort();
    this.active.delete(name);
  }

  /** Frees the room of the files that no other kept group has. */
  remove(name: string): Promise<void> {
    const ended = this.active.get(name)?.ended.catch(() => undefined);
    this.cancel(name);
    const removal = this.erase(name, this.index, ended);
    this.engine.background.track(removal.catch(() => undefined));
    return removal;
  }

  dispose(): void {
    for (const { controller } of this.active.values()) controller.abort();
  }

  private async store(name: string, signal: AbortSignal, onProgress?: OnProgress): Promise<void> {
    // A live update may bring other files for the group while it is being downloaded.
    for (let done: GroupIndex | undefined; done !== this.index && this.index.names.includes(name);) {
      const { stored } = (done = this.index);
      await stored?.cache.refresh();
      await stored?.download(done.filesOf(name), { purpose: 'store', signal, onProgress });
      await stored?.cache.store.keepGroup(name, true);
    }
  }

  private async erase(name: string, index: GroupIndex, download: Promise<void> | undefined): Promise<void> {
    const { stored } = index;
    if (!stored) return;
    await download;
    await stored.cache.store.keepGroup(name, false);
    // It may have been bringing this group up to date.
    this.engine.service(BackgroundDownload).restart();
    const garbage = new Set(index.filesOf(name).map(({ entry }) => entry.sha256));
    const kept = [...(await keptGroups(stored)), ...this.active.keys()];
    for (const { entry } of backgroundBatches(stored.manifest, kept).flat()) garbage.delete(entry.sha256);
    await stored.cache.remove([...garbage]);
  }
}
