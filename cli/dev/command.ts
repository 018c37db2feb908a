import { existsSync, watchFile } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { PlatformName } from '../../core/assets/project-settings.ts';
import { findDialogConfig } from '../common/dialog-config.ts';
import { engineFolder } from '../common/package-folders.ts';
import { debuggedOption } from '../debug/pipe.ts';
import type { DevServerOptions } from './dev-server.ts';
import { writeKeys } from '../release/publish.ts';
import type { VmName } from '../../host/options.ts';
import { allowHostOption, platformOption, readTextArgument, vmOption, wholeNumber } from '../common/arguments.ts';

const DEFAULT_PORT = 8080;

interface DevFlags {
  readonly vm: VmName;
  readonly platform?: PlatformName;
  readonly host?: string;
  readonly port?: number;
  readonly offline?: boolean;
  readonly allowHost?: string[];
  readonly updates?: string;
  readonly debugged?: boolean;
}

function updateSiteIn(folder: string): DevServerOptions['updates'] {
  const key = join(folder, 'public.pem');
  if (!existsSync(key)) writeKeys(folder);
  return { site: join(folder, 'site'), publicKey: readTextArgument(key) };
}

/** Node cannot unload a module, so this is the one edit of a dialog server that does not show by itself. */
function warnOfConfigEdits(folder: string): void {
  const file = findDialogConfig(folder);
  if (!file) return;
  watchFile(file, { persistent: false, interval: 500 }, () => {
    console.warn(`warning: ${file} has changed; start \`moonstage dev\` again to use it`);
  });
}

async function dev(folder: string, flags: DevFlags): Promise<void> {
  const { vm, platform, host, port, offline, allowHost, updates } = flags;
  const allowHosts = allowHost ?? (offline ? [] : undefined);
  const site = updates === undefined ? undefined : updateSiteIn(updates);
  const { DevServer } = await import('./dev-server.ts');
  const { serveProjectDialogs, serveProjectMain } = await import('./project-servers.ts');
  const relay = flags.debugged ? new (await import('../debug/page-relay.ts')).PageRelay() : undefined;
  const start = (on: number): ReturnType<typeof DevServer.start> =>
    DevServer.start({
      folder,
      engineFolder: engineFolder(),
      host,
      port: on,
      allowHosts,
      vm,
      platform,
      updates: site,
      relay,
    });
  const server = await start(port ?? DEFAULT_PORT).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined && error.code === 'EADDRINUSE') return start(0);
    throw error;
  });
  await serveProjectMain(server, folder);
  const dialogs = await serveProjectDialogs(server, folder);
  warnOfConfigEdits(folder);
  if (dialogs) console.log(`Serving dialogs at ${dialogs.url}`);
  console.log(`Playing ${folder} at ${server.url}`);
}

export function addDevCommand(program: Command): void {
  program
    .command('dev')
    .description('serve a project to play in a browser')
    .argument('<dir>', "the project's folder")
    .option('--port <n>', `the port (default: ${DEFAULT_PORT}, or any free one)`, wholeNumber(65535))
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--offline', 'let scripts reach loopback only (--allow-host implies it)')
    .option('--updates <dir>', 'offer the game the releases in DIR/site; the keys are in DIR, and made if missing')
    .addOption(allowHostOption())
    .addOption(platformOption())
    .addOption(vmOption())
    .addOption(debuggedOption())
    .action(dev);
}
