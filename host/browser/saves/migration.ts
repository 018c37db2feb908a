import CRC32 from 'crc-32';
import { USER_DEFAULT_FILE } from '../../../core/assets/user-default-file.ts';
import { fromBytes, toBytes } from '../../../vm/strings.ts';
import { type Content, type EntryIndex, FILE, MIGRATED, VALUE } from './entries.ts';
import { type BrowserSaveStore, valuesIn } from './store.ts';
import type { Group, WriteQueue } from './write-queue.ts';

/** What was last copied of a file: its checksum, and for `UserDefault.json` that of each value. */
interface Note {
  readonly sum: string;
  readonly values?: [key: string, sum: string][];
}

const checksum = (text: string | undefined): string | undefined =>
  text === undefined ? undefined : `${text.length}:${CRC32.str(text)}`;

/**
 * Copies saves of format 1, which are items of `localStorage`, into the database. They are left in place, since an older
 * tab may still be reading them, and what it changes is copied in turn. Where both formats have changed one file or
 * value, the older tab wrote from a stale copy, so its file is only kept aside.
 */
export class Migration {
  /** The items that the database has as they are. */
  private readonly copied = new Map<string, string>();

  constructor(
    private readonly storage: Storage,
    private readonly prefix: string,
    private readonly store: BrowserSaveStore,
    private readonly index: EntryIndex,
    private readonly queue: WriteQueue,
    private readonly warn: (message: string) => void,
  ) {}

  /** Each file is one transaction with its note, so a run that is cut short is finished by the next. */
  async run(items: readonly string[]): Promise<void> {
    await Promise.allSettled(items.map((item) => this.copy(item)));
  }

  /** Removes the largest item that is safely copied, and tells whether there was one. */
  makeRoom(): boolean {
    const items = [...this.copied].filter(([item]) => item !== this.prefix + USER_DEFAULT_FILE);
    const sizeOf = (sum: string): number => Number.parseInt(sum, 10);
    for (const [item, sum] of items.sort(([, a], [, b]) => sizeOf(b) - sizeOf(a))) {
      this.copied.delete(item);
      if (checksum(this.storage.getItem(item) ?? undefined) !== sum) continue;
      this.storage.removeItem(item);
      return true;
    }
    return false;
  }

  private async copy(item: string): Promise<void> {
    const [path, text] = [item.slice(this.prefix.length), this.storage.getItem(item)];
    // A missing item removes nothing: the page's own code may have cleared `localStorage`.
    if (text === null) return;
    const noted = this.index.newest(MIGRATED + path)?.content as string | undefined;
    const [before, sum] = [noted === undefined ? undefined : (JSON.parse(noted) as Note), checksum(text)!];
    if (before?.sum !== sum) await this.write(this.changesFor(path, toBytes(text), sum, before));
    else await this.queue.settled();
    if (this.queue.isStored(this.index.newest(MIGRATED + path)!)) this.copied.set(item, sum);
  }

  private changesFor(path: string, bytes: Uint8Array, sum: string, before: Note | undefined): Map<string, Content> {
    const changes = new Map<string, Content>();
    let conflict = false;
    const merge = (name: string, content: Content, now?: string, base?: string, theirs?: string): void => {
      if (theirs === base || theirs === now) return;
      if (now === base) changes.set(name, content);
      else conflict = true;
    };
    const values = path === USER_DEFAULT_FILE ? valuesIn(bytes) : undefined;
    const bases = new Map(before?.values);
    if (values) {
      for (const key of new Set([...values.keys(), ...bases.keys()])) {
        const value = values.get(key);
        merge(VALUE + key, value, checksum(this.store.values.get(key)), bases.get(key), checksum(value));
      }
    } else {
      const current = this.store.read(path);
      merge(FILE + path, bytes, checksum(current && fromBytes(current)), before?.sum, sum);
    }
    if (conflict) {
      changes.set(`${FILE + path}.older-tab`, bytes);
      this.warn(`a tab with an older engine changed ${path} too; its version is kept as ${path}.older-tab`);
    }
    const sums = values ? [...values].map(([key, value]) => [key, checksum(value)]) : before?.values;
    return changes.set(MIGRATED + path, JSON.stringify({ sum, values: sums }));
  }

  /** A copy is stamped just after what it replaces, so one made late by a second tab never hides a real write. */
  private write(changes: ReadonlyMap<string, Content>): Promise<void> {
    return new Promise((resolve, reject) => {
      const group: Group = { hasCopy: true, resolve, reject };
      for (const [name, content] of changes) {
        this.queue.add({ name, stamp: stampAfter(this.index.newest(name)?.stamp), revision: 0, content }, group);
      }
    });
  }
}

/** A count after a plus sign, which sorts before any stamp of a later time. */
function stampAfter(stamp = ''): string {
  const [base, count = '0'] = stamp.split('+');
  return `${base}+${String(Number(count) + 1).padStart(9, '0')}`;
}
