import type { BootMarker } from './boot-marker.ts';
import { joinParts } from './download.ts';

/** The platform's storage of what is downloaded: blobs by their SHA-256, and the install's state as text. */
export interface UpdateStore {
  /** Whether what is written outlasts the runtime. */
  readonly durable: boolean;
  /** Without one, a release that hangs is not noticed. */
  readonly bootMarker?: BootMarker;
  hashes(): Promise<Set<string>>;
  readBlob(hash: string): Promise<Uint8Array | undefined>;
  /** Whether `readBlobSync` can give a blob that the last `hashes` listed, or that has been written since. */
  canReadSync(hash: string): boolean;
  /** The bytes must not be changed. */
  readBlobSync(hash: string): Uint8Array | undefined;
  /** For a blob that is never read synchronously, such as a manifest. Each write of a blob is atomic. */
  writeBlob(hash: string, bytes: Uint8Array): Promise<void>;
  /** For a game's files, by their hashes. */
  writeBlobs(blobs: ReadonlyMap<string, Uint8Array>): Promise<void>;
  /** For a large file. Nothing is stored if the parts end with an error. */
  writeStream(hash: string, parts: AsyncIterable<Uint8Array>): Promise<void>;
  removeBlobs(hashes: readonly string[]): Promise<void>;
  /** Whether the player has downloaded a group, and so wants it kept up to date. */
  keepsGroup(name: string): Promise<boolean>;
  keepGroup(name: string, isKept: boolean): Promise<void>;
  readState(): Promise<string | undefined>;
  /**
   * Replaces the state in one atomic write and removes the `garbage` blobs, unless the state is no longer `expected`
   * because another tab has written. Returns whether it did. A store that keeps small blobs together may put off
   * removing some of them.
   */
  commit(expected: string | undefined, state: string, garbage: readonly string[]): Promise<boolean>;
  close(): void;
}

export class MemoryUpdateStore implements UpdateStore {
  readonly durable = false;
  private readonly blobs = new Map<string, Uint8Array>();
  private readonly groups = new Set<string>();
  private state: string | undefined = undefined;

  async hashes(): Promise<Set<string>> {
    return new Set(this.blobs.keys());
  }

  async readBlob(hash: string): Promise<Uint8Array | undefined> {
    return this.blobs.get(hash);
  }

  async writeBlob(hash: string, bytes: Uint8Array): Promise<void> {
    this.blobs.set(hash, bytes);
  }

  canReadSync(): boolean {
    return true;
  }

  readBlobSync(hash: string): Uint8Array | undefined {
    return this.blobs.get(hash);
  }

  async writeBlobs(blobs: ReadonlyMap<string, Uint8Array>): Promise<void> {
    for (const [hash, bytes] of blobs) this.blobs.set(hash, bytes);
  }

  async writeStream(hash: string, parts: AsyncIterable<Uint8Array>): Promise<void> {
    this.blobs.set(hash, await joinParts(parts));
  }

  async removeBlobs(hashes: readonly string[]): Promise<void> {
    for (const hash of hashes) this.blobs.delete(hash);
  }

  async keepsGroup(name: string): Promise<boolean> {
    return this.groups.has(name);
  }

  async keepGroup(name: string, isKept: boolean): Promise<void> {
    if (isKept) this.groups.add(name);
    else this.groups.delete(name);
  }

  async readState(): Promise<string | undefined> {
    return this.state;
  }

  async commit(expected: string | undefined, state: string, garbage: readonly string[]): Promise<boolean> {
    if (this.state !== expected) return false;
    this.state = state;
    for (const hash of garbage) this.blobs.delete(hash);
    return true;
  }

  close(): void {}
}
