import { digest, hashBytes } from '../../project/hash.ts';
import { isMedia, type ListedFile } from '../../project/manifest.ts';
import { asRefusal } from '../refusal.ts';
import type { UpdateStore } from '../store.ts';
import { Traffic } from './traffic.ts';

/** A file with the bytes that have been downloaded for it. */
export type Downloaded = readonly [file: ListedFile, bytes: Uint8Array];

/**
 * The files that a game has downloaded, whichever version they belong to. They stay in the store, and are verified again
 * as they are read from it.
 */
export class BlobCache {
  readonly traffic = new Traffic();
  /** The requests under way, by the hash of each file that they bring. */
  readonly arriving = new Map<string, Promise<unknown>>();
  /** Hears of a file that a script is waiting for and that cannot be had. */
  onUnavailable: ((message: string) => void) | undefined = undefined;
  /** Why the store could not be opened or written. After that, only what someone asks to have stored goes to it. */
  storageFailure: string | undefined = undefined;
  /** Whether a file has been stored since the game started. */
  hasGrown = false;
  private stored = new Set<string>();
  /** In memory: what is on its way into the store, and what the store cannot take, or cannot give to a script. */
  private readonly held = new Map<string, Uint8Array>();
  private readonly writes = new Set<Promise<void>>();

  constructor(readonly store: UpdateStore) {}

  /** Learns what the store has, which other tabs change too. */
  async refresh(): Promise<void> {
    this.stored = await this.store.hashes();
  }

  isStored(hash: string): boolean {
    return this.stored.has(hash);
  }

  has(hash: string): boolean {
    return this.stored.has(hash) || this.held.has(hash);
  }

  /** `undefined` for a blob that is missing, or that is damaged, which is then removed. */
  async load(hash: string): Promise<Uint8Array | undefined> {
    if (this.held.has(hash) || !this.stored.has(hash)) return this.held.get(hash);
    const bytes = await this.store.readBlob(hash).catch(() => undefined);
    if (bytes && (await digest(bytes)) === hash) return bytes;
    await this.discard(hash);
    return undefined;
  }

  /** As `load`, and also `undefined` where the store cannot be read synchronously. */
  read(hash: string): Uint8Array | undefined {
    if (this.held.has(hash) || !this.stored.has(hash) || !this.store.canReadSync(hash)) return this.held.get(hash);
    try {
      const bytes = this.store.readBlobSync(hash);
      if (bytes && hashBytes(bytes) === hash) return bytes;
    } catch {
      // It is downloaded again, as a damaged one is.
    }
    void this.discard(hash);
    return undefined;
  }

  /** Reads into memory those of the scripts and data files that a script could not read from the store. */
  async holdUnreadable(files: readonly ListedFile[]): Promise<void> {
    for (const file of files) {
      const bytes = this.needsHolding(file) ? await this.load(file.entry.sha256) : undefined;
      if (bytes) this.held.set(file.entry.sha256, bytes);
    }
  }

  /** Stores files, and throws if the store fails. */
  async add(files: readonly Downloaded[]): Promise<void> {
    await this.store.writeBlobs(new Map(files.map(([{ entry }, bytes]) => [entry.sha256, bytes])));
    for (const [file, bytes] of files) {
      this.stored.add(file.entry.sha256);
      this.hasGrown = true;
      if (this.needsHolding(file)) this.held.set(file.entry.sha256, bytes);
      else this.held.delete(file.entry.sha256);
    }
  }

  async addStream(hash: string, parts: AsyncIterable<Uint8Array>): Promise<void> {
    await this.store.writeStream(hash, parts);
    this.stored.add(hash);
    this.hasGrown = true;
  }

  /** For files that the game is waiting for. They can be read at once, and stay in memory if the store fails. */
  addInBackground(files: readonly Downloaded[]): void {
    // Without a disk, the HTTP cache is a better place for images and sounds than memory.
    const kept = files.filter(([file]) => (this.store.durable && !this.storageFailure) || !isMedia(file));
    for (const [{ entry }, bytes] of kept) this.held.set(entry.sha256, bytes);
    if (this.storageFailure) return;
    const written = this.add(kept).catch((error: unknown) => {
      this.storageFailure ??= asRefusal(error).message;
      for (const [file] of kept) if (isMedia(file)) this.held.delete(file.entry.sha256);
    });
    this.writes.add(written);
    void written.then(() => this.writes.delete(written));
  }

  /** Resolves when nothing is on its way into the store. */
  async settled(): Promise<void> {
    while (this.writes.size > 0) await Promise.all(this.writes);
  }

  async remove(hashes: readonly string[]): Promise<void> {
    await this.settled();
    await this.store.removeBlobs(hashes);
    for (const hash of hashes) this.held.delete(hash);
    await this.refresh();
  }

  private needsHolding(file: ListedFile): boolean {
    const hash = file.entry.sha256;
    return this.stored.has(hash) && !this.store.canReadSync(hash) && !isMedia(file);
  }

  private async discard(hash: string): Promise<void> {
    this.stored.delete(hash);
    await this.store.removeBlobs([hash]).catch(() => undefined);
  }
}
