import { Worker } from 'node:worker_threads';

/** For the engine and the project's bindings, before any Lua runs. */
const LOADING_SECONDS = 120;

/** What a game's thread tells the command: something that it has seen, that it is still running frames, or that it is done. */
export type ThreadMessage<Event> = { readonly event: Event } | 'frame' | 'done';

/**
 * Runs one of the package's workers until it is done. What it prints is dropped.
 * @param seconds How long it may go without completing a frame.
 * @returns Why the game had to be stopped, if it had to be.
 */
export async function runThread<Event>(
  name: 'trial-worker' | 'port-worker',
  job: unknown,
  seconds: number,
  onEvent: (event: Event) => void,
): Promise<string | undefined> {
  // Tests import this source file, which lies one folder deeper than the bundle.
  const root = import.meta.url.endsWith('.ts') ? '../../..' : '../..';
  const file = new URL(/* @vite-ignore */ root + `/dist/node/${name}.js`, import.meta.url);
  const worker = new Worker(file, { workerData: job, stdout: true, stderr: true });
  for (const stream of [worker.stdout, worker.stderr]) stream.resume();
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      const allow = (limit: number): void => {
        clearTimeout(timer);
        timer = setTimeout(resolve, 1000 * limit, `a script was still running after ${limit} s`);
      };
      allow(LOADING_SECONDS);
      worker.on('message', (message: ThreadMessage<Event>) => {
        if (message === 'done') resolve(undefined);
        else if (message === 'frame') allow(seconds);
        else onEvent(message.event);
      });
      worker.on('error', (error: NodeJS.ErrnoException) =>
        error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? resolve('the game ran out of memory') : reject(error),
      );
      worker.on('exit', () => resolve('the game waited for something that never came'));
    });
  } finally {
    clearTimeout(timer);
    await worker.terminate();
  }
}
