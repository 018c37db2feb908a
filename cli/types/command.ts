import { join } from 'node:path';
import type { Command } from 'commander';
import { DEFINITIONS, SETTINGS, writeDefinitions } from './editor-files.ts';

async function types(folder: string): Promise<void> {
  const bindings = await (await import('../bindings/load.ts')).loadBindings(folder);
  const added = writeDefinitions(folder, bindings && (await (await import('./files.ts')).editorFiles(bindings)));
  const settings = added ? `and ${SETTINGS}` : `which "workspace.library" in ${SETTINGS} should name`;
  console.log(`Wrote ${join(folder, DEFINITIONS)}, ${settings}`);
}

export function addTypesCommand(program: Command): void {
  program
    .command('types')
    .description("write the editor definitions and the API reference of the engine and the project's bindings")
    .argument('<dir>', "the project's folder")
    .action(types);
}
