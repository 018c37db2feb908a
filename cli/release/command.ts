import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { satisfies } from 'compare-versions';
import { publish, type Published, type ReleaseSettings, writeKeys } from './publish.ts';
import { readTextArgument, wholeNumber } from '../common/arguments.ts';
import { withProgress } from '../common/progress.ts';
import { withSiteLock } from '../common/site-lock.ts';
import { checkChannel } from '../../host/update/release.ts';
import { messageOf } from '../../core/errors.ts';
import { isRestartOnly } from './ancestry.ts';
import { addListCommand } from './list-command.ts';

const UNIT_MS: Readonly<Record<string, number>> = { h: 3_600_000, d: 86_400_000 };

interface ReleaseFlags extends Omit<ReleaseSettings, 'source' | 'site' | 'privateKey'> {
  readonly key: string;
  readonly out: string;
  readonly rollback?: number;
  readonly promote?: number;
  readonly force?: boolean;
}

/** Only ISO dates, since 01/02/2030 means two different days. */
function expiry(text: string): string {
  const span = /^(\d{1,5})([hd])$/.exec(text);
  const date = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/.test(text) ? Date.parse(text) : NaN;
  const time = span ? Date.now() + Number(span[1]) * UNIT_MS[span[2]] : date;
  if (!(time > Date.now())) throw new InvalidArgumentError('It must be in the future: 30d, 12h or 2031-01-31T12:00Z.');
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

function channelName(text: string): string {
  try {
    checkChannel(text);
    return text;
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error).replace(/^a/, 'A')}.`);
  }
}

function summaryOf({ release: made, added }: Published, site: string): string {
  const { sequence, rollout, channel } = made;
  const bytes = added.reduce((sum, { size }) => sum + size, 0);
  const files = `${Object.keys(made.files).length} files, ${added.length} new (${bytes} bytes)`;
  const installs = `${rollout}% of installs${channel === undefined ? '' : ` in the channel ${channel}`}`;
  return `Release ${sequence} is in ${site}: ${files}, for ${installs}${isRestartOnly(made) ? ', restart-only' : ''}`;
}

async function release(
  folder: string | undefined,
  { key, out: site, rollback, promote, ...flags }: ReleaseFlags,
  command: Command,
): Promise<void> {
  const [source, ...others] = [folder, rollback, promote].filter((each) => each !== undefined);
  if (source === undefined || others.length > 0) {
    command.error("error: give one of a project's folder, --promote and --rollback");
  }
  const privateKey = readTextArgument(key);
  const { prepareRelease } = await import('./prepare.ts');
  const lines = await withProgress((showStatus) =>
    withSiteLock(site, async () => {
      const prepared = folder === undefined ? undefined : await prepareRelease(folder, { ...flags, site }, showStatus);
      const onFile = (path: string): void => showStatus(`Adding ${path}`);
      const published = publish({ ...flags, ...prepared?.settings, source, site, privateKey, onFile });
      return [summaryOf(published, site), ...(prepared?.changes ?? [])];
    }),
  );
  console.log(lines.join('\n'));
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
    .option('--channel <name>', 'publish it only to the installs that have chosen this channel', channelName)
    .option('--restart', 'never apply it to a running game')
    .option('--rollout <percent>', 'the share of installs that take it (default: 100)', percentage)
    .option('--engine <range>', 'the engine versions that may run it (default: this one and later)', engineRange)
    .option('--expires <when>', 'when clients stop installing it: 30d, 12h or an ISO date', expiry)
    .option('--sequence <n>', "its number (default: one more than the site's last)", wholeNumber())
    .option('--promote <n>', 'publish the files of release n to more installs, in place of a folder', wholeNumber())
    .option('--rollback <n>', 'publish the files of release n again, in place of a folder', wholeNumber())
    .option('--force', 'publish it though it has a new error, or stand-ins for native code')
    .action(release);

  addListCommand(program);
}
