import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_IMAGE_PIXELS } from '../../core/assets/limits.ts';
import type { AtlasOptions } from './pack.ts';
import { wholeNumber } from '../common/arguments.ts';
import { withProgress } from '../common/progress.ts';

const MIN_PAGE_SIZE = 16;

function pageSize(text: string): number {
  const size = wholeNumber(Math.sqrt(MAX_IMAGE_PIXELS))(text);
  if (size < MIN_PAGE_SIZE) throw new InvalidArgumentError(`It must be at least ${MIN_PAGE_SIZE}.`);
  return size;
}

async function atlas(folder: string, options: AtlasOptions): Promise<void> {
  // Its decoders are slow to load, and no other command needs them.
  const { packAtlases } = await import('./pack.ts');
  const notes = await withProgress((showStatus) =>
    packAtlases(folder, { ...options, onImage: (path) => showStatus(`Packing ${path}`) }),
  );
  for (const line of notes) console.log(line);
}

export function addAtlasCommand(program: Command): void {
  program
    .command('atlas')
    .description('pack each folder of loose images into atlases, which scripts then get under the same names')
    .argument('<dir>', 'a project, or a folder of images')
    .addOption(new Option('--format <name>', "the pages' image format").choices(['png', 'pvr.ccz']).default('png'))
    .option('--max-size <pixels>', 'the longest side of a page', pageSize, 2048)
    .option(
      '--exclude <path>',
      'a file or folder in res/ to leave loose; may be repeated',
      (path: string, paths: string[]) => [...paths, path],
      [],
    )
    .action(atlas);
}
