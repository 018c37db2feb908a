/** Where each of a game's files lies among the Blobs in IndexedDB. */

/** The hash and the size of each file in turn. A record of format 1, which holds plain bytes, has one hash as its key. */
export type RecordKey = (string | number)[];

/** Files end to end in one Blob, which stays on disk. A Blob for each small file would be slow to write and to list. */
export interface BlobRecord {
  readonly key: RecordKey;
  readonly blob: Blob;
}

export interface Location {
  readonly hash: string;
  readonly record: BlobRecord;
  readonly start: number;
  readonly end: number;
}

export function joinRecord(files: readonly (readonly [hash: string, content: Blob | Uint8Array])[]): BlobRecord {
  return {
    key: files.flatMap(([hash, content]) => [hash, content instanceof Blob ? content.size : content.length]),
    blob: new Blob(files.map(([, content]) => content as BlobPart)),
  };
}

export function locationsIn(record: BlobRecord): Location[] {
  const locations: Location[] = [];
  for (let [i, start] = [0, 0]; i < record.key.length; i += 2) {
    locations.push({ hash: record.key[i] as string, record, start, end: (start += record.key[i + 1] as number) });
  }
  return locations;
}

export const blobAt = ({ record, start, end }: Location): Blob => record.blob.slice(start, end);

/** A record without some of its files. */
export function recordWithout(record: BlobRecord, removed: ReadonlySet<string>): BlobRecord {
  const kept = locationsIn(record).filter(({ hash }) => !removed.has(hash));
  return joinRecord(kept.map((location) => [location.hash, blobAt(location)]));
}
