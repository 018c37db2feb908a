import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { BlobReader } from '../../core/platform/blob-reader.ts';
import type { UpdateStore } from '../update/store.ts';
import { StorageBootMarker } from './boot-marker.ts';
import { blobAt, type BlobRecord, joinRecord, type Location, locationsIn } from './blob-records.ts';
import { type RecordKey, recordWithout } from './blob-records.ts';

/** The database is `moonstage.updates.1/<name>`, where 1 is the format. */
const PREFIX = 'moonstage.updates.1/';
const STATE = 'state';
const GROUP = 'group/';
/** In bytes. A large file is handed to the browser in parts of this size. */
const PART_BYTES = 4 * 2 ** 20;

interface Schema extends DBSchema {
  blobs: { key: string | RecordKey; value: Uint8Array | Blob };
  state: { key: string; value: string };
}
type Writing = IDBPTransaction<Schema, ['state', 'blobs'], 'readwrite'>;

/** Arrays are the highest of all keys. */
const allRecords = (): IDBKeyRange => IDBKeyRange.lowerBound([]);

/** Downloads in IndexedDB, whose transactions keep the writes of several tabs apart. */
export class BrowserUpdateStore implements UpdateStore {
  readonly durable = true;
  readonly bootMarker: StorageBootMarker;
  private readonly reader = new BlobReader();
  private records = new Map<string, BlobRecord>();
  private locations = new Map<string, Location>();
  /** WebKit refuses Blobs in a private window. */
  private takesBlobs = true;

  static async open(name: string): Promise<BrowserUpdateStore> {
    const database = await openDB<Schema>(PREFIX + name, 1, {
      upgrade(created) {
        created.createObjectStore('blobs');
        created.createObjectStore('state');
      },
      blocking: () => database.close(),
    });
    return new BrowserUpdateStore(database);
  }

  private constructor(private readonly database: IDBPDatabase<Schema>) {
    this.bootMarker = new StorageBootMarker(`${database.name}/starting`);
  }

  async hashes(): Promise<Set<string>> {
    const { store } = this.database.transaction('blobs');
    const keys = await store.getAllKeys();
    const listed = keys.filter((key) => Array.isArray(key));
    if (listed.length !== this.records.size || listed.some((key) => !this.records.has(String(key)))) {
      const blobs = (await store.getAll(allRecords())) as Blob[];
      [this.records, this.locations] = [new Map(), new Map()];
      listed.forEach((key, i) => this.index({ key, blob: blobs[i] }));
    }
    return new Set([...keys.filter((key) => typeof key === 'string'), ...this.locations.keys()]);
  }

  async readBlob(hash: string): Promise<Uint8Array | undefined> {
    const location = this.locations.get(hash);
    if (location) return new Uint8Array(await blobAt(location).arrayBuffer());
    return (await this.database.get('blobs', hash)) as Uint8Array | undefined;
  }

  canReadSync(hash: string): boolean {
    return this.locations.has(hash) && this.reader.available;
  }

  /** It reads the whole record, whose other files are then in the reader's cache. */
  readBlobSync(hash: string): Uint8Array | undefined {
    const location = this.locations.get(hash);
    if (!location) return undefined;
    const [bytes, { start, end }] = [this.reader.read(location.record.blob), location];
    return end - start === bytes.length ? bytes : bytes.slice(start, end);
  }

  async writeBlob(hash: string, bytes: Uint8Array): Promise<void> {
    await this.database.put('blobs', bytes, hash);
  }

  async writeBlobs(blobs: ReadonlyMap<string, Uint8Array>): Promise<void> {
    if (blobs.size > 0) await this.writeRecord(joinRecord([...blobs]));
  }

  async writeStream(hash: string, parts: AsyncIterable<Uint8Array>): Promise<void> {
    const handed: Blob[] = [];
    let [waiting, size]: [BlobPart[], number] = [[], 0];
    for await (const part of parts) {
      waiting.push(part as BlobPart);
      if ((size += part.length) < PART_BYTES) continue;
      handed.push(new Blob(waiting));
      [waiting, size] = [[], 0];
    }
    await this.writeRecord(joinRecord([[hash, new Blob([...handed, ...waiting])]]));
  }

  async removeBlobs(hashes: readonly string[]): Promise<void> {
    await this.change((transaction) => this.remove(transaction, hashes, (_, rest) => rest)).catch(
      // What is left of a record cannot be written on a full disk, nor read if the browser has lost its file.
      () => this.change((transaction) => this.remove(transaction, hashes, () => undefined)),
    );
    await this.hashes();
  }

  async keepsGroup(name: string): Promise<boolean> {
    return (await this.database.get('state', GROUP + name)) !== undefined;
  }

  async keepGroup(name: string, isKept: boolean): Promise<void> {
    await (isKept ? this.database.put('state', '', GROUP + name) : this.database.delete('state', GROUP + name));
  }

  readState(): Promise<string | undefined> {
    return this.database.get('state', STATE);
  }

  /** A record is written again only when that frees half of it, so that a small patch costs little. */
  commit(expected: string | undefined, state: string, garbage: readonly string[]): Promise<boolean> {
    const replace = (record: BlobRecord, rest: BlobRecord) => (2 * rest.blob.size > record.blob.size ? record : rest);
    return this.change(async (transaction) => {
      const states = transaction.objectStore('state');
      if ((await states.get(STATE)) !== expected) return false;
      await Promise.all([states.put(state, STATE), this.remove(transaction, garbage, replace)]);
      return true;
    });
  }

  close(): void {
    this.bootMarker.close();
    this.database.close();
  }

  private index(record: BlobRecord): void {
    this.records.set(String(record.key), record);
    for (const location of locationsIn(record)) this.locations.set(location.hash, location);
  }

  private async change<T>(work: (transaction: Writing) => Promise<T>): Promise<T> {
    const transaction = this.database.transaction(['state', 'blobs'], 'readwrite', { durability: 'strict' });
    const [result] = await Promise.all([work(transaction as Writing), transaction.done]);
    return result;
  }

  private async writeRecord(record: BlobRecord): Promise<void> {
    const { database } = this;
    const { key } = record;
    try {
      if (this.takesBlobs) {
        await database.put('blobs', record.blob, key);
        // The Blob that was put is in memory, and the one that is read back is on disk.
        const blob = (await database.get('blobs', key)) as Blob | undefined;
        return blob && this.index({ key, blob });
      }
    } catch (error) {
      if ((error as Error).name === 'QuotaExceededError') throw error;
    }
    for (const location of locationsIn(record)) {
      await this.writeBlob(location.hash, new Uint8Array(await blobAt(location).arrayBuffer()));
    }
    this.takesBlobs = false;
  }

  /** @param replace Gives what becomes of a record that has some of the blobs, from what would be left of it. */
  private async remove(
    transaction: Writing,
    hashes: readonly string[],
    replace: (record: BlobRecord, rest: BlobRecord) => BlobRecord | undefined,
  ): Promise<void> {
    const [store, removed] = [transaction.objectStore('blobs'), new Set(hashes)];
    const requests: Promise<unknown>[] = hashes.map((hash) => store.delete(hash));
    for (const record of hashes.length > 0 ? this.records.values() : []) {
      if (!record.key.some((part) => removed.has(part as string))) continue;
      const next = replace(record, recordWithout(record, removed));
      if (next === record) continue;
      if (next?.key.length) requests.push(store.put(next.blob, next.key));
      requests.push(store.delete(record.key));
    }
    await Promise.all(requests);
  }
}
