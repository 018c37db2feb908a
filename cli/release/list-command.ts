import { type Command, InvalidArgumentError } from 'commander';
import { wholeNumber } from '../common/arguments.ts';
import { SiteIndex } from '../common/site-index.ts';
import { withSiteLock } from '../common/site-lock.ts';
import { isRestartOnly } from './ancestry.ts';
import { type ListedRelease, listReleases, prune, storedBlobs } from './inventory.ts';

const DEFAULT_KEEP = 10;
const HEADINGS = ['Release', 'Label', 'Channel', 'Roll-out', 'Files', 'Size', 'Added', 'Update', 'Offered'];

interface ListFlags {
  readonly prune?: boolean;
  readonly keep?: number;
  readonly dryRun?: boolean;
}

function amount(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function rowOf({ release, bytes, addedBytes, use = '' }: ListedRelease): string[] {
  const { sequence, label = '', channel = '', rollout, files } = release;
  const update = isRestartOnly(release) ? 'restart' : 'live';
  const counts = [`${rollout}%`, `${Object.keys(files).length}`, amount(bytes), amount(addedBytes)];
  return [`${sequence}`, label.replace(/\p{Cc}/gu, ' '), channel, ...counts, update, use];
}

function printReleases(site: SiteIndex): void {
  const rows = [HEADINGS, ...Array.from(listReleases(site), rowOf)];
  const widths = HEADINGS.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    );
  const blobs = [...storedBlobs(site).values()];
  console.log(`The site holds ${blobs.length} blobs (${amount(blobs.reduce((sum, size) => sum + size, 0))})`);
}

async function list(folder: string, flags: ListFlags, command: Command): Promise<void> {
  const { keep = DEFAULT_KEEP, dryRun = false } = flags;
  if (!flags.prune && (flags.keep !== undefined || dryRun)) command.error('error: --keep and --dry-run need --prune');
  const site = new SiteIndex(folder);
  // In a folder of blobs alone, pruning would remove them all.
  if (site.sequences().length === 0 && !site.head() && !site.build())
    throw new Error(`${folder} has no release and no build`);
  const pruned = flags.prune && (await withSiteLock(folder, () => prune(site, keep, dryRun)));
  printReleases(site);
  if (!pruned) return;
  const releases = pruned.releases.length > 0 ? `the releases ${pruned.releases.join(', ')}` : 'no release';
  console.log(
    `${dryRun ? 'Would remove' : 'Removed'} ${releases}, and ${pruned.blobs} blobs (${amount(pruned.bytes)})`,
  );
}

function keptCount(text: string): number {
  const count = wholeNumber()(text);
  // The newest tells the next release its number.
  if (count === 0) throw new InvalidArgumentError('It must be at least 1.');
  return count;
}

export function addListCommand(program: Command): void {
  program
    .command('releases')
    .description("list a site's releases with their sizes, and remove old ones")
    .argument('<site>', 'the folder that `release` writes')
    .option('--prune', 'remove old releases, and the blobs that no kept release or build needs')
    .option('--keep <n>', `how many of the newest to keep, beside those on offer (default: ${DEFAULT_KEEP})`, keptCount)
    .option('--dry-run', 'only say what would be removed')
    .action(list);
}
