/** The start of an entry's name tells what it is: a file, one of `UserDefault`'s values, or a note of the migration. */
export const FILE = 'file/';
export const VALUE = 'value/';
export const MIGRATED = 'migrated/';

/** Larger contents are stored as Blobs, which stay on disk until they are read. */
export const MAX_INLINE_BYTES = 32 * 1024;

/** `undefined` is a removal. */
export type Content = Uint8Array | Blob | string | undefined;

/**
 * One write. The newest wins, so entries give the same saves in whatever order they arrive, and however often: from the
 * database, from the journal, or from another tab.
 */
export interface Entry {
  readonly name: string;
  /** Orders the writes to one name. */
  readonly stamp: string;
  /** 0 replaces all that is older. Any other is added to the end of a file, and replaces lower ones of its own stamp. */
  readonly revision: number;
  content: Content;
}

export type EntryKey = [name: string, stamp: string, revision: number];

export const keyOf = ({ name, stamp, revision }: Entry): EntryKey => [name, stamp, revision];

export function sizeOf(content: Content): number {
  return content instanceof Blob ? content.size : (content?.length ?? 0);
}

const TIME_DIGITS = 11;
/** Microseconds since 1970, in a form that sorts as text. */
export const stampAt = (time: number): string => time.toString(36).padStart(TIME_DIGITS, '0');

/** Gives stamps that follow the time of day, but never fall behind one that was seen, even if the clock is put back. */
export class Clock {
  private readonly tab = Math.random().toString(36).slice(2, 10);
  private time = 0;

  next(): string {
    this.time = Math.max(this.time + 1, Date.now() * 1000);
    return `${stampAt(this.time)}.${this.tab}`;
  }

  isOwn(stamp: string): boolean {
    return stamp.endsWith(`.${this.tab}`);
  }

  observe(stamp: string): void {
    this.time = Math.max(this.time, Number.parseInt(stamp.slice(0, TIME_DIGITS), 36) || 0);
  }
}

/** The entries that a tab knows. An old one is kept until a newer one is safe, so that a failed write can be undone. */
export class EntryIndex {
  /** Oldest first. */
  private readonly lists = new Map<string, Entry[]>();

  /** What exists of one kind, without the prefix. */
  names(prefix: string): string[] {
    const names = [...this.lists.keys()].filter((name) => name.startsWith(prefix) && this.exists(name));
    return names.map((name) => name.slice(prefix.length));
  }

  all(name: string): readonly Entry[] {
    return this.lists.get(name) ?? [];
  }

  newest(name: string): Entry | undefined {
    return this.lists.get(name)?.at(-1);
  }

  exists(name: string): boolean {
    return this.newest(name)?.content !== undefined;
  }

  /** The contents that make up a file, in order. */
  parts(name: string): Content[] {
    const list = this.all(name);
    const parts = [];
    for (let i = list.length - 1; i >= 0; i--) {
      const { stamp, revision, content } = list[i];
      if (content !== undefined && stamp !== list[i + 1]?.stamp) parts.push(content);
      if (revision === 0) break;
    }
    return parts.reverse();
  }

  find(key: EntryKey): Entry | undefined {
    const entry = this.all(key[0])[this.countUpTo(key) - 1] as Entry | undefined;
    return entry?.stamp === key[1] && entry.revision === key[2] ? entry : undefined;
  }

  add(entry: Entry): void {
    const list = this.lists.get(entry.name);
    if (list) list.splice(this.countUpTo(keyOf(entry)), 0, entry);
    else this.lists.set(entry.name, [entry]);
  }

  remove(entry: Entry): void {
    const [list, position] = [this.lists.get(entry.name), this.countUpTo(keyOf(entry)) - 1];
    if (list?.[position] === entry) list.splice(position, 1);
  }

  /** The entries that this one makes needless. */
  replacedBy(entry: Entry): Entry[] {
    const [list, end] = [this.all(entry.name), this.countUpTo(keyOf(entry)) - 1];
    if (list[end] !== entry) return [];
    return list.slice(entry.revision === 0 ? 0 : this.countUpTo([entry.name, entry.stamp, 0]), end);
  }

  /** How many of a name's entries are not newer than the key. */
  private countUpTo([name, stamp, revision]: EntryKey): number {
    const list = this.all(name);
    let [low, high] = [0, list.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const other = list[middle];
      if (other.stamp === stamp ? other.revision <= revision : other.stamp < stamp) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
