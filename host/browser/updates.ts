import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { UpdateStore } from '../update/store.ts';
import { StorageBootMarker } from './boot-marker.ts';

/** The database is `moonstage.updates.1/<name>`, where 1 is the format. */
const PREFIX = 'moonstage.updates.1/';
const STATE = 'state';

interface Schema extends DBSchema {
  blobs: { key: string; value: Uint8Array };
  state: { key: string; value: string };
}

/** Releases in IndexedDB, whose transactions keep the writes of several tabs apart. */
export class BrowserUpdateStore implements UpdateStore {
  readonly durable = true;
  readonly bootMarker: StorageBootMarker;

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
    return new Set(await this.database.getAllKeys('blobs'));
  }

  readBlob(hash: string): Promise<Uint8Array | undefined> {
    return this.database.get('blobs', hash);
  }

  async writeBlob(hash: string, bytes: Uint8Array): Promise<void> {
    await this.database.put('blobs', bytes, hash);
  }

  readState(): Promise<string | undefined> {
    return this.database.get('state', STATE);
  }

  async commit(expected: string | undefined, state: string, garbage: readonly string[]): Promise<boolean> {
    const transaction = this.database.transaction(['state', 'blobs'], 'readwrite', { durability: 'strict' });
    const [states, blobs] = [transaction.objectStore('state'), transaction.objectStore('blobs')];
    const write = async (): Promise<boolean> => {
      if ((await states.get(STATE)) !== expected) return false;
      await Promise.all([states.put(state, STATE), ...garbage.map((hash) => blobs.delete(hash))]);
      return true;
    };
    const [written] = await Promise.all([write(), transaction.done]);
    return written;
  }

  close(): void {
    this.bootMarker.close();
    this.database.close();
  }
}
