import { join } from 'node:path';
import type { Command } from 'commander';
import { createProject, DEFINITIONS, SETTINGS, writeDefinitions } from './template.ts';
import { engineFolder } from '../common/arguments.ts';

const definitions = (): string => join(engineFolder(), '../../host/lua');

function create(folder: string): void {
  for (const path of createProject(folder, definitions())) {
    console.warn(`warning: ${join(folder, path)} was there already, and is left as it was`);
  }
  console.log(
    `Made a game in ${folder}. In that folder, \`moonstage dev .\` plays it and \`moonstage test .\` tests it.`,
  );
}

function types(folder: string): void {
  const added = writeDefinitions(folder, definitions());
  const settings = added ? `and ${SETTINGS}` : `which "workspace.library" in ${SETTINGS} should name`;
  console.log(`Wrote ${join(folder, DEFINITIONS)}, ${settings}`);
}

export function addNewCommands(program: Command): void {
  program
    .command('new')
    .description('make a small game to start from; it never overwrites a file')
    .argument('<dir>', 'the folder to make it in')
    .action(create);
  program
    .command('types')
    .description("write this engine's editor definitions and API reference into a project")
    .argument('<dir>', 'the folder with src/main.lua')
    .action(types);
}
