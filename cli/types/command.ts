import { join } from 'node:path';
import type { Command } from 'commander';
import { DEFINITIONS, SETTINGS, writeDefinitions } from './editor-files.ts';

function types(folder: string): void {
  const added = writeDefinitions(folder);
  const settings = added ? `and ${SETTINGS}` : `which "workspace.library" in ${SETTINGS} should name`;
  console.log(`Wrote ${join(folder, DEFINITIONS)}, ${settings}`);
}

export function addTypesCommand(program: Command): void {
  program
    .command('types')
    .description("write this engine's editor definitions and API reference into a project")
    .argument('<dir>', "the project's folder")
    .action(types);
}
