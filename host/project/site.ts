import { decodeTextFile } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import { type FileSource, ManifestProject, type OnProgress } from './manifest-project.ts';
import { checkManifest, type ListedFile, type Manifest } from './manifest.ts';

/** A site is this manifest, and beside it a folder of files named by their SHA-256. */
export const SITE_MANIFEST = 'project.json';
export const BLOB_FOLDER = 'blobs/';

/**
 * A GET that blocks until it is answered, and throws if the network fails.
 * @param limit In bytes. A longer body may be cut off after more than this.
 * @param timeout The seconds for which the server may be silent, where the platform can limit that.
 */
export type FetchSync = (url: string, limit: number, timeout?: number) => { status: number; body: Uint8Array };

export interface SiteOptions {
  readonly fetchSync: FetchSync;
  /** Opens a site that lists its `start`, and so is downloaded behind the game. */
  readonly openStored: (base: URL, manifest: Manifest) => Promise<ManifestProject>;
  /** The site as it was, whose unchanged files are not downloaded again. */
  readonly earlier?: ManifestProject;
  readonly onProgress?: OnProgress;
}

async function get(url: URL, cache: RequestCache): Promise<Uint8Array> {
  const response = await fetch(url, { cache });
  // `dev` answers this with why it cannot describe the project.
  if (response.status === 422) throw new Error(await response.text());
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** The folder that an address names, with or without its closing slash, and relative to the page if there is one. */
export function siteUrl(address: string | URL): URL {
  const url = new URL(address, globalThis.location?.href);
  if (!url.pathname.endsWith('/')) url.pathname += '/';
  return url;
}

/** Fetches each file by itself, and leaves keeping it to the HTTP cache. */
function directSource(base: URL, fetchSync: FetchSync): FileSource {
  const address = ({ entry }: ListedFile): URL => new URL(BLOB_FOLDER + entry.sha256, base);
  const checked = (bytes: Uint8Array, { entry: { size } }: ListedFile): Uint8Array => {
    if (bytes.length !== size) throw new Error(`${bytes.length} bytes came, not ${size}`);
    return bytes;
  };
  const failure = ({ path }: ListedFile, cause: unknown): Error =>
    new Error(`cannot download ${path}: ${messageOf(cause)}`, { cause });
  return {
    async load(file) {
      try {
        return checked(await get(address(file), 'default'), file);
      } catch (cause) {
        throw failure(file, cause);
      }
    },
    read(file) {
      try {
        const { status, body } = fetchSync(address(file).href, file.entry.size);
        if (status !== 200) throw new Error(`the server answered ${status}`);
        return checked(body, file);
      } catch (cause) {
        throw failure(file, cause);
      }
    },
  };
}

export async function openSite(address: string | URL, options: SiteOptions): Promise<ManifestProject> {
  const base = siteUrl(address);
  const url = new URL(SITE_MANIFEST, base);
  let manifest: Manifest;
  try {
    manifest = checkManifest(JSON.parse(decodeTextFile(await get(url, 'no-cache'))));
  } catch (cause) {
    throw new Error(`cannot open ${url.href}: ${messageOf(cause)}`, { cause });
  }
  if (manifest.start) return options.openStored(base, manifest);
  return ManifestProject.open(manifest, directSource(base, options.fetchSync), options.earlier, options.onProgress);
}
