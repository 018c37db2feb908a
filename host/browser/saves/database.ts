import { type DBSchema, type IDBPDatabase, openDB, unwrap, wrap } from 'idb';
import type { BlobReader } from '../../../core/platform/blob-reader.ts';
import { type Content, type Entry, type EntryKey, keyOf, MAX_INLINE_BYTES } from './entries.ts';

const STORE = 'entries';

interface Schema extends DBSchema {
  entries: { key: EntryKey; value: Entry };
}
type Connection = IDBPDatabase<Schema>;

export const isQuotaError = (error: unknown): boolean => (error as Error | undefined)?.name === 'QuotaExceededError';

export const isLarge = (content: Content): content is Uint8Array =>
  content instanceof Uint8Array && content.length > MAX_INLINE_BYTES;

/** The keys of the entries that one replaces, with its own if `inclusive`. */
function replacedRange({ name, stamp, revision }: Entry, inclusive: boolean): IDBKeyRange {
  return IDBKeyRange.bound(revision === 0 ? [name] : [name, stamp], [name, stamp, revision], false, !inclusive);
}

/** Entries in IndexedDB. */
export class SaveDatabase {
  private connection: Promise<Connection> | undefined = undefined;
  /** WebKit refuses Blobs in a private window. */
  private takesBlobs = true;

  constructor(
    private readonly name: string,
    private readonly blobs: BlobReader,
  ) {}

  keys(): Promise<EntryKey[]> {
    return this.retrying((database) => database.getAllKeys(STORE));
  }

  /** Those of the keys that are still there, or else all. */
  async read(keys?: readonly EntryKey[]): Promise<Entry[]> {
    const found = await this.retrying<(Entry | undefined)[]>((database) => {
      if (!keys) return database.getAll(STORE);
      const { store, done } = database.transaction(STORE);
      done.catch(() => {});
      return Promise.all(keys.map((key) => store.get(key)));
    });
    const entries = found.filter((entry) => entry !== undefined);
    for (const entry of entries) {
      if (entry.content instanceof Blob && !this.blobs.available) {
        entry.content = new Uint8Array(await entry.content.arrayBuffer());
      }
    }
    return entries;
  }

  /**
   * Stores all the entries or none, and deletes those that they replace. Without Blobs the transaction needs no answer
   * from the page, and so can finish after the page has gone.
   */
  async write(entries: readonly Entry[]): Promise<void> {
    const usesBlobs = this.takesBlobs && entries.some(({ content }) => isLarge(content)) && this.blobs.available;
    const put = (asBlobs: boolean): Promise<void> =>
      this.change(async (store) => {
        const rows = entries.map(({ name, stamp, revision, content }) => {
          return {
            name,
            stamp,
            revision,
            content: asBlobs && isLarge(content) ? new Blob([content as BlobPart]) : content,
          };
        });
        // If WebKit refuses a Blob, an earlier request that is pending hangs the database, and a commit hides the failure.
        const withBlobs = rows.filter(({ content }) => content instanceof Blob);
        for (const row of withBlobs) await wrap(store.put(row, keyOf(row)));
        for (const row of rows) {
          store.delete(replacedRange(row, false));
          if (!(row.content instanceof Blob)) store.put(row, keyOf(row));
        }
        store.transaction.commit();
      });
    try {
      await put(usesBlobs);
    } catch (error) {
      if (isQuotaError(error) && entries.every(({ content }) => content === undefined)) {
        // A full database may refuse even the record of a removal, until the room has been freed.
        await this.erase(entries);
        return put(false);
      }
      if (!usesBlobs || isQuotaError(error)) throw error;
      await put(false);
      this.takesBlobs = false;
    }
  }

  /** Deletes the entries, and those that they replace. */
  erase(entries: readonly Entry[]): Promise<void> {
    return this.change(async (store) => {
      for (const entry of entries) store.delete(replacedRange(entry, true));
    });
  }

  /** Transactions that have begun still finish, and the next one connects again. */
  close(): void {
    this.connection?.then((database) => database.close()).catch(() => {});
    this.connection = undefined;
  }

  private change(work: (store: IDBObjectStore) => Promise<void>): Promise<void> {
    return this.retrying(
      (database) =>
        new Promise((resolve, reject) => {
          const transaction = unwrap(database as IDBPDatabase).transaction(STORE, 'readwrite', {
            durability: 'strict',
          });
          transaction.addEventListener('complete', () => resolve());
          transaction.addEventListener('abort', () => reject(transaction.error ?? new Error('the write was aborted')));
          work(transaction.objectStore(STORE))
            .catch((error: unknown) => {
              reject(error);
              transaction.abort();
            })
            // A request that failed has aborted it already.
            .catch(() => {});
        }),
    );
  }

  /** A browser may drop the connection, as Safari does to a page in the background. */
  private async retrying<T>(work: (database: Connection) => Promise<T>): Promise<T> {
    try {
      return await work(await this.connect());
    } catch (error) {
      if (isQuotaError(error)) throw error;
      this.close();
      return work(await this.connect());
    }
  }

  private connect(): Promise<Connection> {
    return (this.connection ??= openDB<Schema>(this.name, 1, {
      upgrade: (created) => void created.createObjectStore(STORE),
      blocking: () => this.close(),
    }));
  }
}
