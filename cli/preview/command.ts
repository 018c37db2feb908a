import type { Command } from 'commander';
import { wholeNumber } from '../common/arguments.ts';
import { openProject } from '../common/project.ts';

/** Not that of `dev`, so that both can run, and each has saves of its own. */
const DEFAULT_PORT = 8081;

interface PreviewFlags {
  readonly port?: number;
  readonly project?: string;
}

async function preview(site: string, { port, project }: PreviewFlags): Promise<void> {
  if (project !== undefined) openProject(project);
  const { PreviewServer } = await import('./preview-server.ts');
  const { serveProjectDialogs, serveProjectMain } = await import('../dev/project-servers.ts');
  const server = await PreviewServer.start(site, port ?? DEFAULT_PORT).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined && error.code === 'EADDRINUSE') return PreviewServer.start(site, 0);
    throw error;
  });
  if (project !== undefined) {
    await serveProjectMain(server, project);
    const dialogs = await serveProjectDialogs(server, project);
    if (dialogs) console.log(`Serving dialogs at ${dialogs.url}`);
  }
  console.log(`Playing ${site} at ${server.url}`);
}

export function addPreviewCommand(program: Command): void {
  program
    .command('preview')
    .description('serve a built site and its releases on this machine, to try them before you upload them')
    .argument('<site>', 'the folder that `build` wrote')
    .option('--port <n>', `the port (default: ${DEFAULT_PORT}, or any free one)`, wholeNumber(65535))
    .option('--project <dir>', "also run this project's servers at the site's address, as `dev` does")
    .action(preview);
}
