import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../core/errors.ts';
import { createDialogServer, type DialogServer, type DialogServerOptions } from '../server/index.ts';
import type { DevServer } from './dev-server.ts';

const CONFIGS = ['server/dialogs.config.js', 'server/dialogs.config.mjs'];

/** Runs the project's dialog server, if it has one, at the same address as its page. */
export async function serveProjectDialogs(dev: DevServer): Promise<DialogServer<unknown> | undefined> {
  const file = CONFIGS.map((config) => join(dev.project.folder, config)).find((path) => existsSync(path));
  if (!file) return undefined;
  try {
    const config = (await import(/* @vite-ignore */ pathToFileURL(file).href)) as {
      default?: DialogServerOptions<unknown>;
    };
    if (!config.default) throw new Error("its default export must be the dialog server's options");
    return await createDialogServer({ ...config.default, server: dev.http, origins: (request) => dev.admits(request) });
  } catch (cause) {
    await dev.close();
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}
