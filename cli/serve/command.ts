import { type Command, Option } from 'commander';
import { wholeNumber } from '../common/arguments.ts';
import type { ServeFlags } from './serve.ts';

const DEFAULT_DRAIN_SECONDS = 5;

/** The variable keeps the password out of the list of processes. */
const databaseOption = (description: string): Option =>
  new Option('--database <url>', description).env('MOONSTAGE_DATABASE_URL');

async function migrate(folder: string, { database }: { database: string }): Promise<void> {
  const { importFiles } = await import('../../server/postgres/import-files.ts');
  const { copied, present, problems } = await importFiles(folder, database);
  for (const problem of problems.sort()) console.error(`not copied: ${problem}`);
  console.log(`Players: ${copied} copied, ${present} there already, ${problems.length} not copied.`);
  if (problems.length > 0) process.exitCode = 1;
}

export function addServeCommands(program: Command): void {
  program
    .command('serve')
    .description("run a project's dialog server in production")
    .argument('<dir>', 'the folder with server/dialogs.config.js')
    .option('--port <n>', "the port (default: the config's, or 9000)", wholeNumber(65535))
    .option('--host <address>', "the address to listen on (default: the config's, or 127.0.0.1)")
    .addOption(databaseOption("keep players in this PostgreSQL database, in place of the config's storage"))
    .option('--drain <seconds>', 'how long to take over ending connections', wholeNumber(3600), DEFAULT_DRAIN_SECONDS)
    .action(async (folder: string, flags: ServeFlags) => (await import('./serve.ts')).serve(folder, flags));
  program
    .command('migrate')
    .description("copy a dialog server's players from files to PostgreSQL; it changes no file")
    .argument('<dir>', "the folder of the players' files, such as server/.dialogs-players")
    .addOption(databaseOption('the PostgreSQL database to copy them to').makeOptionMandatory())
    .action(migrate);
}
