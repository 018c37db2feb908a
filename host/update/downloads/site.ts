/** Loaded only for a site that is downloaded behind its game. */

import type { ManifestProject, OnProgress } from '../../project/manifest-project.ts';
import type { Manifest } from '../../project/manifest.ts';
import type { FetchSync } from '../../project/site.ts';
import { asRefusal } from '../refusal.ts';
import { MemoryUpdateStore, type UpdateStore } from '../store.ts';
import { BlobCache } from './blob-cache.ts';
import { BlobSite } from './blob-site.ts';
import { Origin } from './origin.ts';
import { StoredFiles } from './stored-files.ts';

interface StoredSiteOptions {
  readonly fetchSync: FetchSync;
  /** Gives `undefined` when the game keeps its data in memory. */
  readonly openStore: () => Promise<UpdateStore | undefined>;
  readonly onProgress?: OnProgress;
}

async function openCache({ openStore }: StoredSiteOptions): Promise<BlobCache> {
  try {
    const cache = new BlobCache((await openStore()) ?? new MemoryUpdateStore());
    await cache.refresh();
    return cache;
  } catch (error) {
    return Object.assign(new BlobCache(new MemoryUpdateStore()), { storageFailure: asRefusal(error).message });
  }
}

/** Removes the files of earlier builds. A store that has releases is collected by the update client alone. */
async function collect(cache: BlobCache, { files }: Manifest): Promise<void> {
  const garbage = await cache.store.hashes();
  if ((await cache.store.readState()) !== undefined) return;
  for (const { sha256 } of Object.values(files)) garbage.delete(sha256);
  if (garbage.size > 0) await cache.remove([...garbage]);
}

export async function openStoredSite(
  base: URL,
  manifest: Manifest,
  options: StoredSiteOptions,
): Promise<ManifestProject> {
  const cache = await openCache(options);
  const origins = [new Origin(new BlobSite(base, options.fetchSync), manifest)];
  const close = (): void => cache.store.close();
  const files = new StoredFiles(manifest, { cache, origins, close, collect: () => collect(cache, manifest) });
  return files.open({ onProgress: options.onProgress }).catch((error: unknown) => {
    close();
    throw error;
  });
}
