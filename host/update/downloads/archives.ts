import { type ListedFile, listedFiles, type Manifest } from '../../project/manifest.ts';

/** An archive starts with this, because a blocking request would decode a body that starts with a byte order mark. */
export const ARCHIVE_HEADER = 'MSA1';

/** A blob that holds several files, to be fetched in one request: the header, and the files end to end by path. */
export class Archive {
  readonly files: ListedFile[] = [];
  size = ARCHIVE_HEADER.length;

  constructor(private readonly sha256: string) {}

  /** @param path What errors call it. */
  blob(path: string): ListedFile {
    return { path, entry: { sha256: this.sha256, size: this.size } };
  }

  /** Its files' bytes, by their hashes. */
  split(bytes: Uint8Array): Map<string, Uint8Array> {
    let end = ARCHIVE_HEADER.length;
    return new Map(this.files.map(({ entry }) => [entry.sha256, bytes.slice(end, (end += entry.size))]));
  }
}

/** A manifest's archives, by their index. */
export function archivesOf(manifest: Manifest): Archive[] {
  const archives = (manifest.archives ?? []).map((hash) => new Archive(hash));
  for (const file of listedFiles(manifest, Object.keys(manifest.files).sort())) {
    const archive = archives[file.entry.archive ?? -1] as Archive | undefined;
    if (!archive) continue;
    archive.files.push(file);
    archive.size += file.entry.size;
  }
  return archives;
}
