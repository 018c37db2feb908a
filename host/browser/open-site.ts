import { requestSync as fetchSync } from '../../core/platform/sync-request.ts';
import type { ManifestProject } from '../project/manifest-project.ts';
import { openSite, type SiteOptions } from '../project/site.ts';
import type { UpdateStore } from '../update/store.ts';

interface BrowserSiteOptions extends Pick<SiteOptions, 'earlier' | 'onProgress'> {
  /** Under which the game's data is stored. Without one, files are kept in memory. */
  readonly name?: string | null;
}

export async function openBrowserStore(name: string | null): Promise<UpdateStore | undefined> {
  return name === null ? undefined : (await import('./updates.ts')).BrowserUpdateStore.open(name);
}

export function openBrowserSite(address: string | URL, options: BrowserSiteOptions = {}): Promise<ManifestProject> {
  const { name = null, onProgress } = options;
  const openStore = (): Promise<UpdateStore | undefined> => openBrowserStore(name);
  return openSite(address, {
    ...options,
    fetchSync,
    openStored: async (base, manifest) =>
      (await import('../update/downloads/site.ts')).openStoredSite(base, manifest, {
        fetchSync,
        openStore,
        onProgress,
      }),
  });
}
