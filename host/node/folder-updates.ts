import { existsSync, mkdirSync, promises, readdirSync, rmSync } from 'node:fs';
import pMap from 'p-map';
import { join } from 'node:path';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { hashBytes } from '../project/hash.ts';
import { isHash } from '../project/manifest.ts';
import type { UpdateStore } from '../update/store.ts';
import { FileBootMarker } from './boot-marker.ts';
import { readIfPresent, removePartialFiles, writeAtomically, writeAtomicallyAsync } from './disk.ts';

/** The 1 is the format: state.json, each blob in blobs/ under its hash, and a file in groups/ for each that is kept. */
export const UPDATES = 'updates-1';
const CONCURRENT_WRITES = 4;
/** The lock of a killed process is taken over when it is `stale` milliseconds old. The retries outlast that. */
const LOCKING = { realpath: false, stale: 5000, retries: { retries: 100, minTimeout: 5, maxTimeout: 100 } };

/** Downloads in a data folder. */
export class FolderUpdateStore implements UpdateStore {
  readonly durable = true;
  readonly bootMarker: FileBootMarker;
  private readonly blobs: string;
  private readonly scratch: string;
  private readonly state: string;
  private readonly groups: string;

  constructor(dataFolder: string) {
    [this.blobs, this.scratch, this.state, this.groups] = ['blobs', 'partial', 'state.json', 'groups'].map((name) =>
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
    return this.readBlobSync(hash);
  }

  canReadSync(): boolean {
    return true;
  }

  readBlobSync(hash: string): Uint8Array | undefined {
    return readIfPresent(join(this.blobs, hash));
  }

  async writeBlob(hash: string, bytes: Uint8Array): Promise<void> {
    await writeAtomicallyAsync(join(this.blobs, hash), bytes, this.scratch);
  }

  async writeBlobs(blobs: ReadonlyMap<string, Uint8Array>): Promise<void> {
    await pMap(blobs, ([hash, bytes]) => this.writeBlob(hash, bytes), { concurrency: CONCURRENT_WRITES });
  }

  writeStream(hash: string, parts: AsyncIterable<Uint8Array>): Promise<void> {
    return writeAtomicallyAsync(join(this.blobs, hash), parts, this.scratch);
  }

  async removeBlobs(hashes: readonly string[]): Promise<void> {
    for (const hash of hashes) rmSync(join(this.blobs, hash), { force: true });
  }

  async keepsGroup(name: string): Promise<boolean> {
    return existsSync(this.groupFile(name));
  }

  async keepGroup(name: string, isKept: boolean): Promise<void> {
    if (isKept) writeAtomically(this.groupFile(name), name, this.scratch);
    else await promises.rm(this.groupFile(name), { force: true });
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
      await this.removeBlobs(garbage);
      return true;
    } finally {
      await unlock();
    }
  }

  close(): void {}

  private groupFile(name: string): string {
    return join(this.groups, hashBytes(Buffer.from(name)));
  }

  private readStateSync(): string | undefined {
    const bytes = readIfPresent(this.state);
    return bytes && decodeTextFile(bytes);
  }
}
