import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { FetchSync } from '../project/site.ts';
import { DEFAULT_TIMEOUT } from '../update/download.ts';

/** A thread that has had no request for this long is ended. */
const IDLE_MS = 10_000;
/** What a thread may take to start, on top of a request's time-out. */
const START_MS = 30_000;

interface Request {
  readonly url: string;
  readonly limit: number;
  readonly timeoutMs: number;
}

type Answer = ReturnType<FetchSync> | { readonly failure: string };

interface ThreadData {
  readonly port: MessagePort;
  /** Rises with each part of a body and with each answer. The game's thread sleeps on it. */
  readonly progress: Int32Array;
}

/** The thread is started from this function's text, so it uses nothing outside it. */
function serveRequests(): void {
  const { port, progress } = process.getBuiltinModule('node:worker_threads').workerData as ThreadData;
  const wake = (): void => {
    Atomics.add(progress, 0, 1);
    Atomics.notify(progress, 0);
  };
  const get = async ({ url, limit, timeoutMs }: Request): Promise<Answer> => {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(new Error('it timed out')), timeoutMs);
    try {
      const response = await fetch(url, { signal: controller.signal });
      const reader = response.body?.getReader();
      const body = new Uint8Array(limit + 1);
      let length = 0;
      for (let part = await reader?.read(); part?.value && length <= limit; part = await reader?.read()) {
        const taken = part.value.subarray(0, body.length - length);
        body.set(taken, length);
        length += taken.length;
        timer.refresh();
        wake();
      }
      return { status: response.status, body: body.subarray(0, length) };
    } catch (error) {
      return { failure: (((error as Error).cause ?? error) as Error).message };
    } finally {
      clearTimeout(timer);
      controller.abort();
    }
  };
  port.on('message', async (request: Request) => {
    const answer = await get(request);
    port.postMessage(answer, 'body' in answer ? [answer.body.buffer as ArrayBuffer] : []);
    wake();
  });
}

/** Fetches on a thread of its own, which it starts at the first request, so that the game's thread can block. */
export function openFetchSync(): FetchSync {
  const progress = new Int32Array(new SharedArrayBuffer(4));
  let thread: { readonly worker: Worker; readonly port: MessagePort; readonly idle: NodeJS.Timeout } | undefined;
  const stop = (): void => {
    clearTimeout(thread?.idle);
    void thread?.worker.terminate();
    thread = undefined;
  };
  const start = (): NonNullable<typeof thread> => {
    const { port1: port, port2 } = new MessageChannel();
    const workerData: ThreadData = { port: port2, progress };
    const source = `(${String(serveRequests)})()`;
    const worker = new Worker(source, { eval: true, execArgv: [], workerData, transferList: [port2] });
    worker.unref();
    return { worker, port, idle: setTimeout(stop, IDLE_MS).unref() };
  };

  return (url, limit, timeout = DEFAULT_TIMEOUT) => {
    const { port, idle } = (thread ??= start());
    const timeoutMs = 1000 * timeout;
    port.postMessage({ url, limit, timeoutMs } satisfies Request);
    for (;;) {
      const seen = Atomics.load(progress, 0);
      const answer = receiveMessageOnPort(port)?.message as Answer | undefined;
      if (answer) {
        idle.refresh();
        if ('failure' in answer) throw new Error(answer.failure);
        return answer;
      }
      if (Atomics.wait(progress, 0, seen, timeoutMs + START_MS) === 'timed-out') {
        stop();
        throw new Error('it timed out');
      }
    }
  };
}
