import { joinBytes } from '../../core/assets/bytes.ts';
import { messageOf } from '../../core/errors.ts';
import { UpdateRefusal } from './refusal.ts';

/** In seconds. */
export const DEFAULT_TIMEOUT = 10;
const MAX_ATTEMPTS = 3;
const RETRY_DELAY_MS = 100;
/** In bytes a second. A slower download times out, so that none lasts for ever. */
const MIN_RATE = 256;
/** The statuses under 500 that are worth a retry. */
const RETRYABLE_STATUSES = [408, 425, 429];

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
  /** Takes the bytes received so far, which start from 0 again with each attempt. */
  readonly onBytes?: (received: number) => void;
  /** Returns what is wrong with the complete body, if anything. */
  readonly validate?: (bytes: Uint8Array) => Promise<string | undefined>;
}

/** A failure that a retry would not fix. */
class FinalRefusal extends UpdateRefusal {}

async function readBody(response: Response, { name, limit }: DownloadRequest, onReceived: (received: number) => void) {
  const chunks: Uint8Array[] = [];
  const reader = response.body?.getReader();
  let received = 0;
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    received += part.value.length;
    if (received > limit) throw new UpdateRefusal('content', `${name} is longer than its size limit of ${limit} bytes`);
    chunks.push(part.value);
    onReceived(received);
  }
  return joinBytes(chunks);
}

async function attempt(request: DownloadRequest, cache: RequestCache | undefined): Promise<Uint8Array> {
  const { url, name, timeout, signal, group, fetch: send = fetch } = request;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  let start = performance.now();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const onReceived = (received: number): void => {
    const isTooSlow = (performance.now() - start) / 1000 > timeout + received / MIN_RATE;
    clearTimeout(timer);
    timer = setTimeout(abort, isTooSlow ? 0 : 1000 * timeout);
    if (group) group.lastDataAt = performance.now();
    request.onBytes?.(received);
  };
  const awaitAnswer = (): void => {
    const left = Math.max(start, group?.lastDataAt ?? start) + 1000 * timeout - performance.now();
    if (left > 0) timer = setTimeout(awaitAnswer, left);
    else abort();
  };
  signal.addEventListener('abort', abort);
  try {
    signal.throwIfAborted();
    request.onBytes?.(0);
    awaitAnswer();
    const response = await send(url, { cache, signal: controller.signal });
    start = performance.now();
    onReceived(0);
    if (!response.ok) {
      const retryable = response.status >= 500 || RETRYABLE_STATUSES.includes(response.status);
      const message = `cannot download ${name}: the server answered ${response.status}`;
      throw new (retryable ? UpdateRefusal : FinalRefusal)('network', message);
    }
    const bytes = await readBody(response, request, onReceived);
    const problem = await request.validate?.(bytes);
    if (problem) throw new UpdateRefusal('content', `${name} ${problem}`);
    return bytes;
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

/** Downloads one file. A retry bypasses the caches, which may hold a bad copy. Throws `UpdateRefusal`. */
export async function download(request: DownloadRequest): Promise<Uint8Array> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(request, tries === 1 ? request.cache : 'reload');
    } catch (error) {
      if (error instanceof FinalRefusal || tries === MAX_ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS * tries ** 2 * (1 + Math.random())));
    }
  }
}
