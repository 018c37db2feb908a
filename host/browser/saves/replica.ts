import type { BlobReader } from '../../../core/platform/blob-reader.ts';
import { isLarge, SaveDatabase } from './database.ts';
import { Clock, type Entry, EntryIndex, type EntryKey, keyOf, stampAt } from './entries.ts';

/** The record of a removal is kept this long, to win over an older write that a journal may still hold. */
const REMOVAL_MS = 30 * 24 * 3600_000;

/** A tab's copy of the database, which reads are answered from. Tabs tell each other what they have stored. */
export class Replica {
  readonly index = new EntryIndex();
  readonly clock = new Clock();
  onDropped: (entry: Entry) => void = () => {};
  private readonly database: SaveDatabase;
  private channel: BroadcastChannel | undefined;

  constructor(
    name: string,
    private readonly blobs: BlobReader,
  ) {
    this.database = new SaveDatabase(name, blobs);
    this.channel = new BroadcastChannel(name);
    this.channel.addEventListener('message', ({ data }) => void this.refresh(data as EntryKey[]));
  }

  /** Large files are not read: their Blobs are only handles. */
  async load(): Promise<void> {
    const entries = await this.database.read();
    for (const entry of entries) this.accept(entry);
    const expiry = stampAt((Date.now() - REMOVAL_MS) * 1000);
    const garbage = entries.filter(
      (entry) => !this.index.find(keyOf(entry)) || (entry.content === undefined && entry.stamp < expiry),
    );
    if (garbage.length > 0) this.database.erase(garbage).catch(() => {});
  }

  /** Fetches what other tabs have stored: the given entries, or all that are new. A failure leaves it to the next time. */
  async refresh(keys?: readonly EntryKey[]): Promise<void> {
    try {
      const unknown = (keys ?? (await this.database.keys())).filter((key) => !this.index.find(key));
      if (unknown.length > 0) for (const entry of await this.database.read(unknown)) this.accept(entry);
    } catch {
      return;
    }
  }

  add(entry: Entry): void {
    this.clock.observe(entry.stamp);
    this.index.add(entry);
  }

  drop(entry: Entry): void {
    this.index.remove(entry);
    if (entry.content instanceof Blob) this.blobs.forget(entry.content);
    this.onDropped(entry);
  }

  /** Writes entries that have been added, and then lets go of the memory of the large ones. */
  async store(entries: readonly Entry[]): Promise<void> {
    await this.database.write(entries);
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel has no target origin.
    this.channel?.postMessage(entries.map(keyOf));
    for (const entry of entries) this.dropReplaced(entry);
    const large = entries.filter(({ content }) => isLarge(content) || content instanceof Blob).map(keyOf);
    for (const { content, ...stored } of large.length > 0 ? await this.database.read(large).catch(() => []) : []) {
      const entry = this.index.find([stored.name, stored.stamp, stored.revision]);
      if (!entry || !(content instanceof Blob)) continue;
      if (isLarge(entry.content) && isCacheable(entry)) this.blobs.remember(content, entry.content);
      entry.content = content;
    }
  }

  close(): void {
    this.channel?.close();
    this.channel = undefined;
    this.database.close();
  }

  private accept(entry: Entry): void {
    if (this.index.find(keyOf(entry))) return;
    this.add(entry);
    this.dropReplaced(entry);
  }

  private dropReplaced(entry: Entry): void {
    for (const old of this.index.replacedBy(entry).reverse()) this.drop(old);
  }
}

/** Images, sounds and staged downloads are read once, and would push a game's own saves out of the cache. */
export function isCacheable({ name, revision }: Entry): boolean {
  return revision === 0 && !/\.(png|jpe?g|webp|pvr|ccz|pkm|mp3|ogg|wav|m4a|zip)$|\/\.assets-manager/i.test(name);
}
