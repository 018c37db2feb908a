import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../core/errors.ts';
import { createDialogServer, type DialogServer } from '../../server/index.ts';
import { findDialogConfig, importDialogConfig } from '../common/dialog-config.ts';
import type { DevServer } from './dev-server.ts';

/**
 * Runs `server/main.js`, if the project has one. Its default export is given the page's HTTP server and its test of
 * origins, as a dialog server takes them.
 */
export async function serveProjectMain(dev: DevServer): Promise<void> {
  const file = join(dev.project.folder, 'server/main.js');
  if (!existsSync(file)) return;
  try {
    const main = (await import(/* @vite-ignore */ pathToFileURL(file).href)) as { default?: unknown };
    if (typeof main.default !== 'function') throw new Error('its default export must be a function that starts it');
    await main.default({ server: dev.http, origins: dev.admits.bind(dev) });
  } catch (cause) {
    await dev.close();
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}

/** Runs the project's dialog server, if it has one, at the same address as its page. */
export async function serveProjectDialogs(dev: DevServer): Promise<DialogServer<unknown> | undefined> {
  const file = findDialogConfig(dev.project.folder);
  if (!file) return undefined;
  try {
    return await createDialogServer({
      ...(await importDialogConfig(file)),
      server: dev.http,
      origins: (request) => dev.admits(request),
    });
  } catch (cause) {
    await dev.close();
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}
