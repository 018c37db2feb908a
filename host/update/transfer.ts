import { messageOf } from '../../core/errors.ts';
import { UpdateRefusal } from './refusal.ts';

/** In seconds. */
export const USUAL_TIMEOUT = 10;
const ATTEMPTS = 3;
const FIRST_PAUSE_MS = 100;
/** In bytes a second. A body that trickles in more slowly has timed out, so that none can go on for ever. */
const SLOWEST_RATE = 256;
/** The statuses under 500 that a second try may mend. */
const PASSING_STATUSES = [408, 425, 429];

export interface Transfer {
  readonly url: string;
  /** What messages call it. */
  readonly name: string;
  /** The most bytes that the body may have. */
  readonly limit: number;
  /** The seconds that the server may stay silent. */
  readonly timeout: number;
  /** Whether a time-out is final, as it should be while a player waits to start. */
  readonly impatient?: boolean;
  readonly signal: AbortSignal;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
  readonly cache?: RequestCache;
  /** Takes the bytes received so far, which start from 0 again with each attempt. */
  readonly onBytes?: (received: number) => void;
  /** Says what is wrong with a whole body, if anything is. */
  readonly faultOf?: (bytes: Uint8Array) => Promise<string | undefined>;
}

/** A failure that trying again would not mend. */
class FinalRefusal extends UpdateRefusal {}

async function readBody(response: Response, { name, limit }: Transfer, heard: (received: number) => void) {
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

async function attempt(transfer: Transfer, cache: RequestCache | undefined): Promise<Uint8Array> {
  const { url, name, timeout, signal, fetch: send = fetch } = transfer;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const start = performance.now();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = (received: number): void => {
    const behind = Math.max(0, (performance.now() - start) / 1000 - timeout - received / SLOWEST_RATE);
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
      const passing = response.status >= 500 || PASSING_STATUSES.includes(response.status);
      const message = `cannot download ${name}: the server answered ${response.status}`;
      throw new (passing ? UpdateRefusal : FinalRefusal)('network', message);
    }
    const bytes = await readBody(response, transfer, heard);
    const fault = await transfer.faultOf?.(bytes);
    if (fault) throw new UpdateRefusal('content', `${name} ${fault}`);
    return bytes;
  } catch (error) {
    if (signal.aborted) throw new FinalRefusal('cancelled', 'the update was cancelled');
    if (error instanceof UpdateRefusal) throw error;
    const timedOut = controller.signal.aborted;
    const why = timedOut ? 'it timed out' : `the network failed (${messageOf((error as Error).cause ?? error)})`;
    const Refusal = timedOut && transfer.impatient ? FinalRefusal : UpdateRefusal;
    throw new Refusal('network', `cannot download ${name}: ${why}`, error);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
    abort();
  }
}

/** Gets one body. A later attempt goes past the caches, one of which may hold a bad copy. Throws `UpdateRefusal`. */
export async function download(transfer: Transfer): Promise<Uint8Array> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(transfer, tries === 1 ? transfer.cache : 'reload');
    } catch (error) {
      if (error instanceof FinalRefusal || tries === ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, FIRST_PAUSE_MS * tries ** 2 * (1 + Math.random())));
    }
  }
}
