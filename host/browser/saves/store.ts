import { joinBytes } from '../../../core/assets/bytes.ts';
import type { FileChange, SaveFailure, SaveStore, ValueStore } from '../../../core/assets/save-store.ts';
import { encodeUserDefault, parseUserDefault, USER_DEFAULT_FILE } from '../../../core/assets/user-default-file.ts';
import { messageOf } from '../../../core/errors.ts';
import type { BlobReader } from '../../../core/platform/blob-reader.ts';
import { isLarge, isQuotaError } from './database.ts';
import { type Content, type Entry, type EntryIndex, FILE, MAX_INLINE_BYTES, sizeOf, VALUE } from './entries.ts';
import { Quota } from './quota.ts';
import { isCacheable, type Replica } from './replica.ts';
import type { Group, WriteQueue } from './write-queue.ts';

const FULL = "the browser's storage is full";

const reasonOf = (error: unknown): string => (isQuotaError(error) ? FULL : messageOf(error));

/** Saves in a browser: read from the tab's replica, and written in the background by its queue. */
export class BrowserSaveStore implements SaveStore {
  onFailure: ((failure: SaveFailure) => void) | undefined = undefined;
  readonly values: ValueStore = {
    get: (key) => this.index.newest(VALUE + key)?.content as string | undefined,
    set: (key, value) => this.put(VALUE + key, value),
    isDamaged: () => this.index.exists(FILE + USER_DEFAULT_FILE),
  };
  private readonly index: EntryIndex;
  private readonly quota = new Quota();

  constructor(
    private readonly replica: Replica,
    private readonly queue: WriteQueue,
    private readonly blobs: BlobReader,
    readonly close: () => void,
  ) {
    this.index = replica.index;
    this.quota.refresh();
    queue.onFailure = (entry, error) => this.failed(entry, error);
    queue.onStored = (entries) => {
      if (entries.some(({ content }) => content === undefined)) this.quota.reset();
      this.quota.refresh();
      this.quota.persist();
    };
  }

  paths(): Iterable<string> {
    return [...this.index.names(FILE), ...(this.showsValues(USER_DEFAULT_FILE) ? [USER_DEFAULT_FILE] : [])];
  }

  has(path: string): boolean {
    return this.index.exists(FILE + path) || this.showsValues(path);
  }

  size(path: string): number | undefined {
    if (!this.index.exists(FILE + path)) return this.read(path)?.length;
    return this.index.parts(FILE + path).reduce((sum, part) => sum + sizeOf(part), 0);
  }

  read(path: string): Uint8Array | undefined {
    if (this.showsValues(path)) {
      return encodeUserDefault(new Map(this.index.names(VALUE).map((key) => [key, this.values.get(key) ?? ''])));
    }
    const parts = this.index.parts(FILE + path) as (Uint8Array | Blob)[];
    const [first] = parts;
    if (parts.every((part) => part instanceof Uint8Array)) return parts.length > 1 ? joinBytes(parts) : parts[0];
    const isWhole = parts.length === 1 && isCacheable(this.index.newest(FILE + path)!);
    return isWhole ? this.blobs.read(first as Blob) : this.blobs.readOnce(parts);
  }

  async load(path: string): Promise<Uint8Array | undefined> {
    const parts = this.index.parts(FILE + path) as BlobPart[];
    if (!parts.some((part) => part instanceof Blob)) return this.read(path);
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  }

  write(path: string, bytes: Uint8Array): void {
    if (path === USER_DEFAULT_FILE) return this.replaceValues(bytes);
    if (isLarge(bytes)) this.takeRoom(bytes.length - (this.size(path) ?? 0));
    this.put(FILE + path, bytes.slice());
  }

  /** A tab goes on with its own last entry while that is small, so that a log does not take an entry for each line. */
  append(path: string, bytes: Uint8Array): void {
    if (bytes.length === 0 && this.has(path)) return;
    if (this.showsValues(path)) return this.write(path, joinBytes([this.read(path)!, bytes]));
    this.takeRoom(bytes.length);
    const [name, { clock }] = [FILE + path, this.replica];
    const last = this.index.newest(name);
    const start = last && last.revision > 0 && clock.isOwn(last.stamp) ? last.content : undefined;
    if (last && start instanceof Uint8Array && start.length <= MAX_INLINE_BYTES) {
      this.queue.add({ name, stamp: last.stamp, revision: last.revision + 1, content: joinBytes([start, bytes]) });
    } else {
      this.queue.add({ name, stamp: clock.next(), revision: 1, content: bytes.slice() });
    }
  }

  remove(path: string): void {
    if (path === USER_DEFAULT_FILE) return this.replaceValues(undefined);
    this.put(FILE + path, undefined);
    this.quota.reset();
  }

  commit(changes: ReadonlyMap<string, FileChange>): Promise<void> {
    const contents = [...changes].map(([path, change]): [string, Content] => {
      if (change === undefined || change instanceof Uint8Array) return [path, change?.slice()];
      const parts = this.index.parts(FILE + change.copyOf);
      return [path, parts.length === 1 ? parts[0] : this.read(change.copyOf)];
    });
    this.takeRoom(contents.reduce((sum, [, content]) => sum + sizeOf(content), 0));
    return new Promise((resolve, reject) => {
      const group: Group = { resolve, reject: (cause) => reject(new Error(reasonOf(cause), { cause })) };
      const { clock } = this.replica;
      for (const [path, content] of contents) {
        this.queue.add({ name: FILE + path, stamp: clock.next(), revision: 0, content }, group);
      }
    });
  }

  /** Resolves when no write is on its way to the disk. */
  settled(): Promise<void> {
    return this.queue.settled();
  }

  private put(name: string, content: Content): void {
    if (content === this.index.newest(name)?.content) return;
    this.queue.add({ name, stamp: this.replica.clock.next(), revision: 0, content });
  }

  private takeRoom(bytes: number): void {
    if (bytes > 0 && !this.quota.take(bytes)) throw new Error(FULL);
  }

  private showsValues(path: string): boolean {
    return path === USER_DEFAULT_FILE && !this.index.exists(FILE + path) && this.index.names(VALUE).length > 0;
  }

  /** Bytes that hold no values stay a plain file, which `UserDefault` moves aside as damaged. */
  private replaceValues(bytes: Uint8Array | undefined): void {
    const values = bytes && valuesIn(bytes);
    for (const key of this.index.names(VALUE)) if (!values?.has(key)) this.values.set(key, undefined);
    for (const [key, value] of values ?? []) this.values.set(key, value);
    this.put(FILE + USER_DEFAULT_FILE, values ? undefined : bytes?.slice());
  }

  private failed({ name, content }: Entry, error: unknown): void {
    const reason = reasonOf(error);
    if (!name.startsWith(FILE)) return this.onFailure?.({ key: name.slice(VALUE.length), reason });
    const path = name.slice(FILE.length);
    // Opening a file makes it, and a first write that fails must leave none.
    if (content !== undefined && this.index.newest(name)?.revision && this.size(path) === 0) this.remove(path);
    this.onFailure?.({ path, reason });
  }
}

/** What a `UserDefault.json` holds, unless it is damaged or of a newer format. */
export function valuesIn(bytes: Uint8Array): Map<string, string> | undefined {
  try {
    return parseUserDefault(bytes);
  } catch {
    return undefined;
  }
}
