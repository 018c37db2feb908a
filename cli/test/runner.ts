import { Worker } from 'node:worker_threads';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import { openWithTests, TEST_FILE } from './files.ts';
import type { Job, WorkerMessage, TestSettings } from './worker.ts';

export interface TestResult {
  readonly file: string;
  /** `undefined` when the whole file is the test. */
  readonly name: string | undefined;
  readonly seconds: number;
  /** What the test and the game printed, and the warnings. */
  readonly output: readonly string[];
  /** Empty when it passed. */
  readonly failures: readonly string[];
}

/** A test that fails in every frame, or prints without end, must not fill the memory. */
const MAX_LINES = 1000;

/** Keeps one thread for all the tests, and starts another after one had to be ended. */
class TestThread {
  private worker: Worker | undefined = undefined;

  constructor(
    private readonly settings: TestSettings,
    private readonly timeout: number,
  ) {}

  async run(job: Job): Promise<{ result: TestResult; cases: readonly string[] | undefined }> {
    const worker = (this.worker ??= new Worker(new URL(/* @vite-ignore */ './test-worker.js', import.meta.url), {
      workerData: this.settings,
    }));
    const [output, failures]: string[][] = [[], []];
    const began = performance.now();
    let cases: readonly string[] | undefined;
    let timer: NodeJS.Timeout | undefined;
    const fatal = await new Promise<string | undefined>((resolve) => {
      const late = `${job.file}: not finished after ${this.timeout} s; --timeout sets that limit`;
      worker.on('error', (error) => resolve(messageOf(error)));
      worker.on('exit', () => resolve(`${job.file}: the thread of the test has ended`));
      worker.on('message', (message: WorkerMessage) => {
        if (message.kind === 'done') resolve(undefined);
        else if (message.kind === 'began')
          timer = this.settings.isDebugged ? undefined : setTimeout(resolve, 1000 * this.timeout, late);
        else if (message.kind === 'cases') cases = message.names;
        else {
          const lines = message.kind === 'output' ? output : failures;
          if (lines.push(message.text) > MAX_LINES) lines.shift();
        }
      });
      worker.postMessage(job);
    });
    clearTimeout(timer);
    worker.removeAllListeners('message').removeAllListeners('error').removeAllListeners('exit');
    if (fatal !== undefined) {
      failures.push(fatal);
      await this.close();
    }
    const seconds = (performance.now() - began) / 1000;
    return { cases, result: { file: job.file, name: cases?.[job.index], seconds, output, failures } };
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
    this.worker = undefined;
  }
}

/**
 * Runs each test in a game of its own, in order.
 * @param timeout The real seconds that one test may take.
 */
export async function* runTests(
  settings: TestSettings,
  timeout: number,
  showStatus: (status: string) => void,
): AsyncGenerator<TestResult> {
  const project = openWithTests(settings.folder);
  const files = [...project.paths()].filter((path) => TEST_FILE.test(path)).sort();
  if (files.length === 0) throw new Error(`${settings.folder} has no file whose name ends in _test.lua`);

  const filter = settings.filter.toLowerCase();
  const thread = new TestThread(settings, timeout);
  try {
    for (const [done, file] of files.entries()) {
      const status = `Testing ${done + 1} of ${files.length}: ${file}`;
      showStatus(status);
      const named = file.toLowerCase().includes(filter);
      if (!named && !decodeTextFile(await project.load(file)).includes('moonstage.test')) continue;
      const { result, cases } = await thread.run({ file, index: 0 });
      if (result.failures.length > 0 || (cases ? cases.length > 0 : named)) yield result;
      for (let index = 1; cases && index < cases.length; index++) {
        showStatus(`${status} > ${cases[index]}`);
        yield { ...(await thread.run({ file, index })).result, name: cases[index] };
      }
    }
  } finally {
    await thread.close();
  }
}
