import { MemorySaveStore, type SaveStore } from '../../../core/assets/save-store.ts';
import { messageOf } from '../../../core/errors.ts';
import { BlobReader } from '../../../core/platform/blob-reader.ts';
import { toBytes } from '../../../vm/strings.ts';
import { Journal } from './journal.ts';
import { Migration } from './migration.ts';
import { Replica } from './replica.ts';
import { BrowserSaveStore } from './store.ts';
import { WriteQueue } from './write-queue.ts';

/** The number is the format. Each is followed by the game's name. */
const DATABASE = 'moonstage.saves.2/';
const JOURNAL = 'moonstage.journal.2/';
const FORMAT_1 = 'moonstage.saves.1/';

function localStorageIfAllowed(): Storage | undefined {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/** Where the database cannot be read, nothing may be written: a game that starts afresh would replace the real saves. */
export async function openBrowserSaves(name: string, warn: (message: string) => void): Promise<SaveStore> {
  const storage = localStorageIfAllowed();
  const [journalPrefix, oldPrefix] = [JOURNAL, FORMAT_1].map((prefix) => `${prefix}${encodeURIComponent(name)}/`);
  const oldItems = (): string[] => Object.keys(storage ?? {}).filter((item) => item.startsWith(oldPrefix));
  const listening = new AbortController();
  const blobs = new BlobReader();
  let [replica, migration]: [Replica?, Migration?] = [];
  try {
    const journal = new Journal(storage, journalPrefix, () => migration?.makeRoom() ?? false);
    const copy = (replica = new Replica(DATABASE + name, blobs));
    const queue = new WriteQueue(copy, journal);
    const store = new BrowserSaveStore(copy, queue, blobs, () => {
      listening.abort();
      queue.setLeaving(true);
      void queue.settled().then(() => [queue.stopRetrying(), copy.close()]);
    });
    const migrate = async (items: readonly string[]): Promise<void> => {
      if (!storage || items.length === 0) return;
      await (migration ??= new Migration(storage, oldPrefix, store, copy.index, queue, warn)).run(items);
    };

    // Another tab may move an entry from the journal to the database while that is being read.
    const journaled = journal.entries();
    await copy.load();
    for (const entry of [...journaled, ...journal.entries()]) queue.adopt(entry);
    followPage(copy, queue, listening.signal);
    const onStorage = ({ key, newValue }: StorageEvent): void => {
      if (key === null || newValue === null) return;
      const entry = journal.entryAt(key);
      if (entry) queue.adopt(entry);
      else if (key.startsWith(oldPrefix)) void migrate([key]);
    };
    window.addEventListener('storage', onStorage, { signal: listening.signal });
    await migrate(oldItems());
    if (!storage) warn('this browser denies storage in localStorage, so what is saved as the page closes may be lost');
    return store;
  } catch (error) {
    listening.abort();
    replica?.close();
    warn(`this browser denies storage, so saves last only until the page closes (${messageOf(error)})`);
    const store = new MemorySaveStore();
    for (const item of oldItems()) store.write(item.slice(oldPrefix.length), toBytes(storage?.getItem(item) ?? ''));
    return store;
  }
}

/** A page that is hidden may be ended without notice, and one that was frozen has missed what other tabs stored. */
function followPage(replica: Replica, queue: WriteQueue, signal: AbortSignal): void {
  const onChange = ({ type }: Event): void => {
    const leaving = type === 'pagehide' || document.hidden;
    queue.setLeaving(leaving);
    if (!leaving) void replica.refresh();
  };
  // In the capture phase, so that this comes before the game's own handlers.
  for (const type of ['visibilitychange', 'pagehide', 'pageshow']) {
    window.addEventListener(type, onChange, { signal, capture: true });
  }
  queue.setLeaving(document.hidden);
}
