import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { isHash } from '../project/manifest.ts';
import type { UpdateStore } from '../update/store.ts';
import { FileBootMarker } from './boot-marker.ts';
import { readIfPresent, removePartialFiles, writeAtomically } from './disk.ts';

/** The 1 is the format: state.json, and each blob in blobs/ under its hash. */
const UPDATES = 'updates-1';
/** The lock of a killed process is taken over when it is `stale` milliseconds old. The retries outlast that. */
const LOCKING = { realpath: false, stale: 5000, retries: { retries: 100, minTimeout: 5, maxTimeout: 100 } };

/** Releases in a data folder. */
export class FolderUpdateStore implements UpdateStore {
  readonly durable = true;
  readonly bootMarker: FileBootMarker;
  private readonly blobs: string;
  private readonly scratch: string;
  private readonly state: string;

  constructor(dataFolder: string) {
    [this.blobs, this.scratch, this.state] = ['blobs', 'partial', 'state.json'].map((name) =>
      join(dataFolder, UPDATES, name),
    );
    for (const folder of [this.blobs, this.scratch]) mkdirSync(folder, { recursive: true });
    removePartialFiles(this.scratch);
    this.bootMarker = new FileBootMarker(join(dataFolder, UPDATES, 'starting'));
  }

  async hashes(): Promise<Set<string>> {
    return new Set(readdirSync(this.blobs).filter(isHash));
  }

  async readBlob(hash: string): Promise<Uint8Array | undefined> {
    return readIfPresent(join(this.blobs, hash));
  }

  async writeBlob(hash: string, bytes: Uint8Array): Promise<void> {
    writeAtomically(join(this.blobs, hash), bytes, this.scratch);
  }

  async readState(): Promise<string | undefined> {
    return this.readStateSync();
  }

  /** A lock file keeps the processes that share the folder apart. */
  async commit(expected: string | undefined, state: string, garbage: readonly string[]): Promise<boolean> {
    // It is imported late because it adds exit handlers, which a game without updates does not need.
    const { default: lockfile } = await import('proper-lockfile');
    const unlock = await lockfile.lock(this.state, LOCKING);
    try {
      if (this.readStateSync() !== expected) return false;
      writeAtomically(this.state, state, this.scratch);
      for (const hash of garbage) rmSync(join(this.blobs, hash), { force: true });
      return true;
    } finally {
      await unlock();
    }
  }

  close(): void {}

  private readStateSync(): string | undefined {
    const bytes = readIfPresent(this.state);
    return bytes && decodeTextFile(bytes);
  }
}
