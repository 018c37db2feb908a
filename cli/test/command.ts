import { type Command, InvalidArgumentError } from 'commander';
import type { PlatformName } from '../../core/assets/project-settings.ts';
import { writeAtomically } from '../../host/node/disk.ts';
import { junitReport } from './junit.ts';
import { runTests, type TestResult } from './runner.ts';
import type { VmName } from '../../host/options.ts';
import { allowHostOption, platformOption, vmOption, wholeNumber } from '../common/arguments.ts';
import { withProgress } from '../common/progress.ts';
import { debuggedOption } from '../debug/pipe.ts';

const DAY = 86_400;

interface TestFlags {
  readonly vm: VmName;
  readonly platform?: PlatformName;
  readonly seed: number;
  readonly timeout: number;
  readonly filter?: string;
  readonly junit?: string;
  readonly dialogs?: boolean;
  readonly debugged?: boolean;
  readonly allowHost?: string[];
}

function timeLimit(text: string): number {
  const seconds = wholeNumber(DAY)(text);
  if (seconds === 0) throw new InvalidArgumentError('It must be at least 1.');
  return seconds;
}

function show({ file, name, seconds, output, failures }: TestResult): void {
  const indented = (text: string): string => text.replace(/^/gm, '      ');
  const title = name === undefined ? file : `${file} > ${name}`;
  console.log('%s', `${failures.length > 0 ? 'FAIL' : 'ok  '}  ${title} (${seconds.toFixed(2)} s)`);
  for (const line of output) console.log('%s', indented(line));
  for (const failure of failures) console.error('%s', indented(failure));
}

async function test(folder: string, flags: TestFlags): Promise<void> {
  const { vm, platform, seed, timeout, filter = '', junit, dialogs = false, allowHost: allowHosts = [] } = flags;
  const results: TestResult[] = [];
  await withProgress(async (showStatus) => {
    for await (const result of runTests(
      { folder, vm, platform, seed, filter, dialogs, allowHosts, isDebugged: flags.debugged ?? false },
      timeout,
      showStatus,
    )) {
      show(result);
      results.push(result);
    }
  });
  if (results.length === 0) throw new Error(`no test has "${filter}" in its name`);
  if (junit !== undefined) writeAtomically(junit, junitReport(results));
  const failed = results.filter(({ failures }) => failures.length > 0).length;
  console.log(`\n${results.length - failed} passed, ${failed} failed`);
  process.exitCode = Math.min(1, failed);
}

export function addTestCommand(program: Command): void {
  program
    .command('test')
    .description("run a project's *_test.lua files headless, each test in a game of its own")
    .argument('<dir>', "the project's folder")
    .option('--filter <text>', 'run only the tests with this in their file or name')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .option('--timeout <seconds>', 'the real time that one test may take', timeLimit, 60)
    .option('--seed <n>', 'the seed of every random number', wholeNumber(), 1)
    .option('--dialogs', "start the project's dialog server for each test, with no players")
    .addOption(allowHostOption())
    .addOption(platformOption())
    .addOption(vmOption())
    .addOption(debuggedOption())
    .action(test);
}
