import { joinBytes } from '../../core/assets/bytes.ts';
import { messageOf } from '../../core/errors.ts';
import { asRefusal, UpdateRefusal } from './refusal.ts';

/** In seconds. */
export const DEFAULT_TIMEOUT = 10;
const MAX_ATTEMPTS = 3;
const RETRY_DELAY_MS = 100;
/** In bytes a second. A slower download times out, so that none lasts for ever. */
const MIN_RATE = 256;
/** The statuses under 500 that are worth a retry. */
const RETRYABLE_STATUSES = [408, 425, 429];

export const isRetryable = (status: number): boolean => status >= 500 || RETRYABLE_STATUSES.includes(status);

export interface DownloadRequest {
  readonly url: string;
  /** Its name in error messages. */
  readonly name: string;
  /** The maximum size of the body, in bytes. */
  readonly limit: number;
  /** How many seconds may pass without any data. */
  readonly timeout: number;
  /** Whether a time-out is final, as it should be while a player waits to start. */
  readonly timeoutIsFinal?: boolean;
  /**
   * Shared by downloads that run side by side. A browser queues all but a few of them, so one that has had no answer
   * does not time out while the others get data.
   */
  readonly group?: { lastDataAt: number };
  readonly signal: AbortSignal;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
  readonly cache?: RequestCache;
  readonly priority?: RequestPriority;
  /** Takes the bytes received so far, which start from 0 again with each attempt, and the announced total or 0. */
  readonly onBytes?: (received: number, total: number) => void;
  /** Returns what is wrong with the complete body, if anything. */
  readonly validate?: (bytes: Uint8Array) => Promise<string | undefined>;
}

/** A failure that a retry would not fix. */
class FinalRefusal extends UpdateRefusal {}

/** Takes a body as it arrives. */
type Consumer<T> = (parts: AsyncIterable<Uint8Array>) => Promise<T>;

async function* partsOf(response: Response, { name, limit }: DownloadRequest, onReceived: (received: number) => void) {
  const reader = response.body?.getReader();
  let received = 0;
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    received += part.value.length;
    if (received > limit) throw new UpdateRefusal('content', `${name} is longer than its size limit of ${limit} bytes`);
    onReceived(received);
    yield part.value;
  }
}

export async function joinParts(parts: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const all: Uint8Array[] = [];
  for await (const part of parts) all.push(part);
  return joinBytes(all);
}

async function attempt<T>(request: DownloadRequest, cache: RequestCache | undefined, consume: Consumer<T>): Promise<T> {
  const { url, name, timeout, signal, group, fetch: send = fetch } = request;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  let start = performance.now();
  let total = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const onReceived = (received: number): void => {
    const isTooSlow = (performance.now() - start) / 1000 > timeout + received / MIN_RATE;
    clearTimeout(timer);
    timer = setTimeout(abort, isTooSlow ? 0 : 1000 * timeout);
    if (group) group.lastDataAt = performance.now();
    request.onBytes?.(received, total);
  };
  const awaitAnswer = (): void => {
    const left = Math.max(start, group?.lastDataAt ?? start) + 1000 * timeout - performance.now();
    if (left > 0) timer = setTimeout(awaitAnswer, left);
    else abort();
  };
  signal.addEventListener('abort', abort);
  try {
    signal.throwIfAborted();
    request.onBytes?.(0, 0);
    awaitAnswer();
    const response = await send(url, { cache, priority: request.priority, signal: controller.signal });
    start = performance.now();
    total = Number(response.headers.get('content-length'));
    onReceived(0);
    if (!response.ok) {
      const message = `cannot download ${name}: the server answered ${response.status}`;
      throw new (isRetryable(response.status) ? UpdateRefusal : FinalRefusal)('network', message);
    }
    return await consume(partsOf(response, request, onReceived));
  } catch (error) {
    if (signal.aborted) throw new FinalRefusal('cancelled', 'the update was cancelled');
    if (error instanceof UpdateRefusal) throw error;
    const timedOut = controller.signal.aborted;
    const why = timedOut ? 'it timed out' : `the network failed (${messageOf((error as Error).cause ?? error)})`;
    const Refusal = timedOut && request.timeoutIsFinal ? FinalRefusal : UpdateRefusal;
    throw new Refusal('network', `cannot download ${name}: ${why}`, error);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
    abort();
  }
}

/** A retry bypasses the caches, which may hold a bad copy. */
async function withRetries<T>(request: DownloadRequest, consume: Consumer<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(request, tries === 1 || request.cache === 'no-store' ? request.cache : 'reload', consume);
    } catch (error) {
      if (error instanceof FinalRefusal || tries === MAX_ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS * tries ** 2 * (1 + Math.random())));
    }
  }
}

/** Downloads one file. Throws `UpdateRefusal`. */
export function download(request: DownloadRequest): Promise<Uint8Array> {
  return withRetries(request, async (parts) => {
    const bytes = await joinParts(parts);
    const problem = await request.validate?.(bytes);
    if (problem) throw new UpdateRefusal('content', `${request.name} ${problem}`);
    return bytes;
  });
}

/** As `download`, for a file that goes to storage as it arrives. `write` is called again for each attempt. */
export function streamDownload(request: DownloadRequest, write: Consumer<void>): Promise<void> {
  return withRetries(request, async (parts) => {
    let failure: unknown;
    async function* watched(): AsyncIterable<Uint8Array> {
      try {
        yield* parts;
      } catch (error) {
        throw (failure = error);
      }
    }
    try {
      await write(watched());
    } catch (error) {
      if (error === failure || error instanceof UpdateRefusal) throw error;
      throw new FinalRefusal('storage', asRefusal(error).message, error);
    }
  });
}
