import { type ListedFile, listedFiles, type Manifest } from '../../project/manifest.ts';
import { type Archive, archivesOf } from './archives.ts';
import type { BlobSite } from './blob-site.ts';

/** In bytes: about what one more request costs in time. */
const REQUEST_COST = 8192;

/** One download: a file, or the files that are wanted of an archive. */
export interface BlobRequest {
  readonly files: readonly ListedFile[];
  readonly archive?: Archive;
}

export const sizeOf = (files: readonly ListedFile[]): number => files.reduce((sum, { entry }) => sum + entry.size, 0);

/** A site, and the files that a manifest says it has. Files are known by their hash, so any version may ask it. */
export class Origin {
  private index: Map<string, Archive | undefined> | undefined = undefined;

  constructor(
    readonly site: BlobSite,
    private readonly manifest: Manifest,
  ) {}

  /** For each hash, an archive that has it. A start that needs no download never builds this. */
  private get archives(): Map<string, Archive | undefined> {
    if (this.index) return this.index;
    const [archives, index] = [archivesOf(this.manifest), new Map<string, Archive | undefined>()];
    const { files, start = [] } = this.manifest;
    for (const { entry } of listedFiles(this.manifest, [...start, ...Object.keys(files)])) {
      index.set(entry.sha256, index.get(entry.sha256) ?? archives[entry.archive ?? -1]);
    }
    return (this.index = index);
  }

  has({ entry }: ListedFile): boolean {
    return this.archives.has(entry.sha256);
  }

  archiveOf({ entry }: ListedFile): Archive | undefined {
    return this.archives.get(entry.sha256);
  }
}

/** The requests for some files, in the order of the files. An archive is fetched when that costs less than its files. */
export function planRequests(files: readonly ListedFile[], archiveOf: (file: ListedFile) => Archive | undefined) {
  const batches = new Map<Archive | ListedFile, ListedFile[]>();
  for (const file of files) {
    const key = archiveOf(file) ?? file;
    if (!batches.get(key)?.push(file)) batches.set(key, [file]);
  }
  return [...batches].flatMap(([key, wanted]): BlobRequest[] => {
    const isCheaper = 'files' in key && key.size < sizeOf(wanted) + REQUEST_COST * (wanted.length - 1);
    return isCheaper ? [{ files: wanted, archive: key }] : wanted.map((file) => ({ files: [file] }));
  });
}
