import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { messageOf } from '../../../core/errors.ts';
import { digest, hashBytes } from '../../project/hash.ts';
import type { ListedFile } from '../../project/manifest.ts';
import { BLOB_FOLDER, type FetchSync } from '../../project/site.ts';
import { DEFAULT_TIMEOUT, download, type DownloadRequest, isRetryable, streamDownload } from '../download.ts';
import { UpdateRefusal } from '../refusal.ts';

/** The first pause between the tries of a blocking fetch, which doubles. */
const FIRST_PAUSE_MS = 100;
/** A body that is wrong this many times will stay wrong. */
const MAX_WRONG_BODIES = 2;

export type Transfer = Pick<DownloadRequest, 'signal' | 'onBytes' | 'priority' | 'cache'>;

/** A blocking fetch has failed for a whole time-out. */
export class SiteDown extends UpdateRefusal {}

function problemOf({ entry }: ListedFile, length: number, hash: string): string | undefined {
  if (length !== entry.size) return `has the wrong size: ${length} bytes came, not ${entry.size}`;
  return hash === entry.sha256 ? undefined : 'has the wrong hash';
}

/** A page's own thread has no way to sleep. */
function pause(ms: number): void {
  for (const end = performance.now() + ms; performance.now() < end;);
}

/** The blobs of one site. Each is checked against its size and its hash, and a failure is an `UpdateRefusal`. */
export class BlobSite {
  private readonly group = { lastDataAt: 0 };

  /** @param timeout In seconds. */
  constructor(
    private readonly base: URL,
    private readonly fetchBlocking: FetchSync,
    private readonly timeout = DEFAULT_TIMEOUT,
  ) {}

  fetch(blob: ListedFile, transfer: Transfer): Promise<Uint8Array> {
    const validate = async (bytes: Uint8Array) => problemOf(blob, bytes.length, await digest(bytes));
    return download({ ...this.request(blob, transfer), validate });
  }

  /** Hands a blob to `write` as it arrives. If the blob is wrong, its parts end with an error. */
  stream(blob: ListedFile, transfer: Transfer, write: (parts: AsyncIterable<Uint8Array>) => Promise<void>) {
    async function* verified(parts: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      const hash = sha256.create();
      let length = 0;
      for await (const part of parts) {
        hash.update(part);
        length += part.length;
        yield part;
      }
      const problem = problemOf(blob, length, bytesToHex(hash.digest()));
      if (problem) throw new UpdateRefusal('content', `${blob.path} ${problem}`);
    }
    return streamDownload(this.request(blob, transfer), (parts) => write(verified(parts)));
  }

  /** Blocks. While the network or the server fails, it tries again until the time-out has passed. */
  fetchSync(blob: ListedFile): Uint8Array {
    const deadline = performance.now() + 1000 * this.timeout;
    for (let [wrong, wait] = [0, FIRST_PAUSE_MS]; ; wait *= 2) {
      const url = new URL(this.address(blob));
      // A cache may hold a bad copy, and a blocking request has no other way around one.
      if (wrong > 0) url.search += `${url.search && '&'}retry=${Date.now()}`;
      let [why, isFinal] = ['', false];
      try {
        const { status, body } = this.fetchBlocking(url.href, blob.entry.size, this.timeout);
        const problem = status === 200 ? problemOf(blob, body.length, hashBytes(body)) : undefined;
        if (status === 200 && !problem) return body;
        why = problem ? `it ${problem}` : `the server answered ${status}`;
        isFinal = problem ? ++wrong === MAX_WRONG_BODIES : !isRetryable(status);
      } catch (error) {
        why = `the network failed (${messageOf(error)})`;
      }
      const message = `cannot download ${blob.path}: ${why}`;
      if (isFinal) throw new UpdateRefusal(wrong > 0 ? 'content' : 'network', message);
      if (performance.now() + wait > deadline) throw new SiteDown('network', message);
      pause(wait);
    }
  }

  /** Whether the server starts to send a blob before `signal` aborts. */
  async offers(blob: ListedFile, signal: AbortSignal): Promise<boolean> {
    try {
      const response = await fetch(this.address(blob), {
        cache: 'no-store',
        signal,
      });
      await response.body?.cancel();
      return response.ok;
    } catch {
      return false;
    }
  }

  /** The site's query string is sent with every request, because a CDN may need a token. */
  private address({ entry }: ListedFile): string {
    return new URL(BLOB_FOLDER + entry.sha256 + this.base.search, this.base).href;
  }

  private request(blob: ListedFile, transfer: Transfer): DownloadRequest {
    const { timeout, group } = this;
    return { ...transfer, url: this.address(blob), name: blob.path, limit: blob.entry.size, timeout, group };
  }
}
