import { statSync } from 'node:fs';
import { describeFile } from '../../host/project/describe.ts';
import { type FileEntry, type Manifest, MANIFEST_FORMAT } from '../../host/project/manifest.ts';
import { readBytes } from '../../host/node/disk.ts';
import { FolderProject } from '../../host/node/folder-project.ts';

interface CachedEntry {
  /** Changes whenever the file does. */
  readonly version: string;
  readonly entry: FileEntry;
}

/** Serves a folder as a site. Each manifest shows the current files, and hashes only the files that changed. */
export class ServedProject {
  private cache = new Map<string, CachedEntry>();
  private byHash = new Map<string, string>();

  constructor(readonly folder: string) {}

  manifest(): Manifest {
    const cache = new Map<string, CachedEntry>();
    const files = [...new FolderProject(this.folder).files].map(([path, file]) => {
      const { size, mtimeMs, ctimeMs } = statSync(file);
      const version = `${size} ${mtimeMs} ${ctimeMs}`;
      const before = this.cache.get(file);
      const entry = before?.version === version ? before.entry : describeFile(readBytes(file));
      cache.set(file, { version, entry });
      return [path, entry] as const;
    });
    this.cache = cache;
    this.byHash = new Map([...cache].map(([file, { entry }]) => [entry.sha256, file]));
    return { format: MANIFEST_FORMAT, files: Object.fromEntries(files) };
  }

  blob(sha256: string): Uint8Array | undefined {
    const file = this.byHash.get(sha256);
    return file === undefined ? undefined : readBytes(file);
  }
}
