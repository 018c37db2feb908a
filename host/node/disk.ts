import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

/** A file's bytes as a plain array, whose `slice` copies as a `Buffer`'s does not. */
export function readBytes(file: string): Uint8Array {
  const { buffer, byteOffset, length } = readFileSync(file);
  return new Uint8Array(buffer, byteOffset, length);
}

const PASSING_ERRORS = ['EPERM', 'EACCES', 'EBUSY'];
/** The waits double up to this, and so come to about twice as much. */
const MAX_RETRY_MS = 320;

export function readIfPresent(file: string): Uint8Array | undefined {
  try {
    return readBytes(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** On Windows a rename fails for a moment while a virus scanner or an indexer has either file open. */
export function renameWithRetries(from: string, to: string, rename = renameSync): void {
  for (let delay = 5; ; delay *= 2) {
    try {
      return rename(from, to);
    } catch (error) {
      if (!PASSING_ERRORS.includes((error as NodeJS.ErrnoException).code ?? '') || delay > MAX_RETRY_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    }
  }
}

/**
 * Replaces a file so that a kill at any moment leaves the old content or the new.
 * @param scratch A folder on the same disk, for the file while it is incomplete.
 */
export function writeAtomically(file: string, content: Uint8Array | string, scratch = dirname(file)): void {
  for (const folder of [dirname(file), scratch]) mkdirSync(folder, { recursive: true });
  const partial = join(scratch, `.${randomUUID()}.partial`);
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
