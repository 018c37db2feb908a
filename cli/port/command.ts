import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Command, InvalidArgumentError } from 'commander';
import { type PlatformName, SETTINGS_FILE } from '../../core/assets/project-settings.ts';
import { writeAtomically } from '../../host/node/disk.ts';
import { isFolder } from '../../host/node/folder-project.ts';
import { platformOption } from '../common/arguments.ts';
import { withProgress } from '../common/progress.ts';
import { json } from '../types/editor-files.ts';

interface PortFlags {
  readonly platform?: PlatformName;
  readonly sources?: readonly string[];
}

function sourceFolder(folder: string, earlier: readonly string[] = []): string[] {
  if (!isFolder(folder)) throw new InvalidArgumentError('It must be a folder.');
  return [...earlier, folder];
}

async function port(folder: string, { platform, sources = [] }: PortFlags): Promise<void> {
  const [{ portProject }, { NATIVES_FILE }, { report }] = await Promise.all([
    import('./port.ts'),
    import('./natives-file.ts'),
    import('./report.ts'),
  ]);
  const found = await withProgress((onStatus) => portProject(folder, { platform, sources, onStatus }));
  // The settings name this file, so it comes first.
  writeAtomically(join(folder, NATIVES_FILE), found.natives);
  if (!isDeepStrictEqual(found.given, found.settings))
    writeAtomically(join(folder, SETTINGS_FILE), json(found.settings));
  console.log('%s', report(found));
}

export function addPortCommand(program: Command): void {
  const platform = platformOption();
  platform.description = "the platform to port it as (default: moonstage.json's, or the first on which it boots)";
  program
    .command('port')
    .description("write moonstage.json, and stand-ins for a Cocos2d-x game's native code in port/natives.lua")
    .argument('<dir>', "the game's folder; none of its files is changed")
    .option('--sources <dir>', "also read the game's C++ in this folder; may be repeated", sourceFolder)
    .addOption(platform)
    .action(port);
}
