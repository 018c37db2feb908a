import { readFileSync } from 'node:fs';
import { hashBytes } from '../../host/project/hash.ts';
import type { ListedFile } from '../../host/project/manifest.ts';
import { ARCHIVE_HEADER } from '../../host/update/downloads/archives.ts';
import { blobFile, storeBlob } from './blobs.ts';

/** In bytes. A larger file is worth a request of its own. */
const MAX_FILE_SIZE = 64 * 1024;
/** In bytes. A script that is late waits for its whole archive. */
const MAX_ARCHIVE_SIZE = 512 * 1024;
const BYTE_ORDER_MARKS = ['efbbbf', 'feff', 'fffe'];

/**
 * True of one path in 32, and an archive ends at each. So a file that is edited, added or deleted changes few archives,
 * and the others stay as they are on the site.
 */
const endsArchive = (path: string): boolean => parseInt(hashBytes(Buffer.from(path)).slice(0, 2), 16) < 8;

/** A blocking request cannot read such a file as it is, so it needs an archive however large it is. */
function startsWithByteOrderMark(bytes: Buffer): boolean {
  return BYTE_ORDER_MARKS.some((mark) => bytes.toString('hex', 0, 3).startsWith(mark));
}

function* batchesOf(files: readonly ListedFile[]): Iterable<ListedFile[]> {
  let [batch, size]: [ListedFile[], number] = [[], 0];
  for (const file of files) {
    if (file.entry.size > MAX_FILE_SIZE) {
      yield [file];
      continue;
    }
    batch.push(file);
    size += file.entry.size;
    if (size <= MAX_ARCHIVE_SIZE - MAX_FILE_SIZE && !endsArchive(file.path)) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/**
 * Joins small files, whose blobs are in the site already.
 * @param sets Files that are downloaded together, each sorted by path. No archive has files of two sets.
 * @returns The hash of each archive, and for each path that is in one, its index.
 */
export function storeArchives(site: string, sets: Iterable<readonly ListedFile[]>) {
  const [hashes, indexOf] = [[] as string[], new Map<string, number>()];
  for (const batch of [...sets].flatMap((files) => [...batchesOf(files)])) {
    const contents = batch.map(({ entry }) => readFileSync(blobFile(site, entry)));
    if (batch.length === 1 && !startsWithByteOrderMark(contents[0])) continue;
    const bytes = Buffer.concat([Buffer.from(ARCHIVE_HEADER), ...contents]);
    const sha256 = hashBytes(bytes);
    storeBlob(site, { sha256, size: bytes.length }, bytes);
    for (const { path } of batch) indexOf.set(path, hashes.length);
    hashes.push(sha256);
  }
  return { hashes, indexOf };
}
