import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { DialogServerOptions } from '../../server/index.ts';

export const DIALOG_CONFIGS = ['server/dialogs.config.js', 'server/dialogs.config.mjs'];

/** The file that holds the options of a project's dialog server, if it has one. */
export function findDialogConfig(folder: string): string | undefined {
  return DIALOG_CONFIGS.map((config) => join(folder, config)).find((path) => existsSync(path));
}

export async function importDialogConfig(file: string): Promise<DialogServerOptions<unknown>> {
  const config = (await import(/* @vite-ignore */ pathToFileURL(file).href)) as {
    default?: DialogServerOptions<unknown>;
  };
  if (!config.default) throw new Error("its default export must be the dialog server's options");
  return config.default;
}
