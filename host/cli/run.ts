import type { Command } from 'commander';
import { fromBytes } from '../../vm/strings.ts';
import type { PageRun } from '../browser/player.ts';
import { createRuntime } from '../node/index.ts';
import type { RuntimeOptions } from '../options.ts';
import { DEFAULT_FRAMES, playRun } from '../testing/run.ts';
import { allowHostOption, readArgument, vmOption, wholeNumber } from './common.ts';
import { type Outcome, runInChromium } from './screenshot.ts';

interface RunFlags extends Pick<RuntimeOptions, 'vm' | 'data' | 'seed'> {
  readonly frames?: number;
  readonly driver?: string;
  readonly monkey?: number;
  readonly screenshot?: string;
  readonly allowHost?: string[];
}

async function runHeadless(project: string, plan: PageRun, { vm, data, allowHost = [] }: RunFlags): Promise<Outcome> {
  const runtime = await createRuntime({ project, vm, data, seed: plan.seed, allowHosts: allowHost });
  const failure = await playRun(runtime, plan);
  runtime.dispose();
  return { failure, exitCode: runtime.exitCode };
}

async function run(folder: string, flags: RunFlags): Promise<void> {
  const { frames, monkey, screenshot } = flags;
  const driver =
    flags.driver === undefined ? undefined : { path: flags.driver, source: fromBytes(readArgument(flags.driver)) };
  const plan = { frames, monkey, driver, seed: flags.seed ?? monkey };
  const { failure, exitCode } = await (screenshot
    ? runInChromium(folder, plan, screenshot, flags)
    : runHeadless(folder, plan, flags));
  if (failure) throw new Error(failure);
  process.exitCode = exitCode;
}

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('run a project headless, at 60 steps to a game second; exit 1 after any Lua error')
    .argument('<dir>', 'the folder with src/main.lua')
    .option('--frames <n>', `how many frames (default: ${DEFAULT_FRAMES}); with a driver, a limit`, wholeNumber())
    .option('--driver <file>', 'run this Lua file as a coroutine after main.lua, and end when it returns')
    .option('--monkey <seed>', 'tap, drag and press keys at random', wholeNumber())
    .option('--seed <n>', "make the run repeatable (default: the monkey's seed)", wholeNumber())
    .option('--screenshot <png>', 'run in headless Chromium, and save the last frame')
    .option('--data <dir>', 'keep saves in this folder (default: memory)')
    .addOption(allowHostOption())
    .addOption(vmOption())
    .action(run);
}
