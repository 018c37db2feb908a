import type { Command } from 'commander';
import { fromBytes } from '../../vm/strings.ts';
import type { DebugConnection } from '../../devtools/debugger/connection.ts';
import type { PageRun } from '../../devtools/page/player.ts';
import type { RuntimeOptions } from '../../host/options.ts';
import { DEFAULT_FRAMES, playRun } from '../../devtools/automation/run.ts';
import {
  allowHostOption,
  platformOption,
  readArgument,
  readTextArgument,
  vmOption,
  wholeNumber,
} from '../common/arguments.ts';
import { withProgress } from '../common/progress.ts';
import { debuggedOption, exchangeThroughPipe } from '../debug/pipe.ts';
import type { RunResult } from './screenshot.ts';

interface RunFlags extends Pick<RuntimeOptions, 'vm' | 'platform' | 'data' | 'seed'> {
  readonly frames?: number;
  readonly driver?: string;
  readonly monkey?: number;
  readonly screenshot?: string;
  readonly allowHost?: string[];
  readonly updateUrl?: string;
  readonly publicKey?: string;
  readonly channel?: string;
  readonly debugged?: boolean;
}

async function runHeadless(
  project: string,
  plan: PageRun,
  flags: RunFlags,
  debug?: DebugConnection,
): Promise<RunResult> {
  const { vm, platform, data, allowHost = [] } = flags;
  const { seed, update } = plan;
  const { startRuntime } = await import('../../host/boot.ts');
  const { nodeEnvironment } = await import('../../host/node/environment.ts');
  const bindings = await (await import('../bindings/load.ts')).loadBindings(project);
  const runtime = await startRuntime(
    { project, bindings, vm, platform, data, seed, allowHosts: allowHost, update, ...debug?.listeners },
    { ...nodeEnvironment, onOpen: debug?.onOpen },
  );
  const failure = await withProgress((showStatus) => {
    const { engine } = runtime;
    const total = plan.driver ? '' : ` of ${plan.frames ?? DEFAULT_FRAMES}`;
    engine.events.on('frame', () => showStatus(`Frame ${engine.frames}${total}`));
    return playRun(runtime, plan);
  });
  runtime.dispose();
  return { failure, exitCode: runtime.exitCode };
}

async function runDebugged(project: string, plan: PageRun, flags: RunFlags): Promise<RunResult> {
  const { DebugConnection } = await import('../../devtools/debugger/connection.ts');
  const debug = new DebugConnection(exchangeThroughPipe);
  return runHeadless(project, plan, flags, debug).finally(() => debug.close());
}

async function run(folder: string, flags: RunFlags, command: Command): Promise<void> {
  if ((flags.updateUrl === undefined) !== (flags.publicKey === undefined)) {
    command.error('error: --update-url and --public-key go together');
  }
  const { frames, monkey, screenshot, updateUrl: url, publicKey, channel } = flags;
  if (channel !== undefined && url === undefined) command.error('error: --channel needs --update-url');
  const update =
    url !== undefined && publicKey !== undefined ? { url, publicKey: readTextArgument(publicKey), channel } : undefined;
  const driver =
    flags.driver === undefined ? undefined : { path: flags.driver, source: fromBytes(readArgument(flags.driver)) };
  const plan = { frames, monkey, driver, update, seed: flags.seed ?? monkey };
  const { failure, exitCode } = await (screenshot
    ? (await import('./screenshot.ts')).runInChromium(folder, plan, screenshot, flags)
    : (flags.debugged ? runDebugged : runHeadless)(folder, plan, flags));
  if (failure) throw new Error(failure);
  process.exitCode = exitCode;
}

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('run a project headless, at 60 steps to a game second; exit 1 after any Lua error')
    .argument('<dir>', "the project's folder")
    .option('--frames <n>', `how many frames (default: ${DEFAULT_FRAMES}); with a driver, a limit`, wholeNumber())
    .option('--driver <file>', 'run this Lua file as a coroutine after main.lua, and end when it returns')
    .option('--monkey <seed>', 'tap, drag and press keys at random', wholeNumber())
    .option('--seed <n>', "make the run repeatable (default: the monkey's seed)", wholeNumber())
    .option('--screenshot <png>', 'run in headless Chromium, and save the last frame')
    .option('--data <dir>', 'keep saves and updates in this folder (default: memory)')
    .option('--update-url <url>', 'check this site, then boot the newest good release')
    .option('--public-key <pem>', "the public.pem that the site's releases are signed for")
    .option('--channel <name>', "take that channel's releases too")
    .addOption(allowHostOption())
    .addOption(platformOption())
    .addOption(vmOption())
    .addOption(debuggedOption().conflicts('screenshot'))
    .action(run);
}
