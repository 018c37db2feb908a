import pMap from 'p-map';
import type { Project } from '../../core/assets/project.ts';
import type { Engine } from '../../core/engine.ts';
import type { Size } from '../../core/math/geometry.ts';
import { type FileEntry, type ListedFile, listedFiles, type Manifest, residentPaths } from './manifest.ts';

/** Gives the bytes of a manifest's files, or throws why it cannot. */
export interface FileSource {
  load(file: ListedFile): Promise<Uint8Array>;
  /** It blocks for as long as that takes. */
  read(file: ListedFile): Uint8Array;
  /** Is told of the engine that is about to run the files. */
  attach?(engine: Engine): void;
}

/** Follows a download, in bytes. */
export type OnProgress = (done: number, total: number) => void;

const MAX_CONCURRENT_LOADS = 16;

/** A manifest over a source of bytes. What the start needs is in memory, and the rest comes when it is asked for. */
export class ManifestProject implements Project {
  /** The paths whose bytes have been asked for. */
  readonly used = new Set<string>();
  private readonly entries: Map<string, FileEntry>;
  private readonly resident = new Map<string, Uint8Array>();

  /** @param earlier A project whose unchanged files are shared rather than read again. */
  static async open(
    manifest: Manifest,
    source: FileSource,
    earlier?: Project,
    onProgress?: OnProgress,
  ): Promise<ManifestProject> {
    const project = new ManifestProject(manifest, source);
    const before = earlier instanceof ManifestProject ? earlier : undefined;
    for (const path of before?.used ?? []) project.used.add(path);
    const needed = listedFiles(manifest, residentPaths(manifest));
    const total = needed.reduce((sum, { entry }) => sum + entry.size, 0);
    let done = 0;
    const take = async (file: ListedFile): Promise<void> => {
      const { path, entry } = file;
      const same = before?.entry(path)?.sha256 === entry.sha256;
      project.resident.set(path, (same && before?.peek(path)) || (await source.load(file)));
      done += entry.size;
      onProgress?.(done, total);
    };
    await pMap(needed, take, { concurrency: MAX_CONCURRENT_LOADS });
    return project;
  }

  private constructor(
    readonly manifest: Manifest,
    readonly source: FileSource,
  ) {
    this.entries = new Map(Object.entries(manifest.files));
  }

  paths(): Iterable<string> {
    return this.entries.keys();
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  /** The bytes, if they are in memory. */
  peek(path: string): Uint8Array | undefined {
    return this.resident.get(path);
  }

  read(path: string): Uint8Array | undefined {
    const entry = this.entries.get(path);
    if (!entry) return undefined;
    this.used.add(path);
    return this.peek(path) ?? this.source.read({ path, entry });
  }

  async load(path: string): Promise<Uint8Array> {
    const entry = this.entries.get(path);
    if (!entry) throw new Error(`the project has no file ${path}`);
    this.used.add(path);
    return this.peek(path) ?? this.source.load({ path, entry });
  }

  entry(path: string): FileEntry | undefined {
    return this.entries.get(path);
  }

  imageSize(path: string): Size | undefined {
    const { width, height } = this.entries.get(path) ?? {};
    return width && height ? { width, height } : undefined;
  }
}
