import { createHash, randomUUID } from 'node:crypto';
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  promises,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** An incomplete file names its machine and its process. Those of the first release name neither. */
const PARTIAL = /^\.(?:([\da-f]{8})\.(\d+)\.)?[\da-f-]{36}\.partial$/;
const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
/** No write takes this long. */
const ABANDONED_MS = 10 * 60_000;

/** A file's bytes as a plain array, whose `slice` copies as a `Buffer`'s does not. */
export function readBytes(file: string): Uint8Array {
  const { buffer, byteOffset, length } = readFileSync(file);
  return new Uint8Array(buffer, byteOffset, length);
}

const PASSING_ERRORS = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_DELAYS_MS = [5, 10, 20, 40, 80, 160, 320];

export function readIfPresent(file: string): Uint8Array | undefined {
  try {
    return readBytes(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/**
 * The milliseconds to wait before a rename is tried again. It throws the error if to wait will not help. On Windows a
 * rename fails for a moment while a virus scanner, an indexer or a reader has either file open.
 */
function retryDelay(error: unknown, retries: number): number {
  const isPassing = PASSING_ERRORS.includes((error as NodeJS.ErrnoException).code ?? '');
  if (!isPassing || retries === RETRY_DELAYS_MS.length) throw error;
  return RETRY_DELAYS_MS[retries];
}

export function renameWithRetries(from: string, to: string, rename = renameSync): void {
  for (let retries = 0; ; retries++) {
    try {
      return rename(from, to);
    } catch (error) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, retryDelay(error, retries));
    }
  }
}

export async function renameWithRetriesAsync(from: string, to: string): Promise<void> {
  for (let retries = 0; ; retries++) {
    try {
      return await promises.rename(from, to);
    } catch (error) {
      await sleep(retryDelay(error, retries));
    }
  }
}

const partialFile = (folder: string): string => join(folder, `.${MACHINE}.${process.pid}.${randomUUID()}.partial`);

/**
 * Replaces a file so that a kill at any moment leaves the old content or the new.
 * @param scratch A folder on the same disk, for the file while it is incomplete.
 */
export function writeAtomically(file: string, content: Uint8Array | string, scratch = dirname(file)): void {
  for (const folder of [dirname(file), scratch]) mkdirSync(folder, { recursive: true });
  const partial = partialFile(scratch);
  try {
    const descriptor = openSync(partial, 'w');
    try {
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameWithRetries(partial, file);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** As `writeAtomically`, off the game's thread, and into folders that exist. */
export async function writeAtomicallyAsync(
  file: string,
  content: Uint8Array | AsyncIterable<Uint8Array>,
  scratch: string,
): Promise<void> {
  const partial = partialFile(scratch);
  try {
    const handle = await promises.open(partial, 'w');
    try {
      await promises.writeFile(handle, content);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await renameWithRetriesAsync(partial, file);
  } catch (error) {
    await promises.rm(partial, { force: true });
    throw error;
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Removes what killed processes left of `writeAtomically` in a folder, and nothing that is still being written. */
export function removePartialFiles(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const [matched, machine, pid] = PARTIAL.exec(name) ?? [];
      if (!matched) continue;
      const age = Date.now() - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity);
      if (age > ABANDONED_MS || (machine === MACHINE && hasEnded(Number(pid))))
        rmSync(join(folder, name), { force: true });
    }
  } catch {
    // A folder that is missing or read-only can be left as it is.
  }
}

/** The files below a folder, as paths from it with forward slashes. Links are followed, unless they loop. */
export function listFiles(
  folder: string,
  filter: (name: string) => boolean = () => true,
  ancestors: readonly string[] = [],
): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const real = realpathSync(folder);
  if (ancestors.includes(real)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (!filter(entry.name)) return [];
    const path = join(folder, entry.name);
    const kind = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
    return kind?.isFile()
      ? [entry.name]
      : listFiles(path, filter, [...ancestors, real]).map((inner) => `${entry.name}/${inner}`);
  });
}
