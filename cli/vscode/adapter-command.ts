import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';

/**
 * What starts `moonstage debug`, from the engine that the project itself uses.
 * @param setting The path of the engine's command, from the project's folder; or empty.
 */
export function adapterCommand(project: string, setting: string): [command: string, args: string[]] {
  if (setting) return ['node', [resolve(project, setting), 'debug']];
  const folders = createRequire(join(project, 'package.json')).resolve.paths('moonstage') ?? [];
  const installed = folders.map((folder) => join(folder, 'moonstage/dist/node/cli.js')).find(existsSync);
  return installed ? ['node', [installed, 'debug']] : ['moonstage', ['debug']];
}
