import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type FileEntry, isHash, type Manifest, MANIFEST_FORMAT } from '../project/manifest.ts';
import { writeAtomically } from './disk.ts';
import type { FolderProject } from './folder-project.ts';
import { UPDATES } from './folder-updates.ts';

/** It can be deleted at any time. */
const CACHE = 'bundled.json';
const CACHE_FORMAT = 1;
const READ_BYTES = 2 ** 20;

/** The hash of each file, by a text that changes whenever the file does. */
type Hashes = Readonly<Record<string, unknown>>;

function readCache(file: string | undefined): Hashes {
  try {
    const { format, hashes } = JSON.parse(readFileSync(file ?? '', 'utf8')) as { format?: unknown; hashes?: Hashes };
    return (format === CACHE_FORMAT && hashes) || {};
  } catch {
    return {};
  }
}

function hashFile(file: string, buffer: Uint8Array): string {
  const [hash, descriptor] = [createHash('sha256'), openSync(file, 'r')];
  try {
    for (let read; (read = readSync(descriptor, buffer)) > 0;) hash.update(buffer.subarray(0, read));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}

/**
 * The size and the hash of each file of a folder. No file is ever whole in memory, and with a data folder none is read
 * again until it has changed.
 */
export function describeFolder(project: FolderProject, data?: string | null): Manifest {
  const cacheFile = data ? join(data, UPDATES, CACHE) : undefined;
  const [cached, hashes] = [readCache(cacheFile), {} as Record<string, string>];
  const buffer = new Uint8Array(READ_BYTES);
  const files = [...project.files].map(([path, file]): [string, FileEntry] => {
    const { size, mtimeMs, ctimeMs, ino } = statSync(file);
    const version = `${path} ${size} ${mtimeMs} ${ctimeMs} ${ino}`;
    hashes[version] = isHash(cached[version]) ? (cached[version] as string) : hashFile(file, buffer);
    return [path, { size, sha256: hashes[version] }];
  });
  try {
    const isStale = Object.keys(hashes).some((version) => hashes[version] !== cached[version]);
    if (cacheFile && isStale) writeAtomically(cacheFile, JSON.stringify({ format: CACHE_FORMAT, hashes }));
  } catch {
    // The next start hashes the files again.
  }
  return { format: MANIFEST_FORMAT, files: Object.fromEntries(files) };
}
