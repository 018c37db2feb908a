/** Runs Lua tests in a thread, which can be ended when one never returns. */

import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import library from '../../scripts/testing/test.lua?raw';
import { startRuntime } from '../../host/boot.ts';
import { describeError } from '../../host/lua/reporter.ts';
import type { RuntimeOptions } from '../../host/options.ts';
import type { Runtime } from '../../host/runtime.ts';
import { playRun } from '../../devtools/automation/run.ts';
import { DebugConnection } from '../../devtools/debugger/connection.ts';
import { FailureLocals } from '../../devtools/debugger/failure-locals.ts';
import { nodeEnvironment } from '../../host/node/environment.ts';
import { bindingsLoader } from '../bindings/load.ts';
import { exchangeThroughPipe } from '../debug/pipe.ts';
import { openWithTests } from './files.ts';

export interface TestSettings extends Pick<RuntimeOptions, 'vm' | 'platform' | 'seed' | 'allowHosts'> {
  readonly folder: string;
  /** Part of a test's full name, in any case. */
  readonly filter: string;
  /** Whether each test has the project's dialog server. */
  readonly dialogs: boolean;
  /** Under `moonstage debug` a test has no time limit, and what it prints shows at once. */
  readonly isDebugged: boolean;
}

/** Boots the game, runs a file, and then runs the `index`th of its cases that pass the filter. */
export interface Job {
  readonly file: string;
  readonly index: number;
}

export type WorkerMessage =
  | { readonly kind: 'output' | 'failure'; readonly text: string }
  /** The cases that pass the filter. It is not sent for a file that declares none. */
  | { readonly kind: 'cases'; readonly names: readonly string[] }
  | { readonly kind: 'began' }
  | { readonly kind: 'done' };

/** The chunk name of the runner's own Lua. Its lines are removed from tracebacks. */
const RUNNER = 'moonstage/runner';
const STATE = 'package.loaded["moonstage.host.test"]';

const PREPARE = `
  local source, file = ...
  local cases = {}
  ${STATE} = { cases = cases, file = file }
  package.preload["moonstage.test"] = loadstring(source, "@moonstage/test.lua")`;

const RUN_FILE = `
  local file = ${STATE}.file
  local chunk, problem = loadfile(file)
  if not chunk then error(problem, 0) end
  local returned = type((chunk()))
  if returned == "table" or returned == "function" then
    error(file .. " returns a " .. returned .. ', which nothing runs; declare cases with require("moonstage.test")', 0)
  end`;

const LIST_CASES = `
  local state, names = ${STATE}, {}
  state.closed = true
  for i, case in ipairs(state.cases) do names[i] = case.name end
  return names`;

const settings = workerData as TestSettings;
const port = parentPort as MessagePort;
const project = openWithTests(settings.folder);
const loadBindings = await bindingsLoader(settings.folder);
const post = (message: WorkerMessage): void => port.postMessage(message);

function fail(message: string): void {
  const lines = message.split('\n').filter((line) => !/^\s+moonstage\/(runner|test\.lua):/.test(line));
  post({ kind: 'failure', text: lines.join('\n') });
}

/** Runs a chunk as the driver. Returns false after any failure. */
async function drive(runtime: Runtime, source: string): Promise<boolean> {
  // Lua's `os.exit` ends a driver with no error, so the last statement has to show that it was reached.
  runtime.evaluate(`${STATE}.finished = false`);
  await playRun(runtime, {
    driver: { path: RUNNER, source: `${source}\n${STATE}.finished = true` },
    stopsOnError: true,
  });
  if (runtime.errorCount > 0) return false;
  const finished = runtime.evaluate(`return ${STATE}.finished`) === true;
  if (!finished) fail('the game ended before the test did');
  return finished;
}

/** @param base What the game's relative addresses are relative to. */
async function run({ file, index }: Job, base?: string): Promise<void> {
  const { folder, filter, dialogs: _, isDebugged, ...options } = settings;
  const debug = isDebugged ? new DebugConnection(exchangeThroughPipe) : undefined;
  let locals: FailureLocals | undefined;
  const runtime = await startRuntime(
    {
      ...options,
      project: folder,
      bindings: await loadBindings(),
      onPrint: (text) => post({ kind: 'output', text }),
      onWarning: (text) => post({ kind: 'output', text: `warning: ${text}` }),
      ...debug?.listeners,
      onError: (message) => fail(locals?.addTo(message) ?? message),
    },
    {
      ...nodeEnvironment,
      openProject: async () => project,
      onOpen: debug?.onOpen ?? ((lua) => (locals = new FailureLocals(lua))),
      openTransport: (given) => ({ ...nodeEnvironment.openTransport(given), base }),
    },
  );
  try {
    if (runtime.errorCount > 0) return;
    if (runtime.ended) return fail('the game ended before the test began');
    runtime.evaluate(PREPARE, library, file);
    if (!(await drive(runtime, RUN_FILE))) return;
    const declared = runtime.evaluate(LIST_CASES) as string[];
    if (declared.length === 0) return;
    const names = declared.filter((name) => `${file} > ${name}`.toLowerCase().includes(filter.toLowerCase()));
    post({ kind: 'cases', names });
    if (index >= names.length) return;
    await drive(runtime, `${STATE}.cases[${declared.indexOf(names[index]) + 1}].body()`);
  } finally {
    runtime.dispose();
    debug?.close();
  }
}

async function runWithDialogs(job: Job): Promise<void> {
  const { startTestDialogServer } = await import('./dialog-server.ts');
  const server = await startTestDialogServer(settings.folder, (error) => fail(describeError(error)));
  await run(job, server.base).finally(() => server.close());
}

port.on('message', (job: Job) => {
  post({ kind: 'began' });
  void (settings.dialogs ? runWithDialogs(job) : run(job))
    .catch((error: unknown) => fail(describeError(error)))
    .then(() => post({ kind: 'done' }));
});
