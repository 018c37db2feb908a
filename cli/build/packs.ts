import { readFileSync } from 'node:fs';
import { describeFile } from '../../host/project/describe.ts';
import { hashBytes } from '../../host/project/hash.ts';
import { type FileEntry, isResident, type Pack } from '../../host/project/manifest.ts';
import { blobFile, storeBlob } from './blobs.ts';

type File = readonly [path: string, entry: FileEntry];

/** In bytes. A larger file is worth a request of its own. */
const MAX_FILE_SIZE = 64 * 1024;
/** A browser fetches fewer than this side by side. */
const MIN_FILES = 6;

/**
 * True of one path in 32, and a pack ends at each. So a file that is edited, added or deleted changes one or two packs,
 * and the others stay in players' caches.
 */
const endsPack = (path: string): boolean => parseInt(hashBytes(Buffer.from(path)).slice(0, 2), 16) < 8;

/** Joins the small scripts and data files, whose blobs are in the site already. */
export function storePacks(site: string, files: readonly File[]): Pack[] {
  const groups: File[][] = [[]];
  for (const [path, entry] of files) {
    if (!isResident(path, entry) || entry.size > MAX_FILE_SIZE) continue;
    const group = groups[groups.length - 1];
    group.push([path, entry]);
    if (group.length >= MIN_FILES && endsPack(path)) groups.push([]);
  }
  return groups
    .filter((group) => group.length >= MIN_FILES)
    .map((group) => {
      const bytes = Buffer.concat(group.map(([, entry]) => readFileSync(blobFile(site, entry))));
      const entry = describeFile(bytes);
      storeBlob(site, entry, bytes);
      return { sha256: entry.sha256, paths: group.map(([path]) => path) };
    });
}
