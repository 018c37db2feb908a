import type { Command } from 'commander';
import { withProgress } from '../common/progress.ts';
import { openProject } from '../common/project.ts';

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

async function check(folder: string, { strict }: { readonly strict?: boolean }): Promise<void> {
  const project = openProject(folder);
  const { checkProject } = await import('./check.ts');
  const { openWholeEngine } = await import('../common/whole-engine.ts');
  const { loadBindings } = await import('../bindings/load.ts');
  const blank = await openWholeEngine(await loadBindings(folder));
  const findings = await withProgress((onStatus) => checkProject(project, blank.lua, onStatus));
  blank.dispose();

  for (const { path, line, level, message } of findings) console.log(`${path}:${line}: ${level}: ${message}`);
  const errors = findings.filter(({ level }) => level === 'error').length;
  const summary = `${counted(errors, 'error')} and ${counted(findings.length - errors, 'warning')}`;
  if (errors > 0 || (strict && findings.length > 0)) throw new Error(summary);
  console.log(summary);
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description(
      'list syntax errors, accidental globals, and what a project uses that it or the engine lacks; exit 1 for any error',
    )
    .argument('<dir>', "the project's folder")
    .option('--strict', 'exit 1 for a warning too')
    .action(check);
}
