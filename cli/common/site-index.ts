import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import { readIfPresent, removePartialFiles } from '../../host/node/disk.ts';
import { checkManifest, type Manifest } from '../../host/project/manifest.ts';
import { BLOB_FOLDER, SITE_MANIFEST } from '../../host/project/site.ts';
import { CHANNEL_FOLDER, checkRelease, headPath, type Release } from '../../host/update/release.ts';
import { RELEASE_FOLDER, releasePath } from '../../host/update/release.ts';

/** Of a channel's newest release and everyone's, the one that the channel's testers get. */
export const newerOf = (own: Release | undefined, common: Release | undefined): Release | undefined =>
  (own?.sequence ?? 0) > (common?.sequence ?? 0) ? own : common;

/** What a site's folder holds. It needs no key, and so checks no signature. */
export class SiteIndex {
  constructor(readonly folder: string) {}

  /** Rising. A release that was interrupted before it became the head has used its number too. */
  sequences(): number[] {
    return this.names(RELEASE_FOLDER, /^(\d+)\.json$/)
      .map(Number)
      .sort((a, b) => a - b);
  }

  channels(): string[] {
    return this.names(CHANNEL_FOLDER, /^([\w-]+)\.json$/).sort();
  }

  release(sequence: number): Release | undefined {
    return this.read(releasePath(sequence), ({ release }) => checkRelease(release));
  }

  /** The newest release of a channel, or of those for everyone. */
  head(channel?: string): Release | undefined {
    return this.read(headPath(channel), ({ release }) => checkRelease(release));
  }

  /** The files that `build` has put here. */
  build(): Manifest | undefined {
    return this.read(SITE_MANIFEST, checkManifest);
  }

  /** A command that was killed may have left some, which would be uploaded for ever. */
  removePartialFiles(): void {
    for (const each of ['', BLOB_FOLDER, RELEASE_FOLDER, CHANNEL_FOLDER]) removePartialFiles(join(this.folder, each));
  }

  private names(folder: string, pattern: RegExp): string[] {
    const path = join(this.folder, folder);
    return (existsSync(path) ? readdirSync(path) : []).flatMap((name) => pattern.exec(name)?.[1] ?? []);
  }

  private read<T>(path: string, check: (data: { release?: unknown }) => T): T | undefined {
    const file = join(this.folder, path);
    const bytes = readIfPresent(file);
    try {
      return bytes && check((JSON.parse(decodeTextFile(bytes)) as object | null) ?? {});
    } catch (cause) {
      throw new Error(`cannot read ${file}: ${messageOf(cause)}`, { cause });
    }
  }
}
