import { requestSync } from './sync-request.ts';

const CACHE_BYTES = 16 * 2 ** 20;

function request(parts: readonly (Blob | Uint8Array)[]): Uint8Array {
  // The first byte keeps a file that starts with a byte order mark from being decoded by it.
  const url = URL.createObjectURL(new Blob(['-', ...(parts as BlobPart[])]));
  try {
    const { body } = requestSync(url);
    const size = parts.reduce((sum, part) => sum + ('size' in part ? part.size : part.length), 0);
    if (body.length !== size + 1) throw new Error('the browser could not read it from its storage');
    return body.slice(1);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * Reads Blobs synchronously, so that a large file can stay in IndexedDB, on disk, until a script asks for it. Chromium
 * refuses such a read while a page is closing, unless it is cached.
 */
export class BlobReader {
  /** The least recently used comes first. */
  private readonly cache = new Map<Blob, Uint8Array>();
  private cachedBytes = 0;
  private allowed: boolean | undefined = undefined;

  /** False under a Content Security Policy whose `connect-src` lacks `blob:`. Keep plain bytes there. */
  get available(): boolean {
    try {
      return (this.allowed ??= request([]).length === 0);
    } catch {
      return (this.allowed = false);
    }
  }

  /** The bytes may be shared with the cache, so they must not be changed. */
  read(blob: Blob): Uint8Array {
    const bytes = this.cache.get(blob) ?? request([blob]);
    this.remember(blob, bytes);
    return bytes;
  }

  /** The parts end to end, without the cache. */
  readOnce(parts: readonly (Blob | Uint8Array)[]): Uint8Array {
    return request(parts);
  }

  /** Caches what a Blob is known to hold. */
  remember(blob: Blob, bytes: Uint8Array): void {
    if (bytes.length > CACHE_BYTES) return;
    this.forget(blob);
    this.cache.set(blob, bytes);
    this.cachedBytes += bytes.length;
    for (const oldest of this.cache.keys()) {
      if (this.cachedBytes <= CACHE_BYTES) break;
      this.forget(oldest);
    }
  }

  forget(blob: Blob): void {
    if (this.cache.delete(blob)) this.cachedBytes -= blob.size;
  }
}
