import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { satisfies } from 'compare-versions';
import { publish, type ReleaseSettings, writeKeys } from './publish.ts';
import { readTextArgument, wholeNumber } from '../common/arguments.ts';
import { withProgress } from '../common/progress.ts';
import { openProject } from '../common/project.ts';
import { trialBoot } from '../common/trial-boot.ts';

const UNIT_MS: Readonly<Record<string, number>> = { h: 3_600_000, d: 86_400_000 };

interface ReleaseFlags extends Omit<ReleaseSettings, 'source' | 'site' | 'privateKey'> {
  readonly key: string;
  readonly out: string;
  readonly rollback?: number;
  readonly force?: boolean;
}

/** Only ISO dates, since 01/02/2030 means two different days. */
function expiry(text: string): string {
  const span = /^(\d{1,5})([hd])$/.exec(text);
  const date = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/.test(text) ? Date.parse(text) : NaN;
  const time = span ? Date.now() + Number(span[1]) * UNIT_MS[span[2]] : date;
  if (!(time > Date.now())) throw new InvalidArgumentError('It must lie ahead: 30d, 12h or 2031-01-31T12:00Z.');
  return new Date(time).toISOString();
}

function percentage(text: string): number {
  const value = /^\d+(\.\d+)?%?$/.test(text) ? parseFloat(text) : NaN;
  if (!(value <= 100)) throw new InvalidArgumentError('It must be a number from 0 to 100.');
  return value;
}

function engineRange(text: string): string {
  try {
    for (const comparison of text
      .replace(/([<>=^~])\s+/g, '$1')
      .trim()
      .split(/\s*\|\|\s*|\s+/)) {
      if (comparison !== '-') satisfies('0.0.0', comparison);
    }
    return text;
  } catch {
    throw new InvalidArgumentError('It must be a range of versions, such as ">=0.1.0 <2.0.0".');
  }
}

async function release(
  folder: string | undefined,
  { key, out, rollback, ...flags }: ReleaseFlags,
  command: Command,
): Promise<void> {
  const source = rollback ?? folder;
  if (source === undefined || (rollback !== undefined && folder !== undefined)) {
    command.error("error: give either a project's folder or --rollback");
  }
  if (folder !== undefined) (await import('../check/stand-ins.ts')).refuseStandIns(openProject(folder), flags.force);
  // A release does not hold the bindings, but its Lua runs with them.
  const bindings = folder === undefined ? undefined : await (await import('../bindings/load.ts')).loadBindings(folder);
  const boot = folder === undefined ? undefined : await trialBoot({ files: openProject(folder).files, folder });
  const { release: made, added } = await withProgress((showStatus) =>
    publish({
      ...flags,
      source,
      bindings,
      boot,
      site: out,
      privateKey: readTextArgument(key),
      onFile: (path) => showStatus(`Adding ${path}`),
    }),
  );
  const bytes = added.reduce((sum, { size }) => sum + size, 0);
  const files = `${Object.keys(made.files).length} files, ${added.length} new (${bytes} bytes)`;
  console.log(`Release ${made.sequence} is in ${out}: ${files}, for ${made.rollout}% of installs`);
}

export function addReleaseCommands(program: Command): void {
  program
    .command('keygen')
    .description('make the pair of keys that signs releases')
    .requiredOption('--out <dir>', 'the folder for private.pem and public.pem')
    .action(({ out }: { out: string }) => {
      writeKeys(out);
      console.log(`Keep ${join(out, 'private.pem')} secret, and ship ${join(out, 'public.pem')} with the game`);
    });

  program
    .command('release')
    .description('add a signed release to a folder of static files')
    .argument('[dir]', "the project's folder")
    .requiredOption('--key <pem>', 'private.pem')
    .requiredOption('--out <site>', 'the folder that players download from')
    .option('--label <text>', 'your name for the release, such as 1.4.2')
    .option('--rollout <percent>', 'the share of installs that take it (default: 100)', percentage)
    .option('--engine <range>', 'the engine versions that may run it (default: this one and later)', engineRange)
    .option('--expires <when>', 'when clients stop installing it: 30d, 12h or an ISO date', expiry)
    .option('--sequence <n>', "its number (default: one more than the site's last)", wholeNumber())
    .option('--rollback <n>', 'publish the files of release n again, in place of a folder', wholeNumber())
    .option('--force', 'publish it though it still has stand-ins for native code')
    .action(release);
}
