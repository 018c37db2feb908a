import { isQuotaError } from './database.ts';
import { type Entry, FILE, sizeOf } from './entries.ts';
import type { Journal } from './journal.ts';
import type { Replica } from './replica.ts';

/** The least time between two transactions, so that a value set in every frame does not keep the disk busy. */
const PAUSE_MS = 100;
const RETRY_MS = 5000;
/** The journal takes a write that the database refuses if it is this small, and so much of files in all. */
const MAX_DEFERRED_BYTES = 256 * 1024;
const MAX_DEFERRED_FILE_BYTES = 2 ** 20;

/** Entries that are stored together or not at all, and never go to the journal. */
export interface Group {
  /** They have a copy elsewhere, so they stand even if the database refuses them. */
  readonly hasCopy?: boolean;
  resolve(): void;
  reject(error: unknown): void;
}

interface Write {
  readonly entry: Entry;
  readonly group?: Group;
  /** The stamp of the first write that was merged into this one. */
  since: string;
  state: 'queued' | 'writing' | 'deferred';
  journaled: boolean;
}

const isFileRemoval = ({ name, content }: Entry): boolean => content === undefined && name.startsWith(FILE);
const isFileWrite = ({ name, revision, content }: Entry): boolean =>
  content !== undefined && revision === 0 && name.startsWith(FILE);
const inOrder = (writes: Iterable<Write>): Write[] => [...writes].sort((a, b) => (a.since < b.since ? -1 : 1));

/**
 * Brings a tab's writes to the database. One that is refused waits in the journal if it is small, and is otherwise
 * undone alone. A file is never removed ahead of an earlier write, which may be its new copy.
 */
export class WriteQueue {
  onFailure: (entry: Entry, error: unknown) => void = () => {};
  onStored: (entries: readonly Entry[]) => void = () => {};
  private readonly writes = new Map<Entry, Write>();
  private readonly groups = new Set<Group>();
  private transactions = 0;
  private scheduled = false;
  private pause: ReturnType<typeof setTimeout> | undefined = undefined;
  private retry: ReturnType<typeof setTimeout> | undefined = undefined;
  private leaving = false;
  private waiting: (() => void)[] = [];

  constructor(
    private readonly replica: Replica,
    private readonly journal: Journal,
  ) {
    replica.onDropped = (entry) => this.forget(entry);
  }

  /** The entry can be read at once. */
  add(entry: Entry, group?: Group, journaled = false): void {
    const write: Write = { entry, group, since: entry.stamp, state: 'queued', journaled };
    this.replica.add(entry);
    for (const old of group ? [] : this.replica.index.replacedBy(entry)) {
      const merged = this.writes.get(old);
      if (merged?.state !== 'queued' || merged.journaled || merged.group) continue;
      if (merged.since < write.since && !isFileRemoval(entry)) write.since = merged.since;
      this.replica.drop(old);
    }
    this.writes.set(entry, write);
    if (group) this.groups.add(group);
    this.schedule();
  }

  /** Takes over an entry of the journal, whose tab may be gone. */
  adopt(entry: Entry): void {
    const known = this.replica.index.find([entry.name, entry.stamp, entry.revision]);
    const write = known && this.writes.get(known);
    if (write) write.journaled = true;
    else if (known) this.journal.remove(entry);
    else this.add(entry, undefined, true);
  }

  /** While set, the page may end at any moment, so writes go to the journal and to the database at once. */
  setLeaving(leaving: boolean): void {
    this.leaving = leaving;
    this.flush();
  }

  /** Resolves when every write has been stored, deferred or undone. */
  settled(): Promise<void> {
    return new Promise((resolve) => {
      this.waiting.push(resolve);
      this.flush();
    });
  }

  isStored(entry: Entry): boolean {
    return !this.writes.has(entry);
  }

  stopRetrying(): void {
    clearTimeout(this.retry);
  }

  private schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    queueMicrotask(() => {
      this.scheduled = false;
      this.flush();
    });
  }

  private flush(): void {
    const urgent = this.leaving || this.waiting.length > 0 || this.groups.size > 0;
    const busy = this.transactions > 0;
    if (this.leaving) this.journalAll();
    else if (busy || (this.pause !== undefined && !urgent)) return;
    const batch = inOrder(this.writes.values()).filter(
      ({ state, entry, group }) => state === 'queued' && !(busy && (group || isFileRemoval(entry))),
    );
    if (batch.length > 0) return void this.commit(batch);
    if (busy) return;
    // Newer writes have replaced all that these had.
    for (const group of this.groups) group.resolve();
    this.groups.clear();
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  private async commit(batch: readonly Write[]): Promise<void> {
    const units = new Map<object, Write[]>();
    for (const write of batch) {
      write.state = 'writing';
      const unit = units.get(write.group ?? write);
      if (unit) unit.push(write);
      else units.set(write.group ?? write, [write]);
    }
    this.transactions++;
    await this.store([...units.values()]);
    this.transactions--;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      this.pause = undefined;
      this.flush();
    }, PAUSE_MS);
    this.flush();
  }

  /** A batch that fails is halved, until the writes at fault stand alone. */
  private async store(units: readonly Write[][]): Promise<void> {
    const writes = units.flat().filter(({ entry }) => this.writes.has(entry));
    const entries = writes.map(({ entry }) => entry);
    if (writes.length === 0) return;
    try {
      await this.replica.store(entries);
    } catch (error) {
      if (units.length === 1) return this.refuse(writes, error);
      await this.store(units.slice(0, units.length >> 1));
      return this.store(units.slice(units.length >> 1));
    }
    for (const { entry, group } of writes) {
      this.forget(entry);
      if (group && this.groups.delete(group)) group.resolve();
    }
    this.onStored(entries);
  }

  private refuse(writes: readonly Write[], error: unknown): void {
    const [{ entry, group }] = writes;
    if (group) {
      this.groups.delete(group);
      if (group.hasCopy) this.defer(writes);
      else for (const write of writes) this.replica.drop(write.entry);
      return group.reject(error);
    }
    // A newer write has been stored meanwhile.
    if (!this.writes.has(entry)) return;
    if (!this.keepInJournal(writes[0], error)) return this.undo(writes[0], error);
    this.defer(writes);
    for (const old of this.replica.index.replacedBy(entry)) if (this.writes.has(old)) this.replica.drop(old);
  }

  private keepInJournal(write: Write, error: unknown): boolean {
    const { entry } = write;
    // A log that has filled the database must not fill the journal too.
    if (entry.revision > 0 && isQuotaError(error)) return false;
    if (write.journaled) return true;
    let fileBytes = entry.name.startsWith(FILE) ? sizeOf(entry.content) : 0;
    for (const { entry: other, journaled } of fileBytes > 0 ? this.writes.values() : []) {
      if (journaled && other.name.startsWith(FILE) && other.name !== entry.name) fileBytes += sizeOf(other.content);
    }
    const fits = sizeOf(entry.content) <= MAX_DEFERRED_BYTES && fileBytes <= MAX_DEFERRED_FILE_BYTES;
    return (write.journaled = fits && this.journal.add(entry));
  }

  private defer(writes: readonly Write[]): void {
    for (const write of writes) write.state = 'deferred';
    this.retry ??= setTimeout(() => {
      this.retry = undefined;
      for (const write of this.writes.values()) if (write.state === 'deferred') write.state = 'queued';
      this.flush();
    }, RETRY_MS);
  }

  /** What was appended to a write that failed goes with it, and so do the removals that came after it. */
  private undo({ entry, since }: Write, error: unknown): void {
    const later = isFileWrite(entry) ? [...this.writes.values()].filter((write) => write.since > since) : [];
    const undone = later
      .filter(
        ({ entry: other, group }) => !group && (other.name === entry.name ? other.revision > 0 : isFileRemoval(other)),
      )
      .map((write) => write.entry);
    for (const each of [entry, ...undone]) this.replica.drop(each);
    for (const each of [entry, ...undone.filter(isFileRemoval)]) this.onFailure(each, error);
  }

  private forget(entry: Entry): void {
    if (this.writes.get(entry)?.journaled) this.journal.remove(entry);
    this.writes.delete(entry);
  }

  /** Values go first, since files are more likely to use up the room. */
  private journalAll(): void {
    const writes = inOrder(this.writes.values()).filter(({ journaled, group }) => !journaled && !group);
    const missed = new Set<string>();
    for (const write of writes) if (!write.entry.name.startsWith(FILE)) write.journaled = this.journal.add(write.entry);
    for (const write of writes) {
      const { entry } = write;
      const follows = isFileRemoval(entry) ? missed.size > 0 : entry.revision > 0 && missed.has(entry.name);
      if (!entry.name.startsWith(FILE) || follows) continue;
      write.journaled = this.journal.add(entry);
      if (!write.journaled) missed.add(entry.name);
    }
  }
}
