import { basename, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { PlatformName } from '../../core/assets/project-settings.ts';
import type { VmName } from '../../host/options.ts';
import { platformOption, readTextArgument, vmOption } from '../common/arguments.ts';
import { engineFolder } from '../common/package-folders.ts';
import { withProgress } from '../common/progress.ts';
import { withSiteLock } from '../common/site-lock.ts';
import { baselinesIn } from '../gate/baseline.ts';
import { openForSite } from './blobs.ts';

interface BuildFlags {
  readonly out: string;
  readonly vm: VmName;
  readonly platform?: PlatformName;
  readonly atlas: boolean;
  readonly force?: boolean;
  readonly title?: string;
  readonly updateUrl?: string;
  readonly publicKey?: string;
}

function webAddress(text: string): string {
  const page = 'https://localhost/';
  if (text && URL.canParse(text, page) && /^https?:$/.test(new URL(text, page).protocol)) return text;
  throw new InvalidArgumentError('It must be an http or https address, or a path from the page.');
}

async function build(folder: string, flags: BuildFlags, command: Command): Promise<void> {
  const { out: site, vm, platform, atlas, force, title = basename(resolve(folder)), updateUrl, publicKey } = flags;
  if (updateUrl !== undefined && publicKey === undefined) command.error('error: --update-url needs --public-key');
  const update =
    publicKey === undefined ? undefined : { url: updateUrl ?? './', publicKey: readTextArgument(publicKey) };
  const { passGate } = await import('../gate/gate.ts');
  const { buildSite } = await import('./site.ts');
  const { files, bytes, warnings } = await withProgress((onStatus) =>
    withSiteLock(site, async () => {
      const [project, baselines] = [openForSite(folder, site), baselinesIn(site)];
      await passGate({ project, baselines, force, platform, hasUpdates: update !== undefined, onStatus });
      return buildSite({ folder, site, engineFolder: engineFolder(), title, vm, platform, atlas, update, onStatus });
    }),
  );
  for (const warning of warnings) console.warn(`warning: ${warning}`);
  console.log(`Built ${site}: the engine, and ${files} of the game's files (${bytes} bytes)`);
}

export function addBuildCommand(program: Command): void {
  program
    .command('build')
    .description('write a static site that plays the game')
    .argument('<dir>', "the project's folder")
    .requiredOption('--out <site>', 'the folder to upload')
    .option('--title <text>', "the page's title (default: the folder's name)")
    .option('--public-key <pem>', 'take the hot updates that are signed for this public.pem')
    .option('--update-url <url>', 'where the releases are served (default: the site itself)', webAddress)
    .option('--force', 'build it though it has a new error, or stand-ins for native code')
    .option('--no-atlas', 'pack no images')
    .addOption(platformOption())
    .addOption(vmOption())
    .action(build);
}
