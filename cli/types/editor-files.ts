/** The files in a project that tell lua-language-server about the engine. */

import { cpSync, lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { definitionsFolder } from '../common/package-folders.ts';
import { openProject } from '../common/project.ts';

export const DEFINITIONS = '.moonstage/lua';
export const SETTINGS = '.luarc.json';

export const json = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;

/** @param folders Where `require` looks, each with its closing slash. */
export const editorSettings = (folders: readonly string[] = ['src/']): string =>
  json({
    'runtime.version': 'LuaJIT',
    'runtime.path': [...new Set(['', ...folders])].map((folder) => `${folder}?.lua`),
    'runtime.builtin': { ffi: 'disable' },
    'workspace.library': [DEFINITIONS],
    'workspace.ignoreDir': ['.moonstage', 'node_modules', ...folders.map((folder) => `${folder}cocos`)],
    'workspace.checkThirdParty': false,
    // A script may give any node a field of its own.
    'diagnostics.disable': ['inject-field'],
    // The globals of a dialog's chunk.
    'diagnostics.globals': ['args', 'dlgMain'],
  });

/** Unlike `existsSync`, it is also true of a broken link. */
export const isTaken = (file: string): boolean => lstatSync(file, { throwIfNoEntry: false }) !== undefined;

export function replaceFolder(folder: string, files: Readonly<Record<string, string>>): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/**
 * Replaces a project's definitions with this engine's, and adds the editor's settings if it has none.
 * @param files The definitions of a project that has bindings, in place of those that the engine's build wrote.
 * @returns Whether it added the settings.
 */
export function writeDefinitions(folder: string, files?: Readonly<Record<string, string>>): boolean {
  const { searchPaths } = openProject(folder).settings;
  replaceFolder(join(folder, DEFINITIONS), files ?? {});
  if (!files) cpSync(definitionsFolder(), join(folder, DEFINITIONS), { recursive: true });
  if ([SETTINGS, `${SETTINGS}c`].some((name) => isTaken(join(folder, name)))) return false;
  writeFileSync(join(folder, SETTINGS), editorSettings(searchPaths.filter((path) => path !== 'res/')), { flag: 'wx' });
  return true;
}
