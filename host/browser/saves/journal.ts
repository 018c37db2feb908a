import { fromBytes, toBytes } from '../../../vm/strings.ts';
import { type Entry, type EntryKey, keyOf, sizeOf } from './entries.ts';

/** No browser's `localStorage` takes more. */
const MAX_BYTES = 5 * 2 ** 20;

/** The first character tells bytes from text and from a removal. Text is JSON, which keeps lone surrogates. */
function encode(content: Uint8Array | string | undefined): string {
  return content === undefined ? '-' : typeof content === 'string' ? JSON.stringify(content) : `=${fromBytes(content)}`;
}

function decode(text: string): Uint8Array | string | undefined {
  return text === '-' ? undefined : text[0] === '=' ? toBytes(text.slice(1)) : (JSON.parse(text) as string);
}

/**
 * Entries that are not in the database yet, in `localStorage`, the one store that a page can write while it closes.
 * Each has an item of its own, which whoever stores the entry removes.
 */
export class Journal {
  /** @param makeRoom Frees some of the storage, and tells whether it could. */
  constructor(
    private readonly storage: Storage | undefined,
    readonly prefix: string,
    private readonly makeRoom: () => boolean,
  ) {}

  /** Those of every tab. */
  entries(): Entry[] {
    return Object.keys(this.storage ?? {}).flatMap((item) => this.entryAt(item) ?? []);
  }

  entryAt(item: string): Entry | undefined {
    const text = item.startsWith(this.prefix) && this.storage?.getItem(item);
    if (!text) return undefined;
    try {
      const [name, stamp, revision] = JSON.parse(item.slice(this.prefix.length)) as EntryKey;
      const isKey = typeof name === 'string' && typeof stamp === 'string' && revision >= 0;
      return isKey ? { name, stamp, revision, content: decode(text) } : undefined;
    } catch {
      return undefined;
    }
  }

  /** Tells whether there was room. */
  add(entry: Entry): boolean {
    const { content } = entry;
    if (!this.storage || content instanceof Blob || sizeOf(content) > MAX_BYTES) return false;
    const text = encode(content);
    do {
      try {
        this.storage.setItem(this.itemOf(entry), text);
        return true;
      } catch {
        continue;
      }
    } while (this.makeRoom());
    return false;
  }

  remove(entry: Entry): void {
    this.storage?.removeItem(this.itemOf(entry));
  }

  private itemOf(entry: Entry): string {
    return this.prefix + JSON.stringify(keyOf(entry));
  }
}
