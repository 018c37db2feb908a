import { messageOf } from '../../core/errors.ts';
import { UpdateRefusal } from './refusal.ts';

/** In seconds. */
export const DEFAULT_TIMEOUT = 10;
const MAX_ATTEMPTS = 3;
const RETRY_DELAY_MS = 100;
/** In bytes a second. A body that trickles in more slowly has timed out, so that none can go on for ever. */
const MIN_RATE = 256;
/** The statuses under 500 that a second try may mend. */
const RETRYABLE_STATUSES = [408, 425, 429];

export interface DownloadRequest {
  readonly url: string;
  /** What messages call it. */
  readonly name: string;
  /** The most bytes that the body may have. */
  readonly limit: number;
  /** The seconds that the server may stay silent. */
  readonly timeout: number;
  /** Whether a time-out is final, as it should be while a player waits to start. */
  readonly timeoutIsFinal?: boolean;
  readonly signal: AbortSignal;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
  readonly cache?: RequestCache;
  /** Takes the bytes received so far, which start from 0 again with each attempt. */
  readonly onBytes?: (received: number) => void;
  /** Says what is wrong with a whole body, if anything is. */
  readonly validate?: (bytes: Uint8Array) => Promise<string | undefined>;
}

/** A failure that trying again would not mend. */
class FinalRefusal extends UpdateRefusal {}

async function readBody(response: Response, { name, limit }: DownloadRequest, heard: (received: number) => void) {
  const chunks: Uint8Array[] = [];
  const reader = response.body?.getReader();
  let received = 0;
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    received += part.value.length;
    if (received > limit) throw new UpdateRefusal('content', `${name} is longer than its size limit of ${limit} bytes`);
    chunks.push(part.value);
    heard(received);
  }
  const bytes = new Uint8Array(received);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}

async function attempt(transfer: DownloadRequest, cache: RequestCache | undefined): Promise<Uint8Array> {
  const { url, name, timeout, signal, fetch: send = fetch } = transfer;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const start = performance.now();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = (received: number): void => {
    const behind = Math.max(0, (performance.now() - start) / 1000 - timeout - received / MIN_RATE);
    clearTimeout(timer);
    timer = setTimeout(abort, behind > 0 ? 0 : 1000 * timeout);
    transfer.onBytes?.(received);
  };
  signal.addEventListener('abort', abort);
  try {
    signal.throwIfAborted();
    heard(0);
    const response = await send(url, { cache, signal: controller.signal });
    if (!response.ok) {
      const retryable = response.status >= 500 || RETRYABLE_STATUSES.includes(response.status);
      const message = `cannot download ${name}: the server answered ${response.status}`;
      throw new (retryable ? UpdateRefusal : FinalRefusal)('network', message);
    }
    const bytes = await readBody(response, transfer, heard);
    const fault = await transfer.validate?.(bytes);
    if (fault) throw new UpdateRefusal('content', `${name} ${fault}`);
    return bytes;
  } catch (error) {
    if (signal.aborted) throw new FinalRefusal('cancelled', 'the update was cancelled');
    if (error instanceof UpdateRefusal) throw error;
    const timedOut = controller.signal.aborted;
    const why = timedOut ? 'it timed out' : `the network failed (${messageOf((error as Error).cause ?? error)})`;
    const Refusal = timedOut && transfer.timeoutIsFinal ? FinalRefusal : UpdateRefusal;
    throw new Refusal('network', `cannot download ${name}: ${why}`, error);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
    abort();
  }
}

/** Gets one body. A later attempt goes past the caches, one of which may hold a bad copy. Throws `UpdateRefusal`. */
export async function download(transfer: DownloadRequest): Promise<Uint8Array> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(transfer, tries === 1 ? transfer.cache : 'reload');
    } catch (error) {
      if (error instanceof FinalRefusal || tries === MAX_ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS * tries ** 2 * (1 + Math.random())));
    }
  }
}
