import { decodeTextFile } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import { type ByteSource, ManifestProject, type OnProgress } from './manifest-project.ts';
import { checkManifest, type Manifest } from './manifest.ts';

/** A site is this manifest, and beside it a folder of files named by their SHA-256. */
export const SITE_MANIFEST = 'project.json';
export const BLOB_FOLDER = 'blobs/';
/** Files are asked for in order, so the packs after the one in use are fetched ahead. */
const MAX_CONCURRENT_PACKS = 8;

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

/** By path, a way to take a file from its pack. Where the pack cannot be had it gives nothing. */
function packedFiles(
  { files, packs = [] }: Manifest,
  blob: (sha256: string, size: number) => Promise<Uint8Array>,
): Map<string, () => Promise<Uint8Array | undefined>> {
  const readers = new Map<string, () => Promise<Uint8Array | undefined>>();
  const downloads = packs.map(({ sha256, paths }, index) => {
    let size = 0;
    for (const path of paths) {
      const [start, end] = [size, (size += files[path].size)];
      readers.set(path, async () => {
        readers.delete(path);
        const [own] = downloads.slice(index, index + MAX_CONCURRENT_PACKS).map((download) => download());
        return (await own)?.slice(start, end);
      });
    }
    let bytes: Promise<Uint8Array | undefined> | undefined;
    return () => (bytes ??= blob(sha256, size).catch(() => undefined));
  });
  return readers;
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
    manifest = checkManifest(JSON.parse(decodeTextFile(await get(url, 'no-cache'))));
  } catch (cause) {
    throw new Error(`cannot open ${url.href}: ${messageOf(cause)}`, { cause });
  }
  const blob = async (sha256: string, size: number): Promise<Uint8Array> => {
    const bytes = await get(new URL(BLOB_FOLDER + sha256, base), 'default');
    if (bytes.length !== size) throw new Error(`${bytes.length} bytes came, not ${size}`);
    return bytes;
  };
  const packed = packedFiles(manifest, blob);
  const source: ByteSource = async ({ sha256, size }, path) => {
    try {
      return (await packed.get(path)?.()) ?? (await blob(sha256, size));
    } catch (cause) {
      throw new Error(`cannot download ${path}: ${messageOf(cause)}`, { cause });
    }
  };
  return ManifestProject.open(manifest, source, earlier, onProgress);
}
