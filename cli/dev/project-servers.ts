import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../core/errors.ts';
import { createDialogServer, type DialogServer } from '../../server/index.ts';
import { findDialogConfig, importDialogConfig } from '../common/dialog-config.ts';
import type { DevServer } from './dev-server.ts';

/** The server of the page: that of `dev` or of `preview`. */
type PageHost = Pick<DevServer, 'http' | 'admits' | 'close'>;

/**
 * Runs `server/main.js`, if the project has one. Its default export is given the page's HTTP server and its test of
 * origins, as a dialog server takes them.
 */
export async function serveProjectMain(host: PageHost, folder: string): Promise<void> {
  const file = join(folder, 'server/main.js');
  if (!existsSync(file)) return;
  try {
    const main = (await import(/* @vite-ignore */ pathToFileURL(file).href)) as { default?: unknown };
    if (typeof main.default !== 'function') throw new Error('its default export must be a function that starts it');
    await main.default({ server: host.http, origins: host.admits.bind(host) });
  } catch (cause) {
    await host.close();
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}

/** Runs the project's dialog server, if it has one, at the same address as its page. */
export async function serveProjectDialogs(host: PageHost, folder: string): Promise<DialogServer<unknown> | undefined> {
  const file = findDialogConfig(folder);
  if (!file) return undefined;
  try {
    return await createDialogServer({
      ...(await importDialogConfig(file)),
      server: host.http,
      origins: (request) => host.admits(request),
    });
  } catch (cause) {
    await host.close();
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}
