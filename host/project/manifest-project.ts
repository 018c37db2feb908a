import pMap from 'p-map';
import type { Project } from '../../core/assets/project.ts';
import type { Size } from '../../core/math/geometry.ts';
import { type FileEntry, isResident, type Manifest } from './manifest.ts';

/** Gives the bytes of a manifest's entry, or throws why it cannot. */
export type ByteSource = (entry: FileEntry, path: string) => Promise<Uint8Array>;

/** Follows a download, in bytes. */
export type OnProgress = (done: number, total: number) => void;

const MAX_CONCURRENT_DOWNLOADS = 16;

/** A manifest over a byte store. Scripts and data are in memory; images and sounds come when they are asked for. */
export class ManifestProject implements Project {
  private readonly entries: Map<string, FileEntry>;
  private readonly resident = new Map<string, Uint8Array>();

  /** @param earlier A project whose unchanged files are shared rather than read again. */
  static async open(
    manifest: Manifest,
    source: ByteSource,
    earlier?: Project,
    onProgress?: OnProgress,
  ): Promise<ManifestProject> {
    const project = new ManifestProject(manifest, source);
    const needed = [...project.entries].filter(([path, entry]) => isResident(path, entry));
    const total = needed.reduce((sum, [, { size }]) => sum + size, 0);
    let done = 0;
    const take = async ([path, entry]: [string, FileEntry]): Promise<void> => {
      const same = earlier instanceof ManifestProject && earlier.entries.get(path)?.sha256 === entry.sha256;
      project.resident.set(path, (same && earlier.read(path)) || (await source(entry, path)));
      done += entry.size;
      onProgress?.(done, total);
    };
    await pMap(needed, take, { concurrency: MAX_CONCURRENT_DOWNLOADS });
    return project;
  }

  private constructor(
    readonly manifest: Manifest,
    private readonly source: ByteSource,
  ) {
    this.entries = new Map(Object.entries(manifest.files));
  }

  paths(): Iterable<string> {
    return this.entries.keys();
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  read(path: string): Uint8Array | undefined {
    return this.resident.get(path);
  }

  async load(path: string): Promise<Uint8Array> {
    const entry = this.entries.get(path);
    if (!entry) throw new Error(`the project has no file ${path}`);
    return this.resident.get(path) ?? this.source(entry, path);
  }

  entry(path: string): FileEntry | undefined {
    return this.entries.get(path);
  }

  imageSize(path: string): Size | undefined {
    const { width, height } = this.entries.get(path) ?? {};
    return width && height ? { width, height } : undefined;
  }
}
