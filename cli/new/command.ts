import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { createProject } from './template.ts';

function create(folder: string): void {
  for (const path of createProject(folder)) {
    console.warn(`warning: ${join(folder, path)} was there already, and is left as it was`);
  }
  console.log(
    `Made a game in ${resolve(folder)}\nIn that folder, \`moonstage dev .\` plays it and \`moonstage test .\` tests it.`,
  );
}

export function addNewCommand(program: Command): void {
  program
    .command('new')
    .description('make a small game to start from; it never overwrites a file')
    .argument('<dir>', 'the folder to make it in')
    .action(create);
}
