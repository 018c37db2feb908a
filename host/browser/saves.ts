import { MemorySaveStore, type SaveStore } from '../../core/assets/save-store.ts';
import { messageOf } from '../../core/errors.ts';
import { fromBytes, toBytes } from '../../vm/strings.ts';

/** Keys are `moonstage.saves.1/<name>/<path>`, where 1 is the format, and values hold one byte in each character. */
const PREFIX = 'moonstage.saves.1/';

/** Saves in `localStorage`, the one store that a browser writes synchronously, as Cocos scripts expect. */
class LocalSaveStore implements SaveStore {
  constructor(
    private readonly storage: Storage,
    private readonly prefix: string,
  ) {}

  paths(): Iterable<string> {
    const keys = Object.keys(this.storage).filter((key) => key.startsWith(this.prefix));
    return keys.map((key) => key.slice(this.prefix.length));
  }

  has(path: string): boolean {
    return this.storage.getItem(this.prefix + path) !== null;
  }

  read(path: string): Uint8Array | undefined {
    const value = this.storage.getItem(this.prefix + path);
    return value === null ? undefined : toBytes(value);
  }

  write(path: string, bytes: Uint8Array): void {
    this.storage.setItem(this.prefix + path, fromBytes(bytes));
  }

  remove(path: string): void {
    this.storage.removeItem(this.prefix + path);
  }
}

export function openBrowserSaves(name: string, warn: (message: string) => void): SaveStore {
  try {
    localStorage.getItem(PREFIX);
    return new LocalSaveStore(localStorage, `${PREFIX}${encodeURIComponent(name)}/`);
  } catch (error) {
    warn(`this browser denies storage, so saves last only until the page closes (${messageOf(error)})`);
    return new MemorySaveStore();
  }
}
