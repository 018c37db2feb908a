import { randomUUID } from 'node:crypto';
import { constants, statSync } from 'node:fs';
import { access, mkdir, open, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import lockfile from 'proper-lockfile';
import { decodeTextFileStrictly } from '../core/assets/text-file.ts';
import { messageOf } from '../core/errors.ts';
import { readIfPresent, renameWithRetriesAsync } from '../host/node/disk.ts';
import { digestOf, type KeyArchive, type PlayerRecord, type PlayerStorage } from './storage.ts';

/** More would only lengthen the queue of Node's file threads, in which a save waits while it holds its lock. */
const MAX_SAVES_AT_ONCE = 32;
/** The lock of a killed process is taken over when it is `stale` milliseconds old. The retries outlast that. */
const LOCKING = { realpath: false, stale: 5000, retries: { retries: 80, minTimeout: 2, maxTimeout: 100 } };

/** @param owner Whose record it is, for errors. */
export function readRecordFile<State>(file: string, owner: string): PlayerRecord<State> | undefined {
  const bytes = readIfPresent(file);
  try {
    const record: unknown = bytes && JSON.parse(decodeTextFileStrictly(bytes));
    if (bytes && (typeof record !== 'object' || !record)) throw new Error('it is not a JSON object');
    return record as PlayerRecord<State> | undefined;
  } catch (cause) {
    throw new Error(`the record of ${owner} in ${file} is damaged: ${messageOf(cause)}`, { cause });
  }
}

/** Makes the names in a folder durable. Windows cannot open a folder. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

/**
 * Keeps each record as `DIGEST.json`, which a kill or a power cut leaves wholly old or wholly new, and each archived key
 * as an empty file in `DIGEST.keys/`. Processes that share the folder lose nothing, but do not hear of each other.
 */
export class FileStorage<State> implements PlayerStorage<State> {
  private readonly limit = pLimit(MAX_SAVES_AT_ONCE);

  constructor(readonly folder: string) {}

  readonly keys: KeyArchive = {
    add: (player, keys) =>
      this.limit(async () => {
        const folder = this.pathOf(player, 'keys');
        const isNew = await mkdir(folder, { recursive: true });
        for (const key of keys) await writeFile(join(folder, key), '');
        await syncFolder(folder);
        if (isNew) await syncFolder(this.folder);
      }),
    has: (player, key) => statSync(join(this.pathOf(player, 'keys'), key), { throwIfNoEntry: false }) !== undefined,
  };

  /** It is synchronous, because in the file threads a read would wait behind other players' saves. */
  load(player: string): PlayerRecord<State> | undefined {
    return readRecordFile(this.pathOf(player, 'json'), player);
  }

  /** Resolves once the disk has the record. */
  save(player: string, record: PlayerRecord<State>): Promise<boolean> {
    const json = JSON.stringify(record);
    return this.limit(async () => {
      const partial = join(this.folder, `.${randomUUID()}.partial`);
      await this.check();
      try {
        await writeFile(partial, json, { flush: true });
        if (!(await this.swap(player, record.revision - 1, partial))) return false;
        await syncFolder(this.folder);
        return true;
      } finally {
        await rm(partial, { force: true });
      }
    });
  }

  /** Makes the folder if it is missing. Players are private, so Git is told to leave it alone. */
  async check(): Promise<void> {
    if (await mkdir(this.folder, { recursive: true })) {
      await writeFile(join(this.folder, '.gitignore'), '*\n');
      await syncFolder(dirname(this.folder));
    }
    await access(this.folder, constants.W_OK);
  }

  private async swap(player: string, expected: number, partial: string): Promise<boolean> {
    const file = this.pathOf(player, 'json');
    let lost: Error | undefined;
    const unlock = await lockfile.lock(file, { ...LOCKING, onCompromised: (error) => (lost = error) });
    try {
      if (lost) throw lost;
      if ((readRecordFile(file, player)?.revision ?? 0) !== expected) return false;
      await renameWithRetriesAsync(partial, file);
      return true;
    } finally {
      if (!lost) await unlock();
    }
  }

  private pathOf(player: string, extension: 'json' | 'keys'): string {
    return join(this.folder, `${digestOf(player)}.${extension}`);
  }
}
