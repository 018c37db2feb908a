import { type Files, toWritablePath } from '../../../core/assets/files.ts';
import { folderOf } from '../../../core/assets/paths.ts';
import { writeAll } from '../../../core/assets/save-changes.ts';
import type { FileChange } from '../../../core/assets/save-store.ts';
import { decodeTextFile } from '../../../core/assets/text-file.ts';
import { unzip } from '../../../core/assets/zip.ts';
import { hashBytes } from '../../project/hash.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import { type Asset, CocosManifest, pathInside } from './manifest.ts';

const CACHED = 'project.manifest';
/** The 1 is the format of what lies in it: the staged downloads, `READY` and `INSTALLED`. */
const PRIVATE = '.assets-manager-1/';
const STAGED = `${PRIVATE}staged/`;
/** The manifest of a fully staged update. It exists while the files are being moved, so that an interrupted move can be finished. */
const READY = `${PRIVATE}ready.manifest`;
/** The paths that each asset was unpacked to. Only these are ever deleted, since saves may share the folder. */
const INSTALLED = `${PRIVATE}installed.json`;

const encode = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value));

/** The files of an asset, by their paths in the storage. Throws for a zip that is damaged or too large. */
export function unpackAsset(
  { path, compressed }: Asset,
  bytes: Uint8Array,
  warn: (message: string) => void = () => {},
): [string, Uint8Array][] {
  if (!compressed) return [[path, bytes]];
  const entries = unzip(bytes, MAX_FILE_BYTES);
  const garbled = entries.find(({ isUnicode }) => !isUnicode);
  if (garbled) warn(`${path} has names that are not UTF-8, such as "${garbled.name}"; make the zip with UTF-8 names`);
  return entries.map(({ name, content }) => [pathInside(folderOf(path) + name), content]);
}

/** The folder of the writable area in which an AssetsManagerEx keeps what it has downloaded. */
export class AssetStorage {
  private readonly prefix: string;

  /** @param root Its full path, with a closing slash. */
  constructor(
    private readonly files: Files,
    readonly root: string,
  ) {
    this.prefix = folderOf(toWritablePath(root + CACHED));
  }

  /** The manifest of the last update, after finishing one that was interrupted while its files were being moved. */
  cached(): CocosManifest | undefined {
    const ready = this.manifestAt(READY);
    // If the browser refuses the move, it is undone, and tried again by the next manager.
    if (ready) this.install(ready)?.catch(() => {});
    return this.manifestAt(CACHED);
  }

  /** Named by content, so that what was staged for one version serves another only if that has the same file. */
  stagedPath({ key, md5 }: Asset, { version }: CocosManifest): string {
    return this.root + STAGED + hashBytes(encode([key, md5, /^[0-9a-f]{32}$/i.test(md5) ? '' : version])).slice(0, 32);
  }

  /** Resolves when a download is on disk, so that no more of them are in memory than are being fetched. */
  async stage(path: string, bytes: Uint8Array): Promise<void> {
    const { saves } = this.files;
    if (saves.commit) await saves.commit(new Map([[toWritablePath(path), bytes]]));
    else this.files.write(path, bytes);
  }

  /**
   * Moves the staged files in, and the manifest last. If a write fails, everything is restored and the cause is thrown.
   * @returns In a browser, the one transaction that stores it all.
   */
  install(manifest: CocosManifest): Promise<void> | undefined {
    const before = this.installed();
    const after = new Map([...before].filter(([key]) => manifest.assets.has(key)));
    const changes = new Map<string, FileChange>([[READY, encode(manifest.fields)]]);
    for (const asset of manifest.assets.values()) {
      const staged = this.stagedPath(asset, manifest);
      if (!this.files.exists(staged)) continue;
      const contents: [string, FileChange][] = asset.compressed
        ? unpackAsset(asset, this.files.read(staged))
        : [[asset.path, { copyOf: toWritablePath(staged) }]];
      after.set(
        asset.key,
        contents.map(([path]) => path),
      );
      for (const [path, bytes] of contents) if (path !== CACHED) changes.set(path, bytes);
    }
    const wanted = new Set([...after.values()].flat());
    for (const path of [...before.values()].flat())
      if (!wanted.has(path) && path !== CACHED) changes.set(path, undefined);
    changes.set(INSTALLED, encode([...after])).set(CACHED, encode(manifest.fields));
    const { saves } = this.files;
    const inSaves = (): Map<string, FileChange> =>
      new Map([...changes].map(([path, change]) => [this.prefix + path, change]));
    if (saves.commit) {
      for (const path of [READY, ...this.staged()]) changes.set(path, undefined);
      return saves.commit(inSaves());
    }
    writeAll(saves, inSaves());
    this.put(READY, undefined);
    this.dropStaged();
    return undefined;
  }

  /** Removes all that updates have put here. */
  clear(): void {
    for (const path of [...[...this.installed().values()].flat(), INSTALLED, CACHED]) this.put(path, undefined);
  }

  dropStaged(kept: ReadonlySet<string> = new Set()): void {
    for (const path of this.staged()) if (!kept.has(this.root + path)) this.put(path, undefined);
  }

  private staged(): string[] {
    const paths = [...this.files.saves.paths()].filter((path) => path.startsWith(this.prefix + STAGED));
    return paths.map((path) => path.slice(this.prefix.length));
  }

  private installed(): Map<string, string[]> {
    const bytes = this.get(INSTALLED);
    try {
      return new Map(bytes && (JSON.parse(decodeTextFile(bytes)) as [string, string[]][]));
    } catch {
      return new Map();
    }
  }

  /** A damaged one counts as none. */
  private manifestAt(path: string): CocosManifest | undefined {
    const bytes = this.get(path);
    try {
      return bytes && CocosManifest.parse(bytes, this.root, 'whole');
    } catch {
      return undefined;
    }
  }

  private get(path: string): Uint8Array | undefined {
    return this.files.saves.read(this.prefix + path);
  }

  private put(path: string, bytes: Uint8Array | undefined): void {
    if (bytes) this.files.write(this.root + path, bytes);
    else if (this.files.exists(this.root + path)) this.files.remove(this.root + path);
  }
}
