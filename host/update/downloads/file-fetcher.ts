import pMap from 'p-map';
import type { OnProgress } from '../../project/manifest-project.ts';
import type { ListedFile } from '../../project/manifest.ts';
import { asRefusal, UpdateRefusal } from '../refusal.ts';
import type { Archive } from './archives.ts';
import type { BlobCache, Downloaded } from './blob-cache.ts';
import { SiteDown, type Transfer } from './blob-site.ts';
import { type BlobRequest, type Origin, planRequests, sizeOf } from './origin.ts';
import { cancelled, withController } from './traffic.ts';

const CONCURRENT_REQUESTS = 6;
/** This leaves the game some of a browser's six connections to a host. */
const CONCURRENT_BACKGROUND_REQUESTS = 3;
/** The background download goes on past a file that fails, until this many have failed in a row. */
const MAX_FAILURES_IN_A_ROW = 8;
/** In bytes. A larger file goes to the store as it arrives, and so is never whole in memory. */
const MAX_BUFFERED_BYTES = 4 * 2 ** 20;
/** In bytes. A background request for more is not given up for the sake of a blocking fetch. */
const MAX_RESTARTED_BYTES = 2 ** 20;

export interface FetchOptions {
  /**
   * - `use`: the game is about to read the files, and does without the store if that fails.
   * - `store`: someone is waiting until they are stored.
   * - `background`: they are stored when nothing else is being downloaded.
   */
  readonly purpose: 'use' | 'store' | 'background';
  readonly signal?: AbortSignal;
  readonly onProgress?: OnProgress;
}

/** One of each content. */
export function distinct(files: readonly ListedFile[]): ListedFile[] {
  const seen = new Set<string>();
  return files.filter(({ entry }) => !seen.has(entry.sha256) && seen.add(entry.sha256));
}

const isAboutOneSite = (error: unknown): boolean =>
  error instanceof UpdateRefusal && (error.code === 'network' || error.code === 'content');

/** Downloads files into a cache, each from the first origin that can give it. A failure is an `UpdateRefusal`. */
export class FileFetcher {
  constructor(
    private readonly cache: BlobCache,
    readonly origins: readonly Origin[],
  ) {}

  /** Downloads those of the files that are missing. After a failure, those that have come stay. */
  async fetchAll(files: readonly ListedFile[], options: FetchOptions): Promise<void> {
    const { purpose, signal = new AbortController().signal, onProgress } = options;
    const isBackground = purpose === 'background';
    const missing = distinct(files.filter((file) => this.isMissing(file, purpose)));
    const requests = planRequests(missing, (file) => this.originsOf(file)[0]?.archiveOf(file));
    const total = sizeOf(missing);
    const failures: UpdateRefusal[] = [];
    let [done, failedInARow] = [0, 0];

    const send = async (request: BlobRequest, all: AbortController): Promise<void> => {
      if (all.signal.aborted) return;
      const size = sizeOf(request.files);
      let counted = 0;
      const count = (share: number): void => {
        const bytes = Math.floor(share * size);
        if (bytes <= counted) return;
        [done, counted] = [done + bytes - counted, bytes];
        onProgress?.(done, total);
      };
      try {
        await this.sendInTurn(request, purpose, all.signal, count);
        count(1);
        failedInARow = 0;
      } catch (error) {
        failures.push(asRefusal(error));
        if (!isBackground || !isAboutOneSite(error) || ++failedInARow === MAX_FAILURES_IN_A_ROW) all.abort();
      }
    };

    onProgress?.(0, total);
    const concurrency = isBackground ? CONCURRENT_BACKGROUND_REQUESTS : CONCURRENT_REQUESTS;
    const sent = withController(signal, (all) => pMap(requests, (request) => send(request, all), { concurrency }));
    await (isBackground ? sent : this.cache.traffic.prioritize(sent));
    if (signal.aborted) throw cancelled();
    if (failures.length > 0) throw failures[0];
  }

  /** One file by itself, ahead of the background download. */
  async fetch(file: ListedFile): Promise<Uint8Array> {
    const transfer = { signal: new AbortController().signal, cache: this.httpCache };
    const fetched = this.fromAnyOrigin(file, ({ site }) => site.fetch(file, transfer)).then((bytes) => {
      this.cache.addInBackground([[file, bytes]]);
      return bytes;
    });
    return this.cache.traffic.prioritize(this.announce([file], fetched));
  }

  /** Blocks. It takes the file's whole archive, since a script that reads one file of a folder often reads the next. */
  fetchSync(file: ListedFile): Uint8Array {
    this.cache.traffic.interrupt();
    let failure: unknown;
    for (const origin of this.originsOf(file)) {
      const archive = origin.archiveOf(file);
      for (const each of archive ? [archive, undefined] : [undefined]) {
        try {
          const bytes = origin.site.fetchSync(each?.blob(file.path) ?? file);
          const others = distinct(each?.files ?? []).filter(({ entry }) => !this.cache.has(entry.sha256));
          const downloaded = unpack(distinct([file, ...others]), each, bytes);
          this.cache.addInBackground(downloaded);
          return downloaded[0][1];
        } catch (error) {
          failure = error;
          if (error instanceof SiteDown) break;
        }
      }
    }
    throw failure;
  }

  /**
   * What goes to a disk is kept out of the HTTP cache. That would hold a second copy, and it makes a blocking fetch wait
   * for an earlier request of the same blob, which cannot go on while the page is blocked.
   */
  private get httpCache(): RequestCache | undefined {
    return this.cache.store.durable ? 'no-store' : undefined;
  }

  private isMissing({ entry }: ListedFile, purpose: FetchOptions['purpose']): boolean {
    return purpose === 'use' ? !this.cache.has(entry.sha256) : !this.cache.isStored(entry.sha256);
  }

  private originsOf(file: ListedFile): Origin[] {
    return this.origins.filter((origin) => origin.has(file));
  }

  private async fromAnyOrigin<T>(file: ListedFile, get: (origin: Origin) => Promise<T>): Promise<T> {
    const origins = this.originsOf(file);
    for (const origin of origins.slice(0, -1)) {
      try {
        return await get(origin);
      } catch (error) {
        if (!isAboutOneSite(error)) throw error;
      }
    }
    return get(origins[origins.length - 1]);
  }

  /** Lets whoever else wants the files wait for this request. */
  private async announce<T>(files: readonly ListedFile[], request: Promise<T>): Promise<T> {
    const { arriving } = this.cache;
    for (const { entry } of files) arriving.set(entry.sha256, request);
    return request.finally(() => files.forEach(({ entry }) => arriving.delete(entry.sha256)));
  }

  /** Waits for whatever goes first, and then downloads what is still missing. */
  private async sendInTurn(
    { files, archive }: BlobRequest,
    purpose: FetchOptions['purpose'],
    signal: AbortSignal,
    onShare: (share: number) => void,
  ): Promise<void> {
    const { traffic, arriving } = this.cache;
    const isBackground = purpose === 'background';
    for (;;) {
      if (isBackground) await traffic.idle();
      const others = files.flatMap(({ entry }) => arriving.get(entry.sha256) ?? []);
      if (others.length > 0)
        await withController(signal, (own) => untilAborted(Promise.allSettled(others), own.signal));
      if (purpose !== 'use') await this.cache.settled();
      const missing = files.filter((file) => this.isMissing(file, purpose));
      if (missing.length === 0) return;
      const send = (own: AbortSignal): Promise<void> =>
        this.announce(missing, this.send({ files: missing, archive }, purpose, own, onShare));
      if (!isBackground || sizeOf(missing) > MAX_RESTARTED_BYTES) return send(signal);
      if (await traffic.runRestartable(signal, send)) return;
    }
  }

  private async send(
    { files, archive }: BlobRequest,
    purpose: FetchOptions['purpose'],
    signal: AbortSignal,
    onShare: (share: number) => void,
  ): Promise<void> {
    const { cache } = this;
    const [file] = files;
    const blob = archive?.blob(file.path) ?? file;
    const transfer: Transfer = {
      signal,
      cache: this.httpCache,
      priority: purpose === 'background' ? 'low' : undefined,
      onBytes: (received) => onShare(received / (blob.entry.size || 1)),
    };
    if (!archive && purpose !== 'use' && file.entry.size > MAX_BUFFERED_BYTES) {
      const write = (parts: AsyncIterable<Uint8Array>): Promise<void> => cache.addStream(file.entry.sha256, parts);
      return this.fromAnyOrigin(file, ({ site }) => site.stream(file, transfer, write));
    }
    let bytes: Uint8Array;
    try {
      bytes = await (archive
        ? this.originsOf(file)[0].site.fetch(blob, transfer)
        : this.fromAnyOrigin(file, ({ site }) => site.fetch(file, transfer)));
    } catch (error) {
      if (!archive || !isAboutOneSite(error)) throw error;
      // Each file has a blob of its own too.
      for (const each of files) await this.send({ files: [each] }, purpose, signal, () => undefined);
      return;
    }
    if (purpose === 'use') cache.addInBackground(unpack(files, archive, bytes));
    else await cache.add(unpack(files, archive, bytes));
  }
}

/** The files that a request was for, with their bytes. */
function unpack(files: readonly ListedFile[], archive: Archive | undefined, bytes: Uint8Array): Downloaded[] {
  const parts = archive?.split(bytes);
  return files.map((file) => [file, parts?.get(file.entry.sha256) ?? bytes]);
}

function untilAborted(work: Promise<unknown>, signal: AbortSignal): Promise<unknown> {
  return Promise.race([work, new Promise((_, reject) => signal.addEventListener('abort', () => reject(cancelled())))]);
}
