import { messageOf } from '../../core/errors.ts';
import { type ByteSource, ManifestProject, type OnProgress } from './manifest-project.ts';
import { checkManifest, type Manifest } from './manifest.ts';

/** A site is this manifest, and beside it a folder of files named by their SHA-256. */
export const SITE_MANIFEST = 'project.json';
export const BLOB_FOLDER = 'blobs/';

async function get(url: URL, cache: RequestCache): Promise<Response> {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/** The folder that an address names, with or without its closing slash, and relative to the page if there is one. */
export function siteUrl(address: string | URL): URL {
  const url = new URL(address, globalThis.location?.href);
  if (!url.pathname.endsWith('/')) url.pathname += '/';
  return url;
}

/** @param earlier The site as it was, whose unchanged files are not downloaded again. */
export async function openSite(
  address: string | URL,
  earlier?: ManifestProject,
  onProgress?: OnProgress,
): Promise<ManifestProject> {
  const base = siteUrl(address);
  const url = new URL(SITE_MANIFEST, base);
  let manifest: Manifest;
  try {
    manifest = checkManifest(await (await get(url, 'no-cache')).json());
  } catch (cause) {
    throw new Error(`cannot open ${url.href}: ${messageOf(cause)}`, { cause });
  }
  const source: ByteSource = async ({ sha256, size }, path) => {
    try {
      const bytes = new Uint8Array(await (await get(new URL(BLOB_FOLDER + sha256, base), 'default')).arrayBuffer());
      if (bytes.length !== size) throw new Error(`${bytes.length} bytes came, not ${size}`);
      return bytes;
    } catch (cause) {
      throw new Error(`cannot download ${path}: ${messageOf(cause)}`, { cause });
    }
  };
  return ManifestProject.open(manifest, source, earlier, onProgress);
}
