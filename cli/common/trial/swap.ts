/** Tries a live update on a game that has booted in a thread. */

import { bootScripts, readSettings } from '../../../core/assets/project-settings.ts';
import type { Project } from '../../../core/assets/project.ts';
import { messageOf } from '../../../core/errors.ts';
import { ExtensionManager } from '../../../host/extensions/manager.ts';
import { moduleFile } from '../../../host/lua/modules.ts';
import { ModuleRegistry } from '../../../host/reload/registry.ts';
import { reloadProject } from '../../../host/reload/reload.ts';
import type { ReloadResult } from '../../../host/reload/report.ts';
import type { Runtime } from '../../../host/runtime.ts';

/** The shortest name by which `require` finds a script. */
function moduleNameOf({ engine: { files } }: Runtime, path: string): string | undefined {
  const names = path.split('/').map((_, i, steps) =>
    steps
      .slice(-1 - i)
      .join('.')
      .replace(/\.luac?$/, ''),
  );
  return names.find((name) =>
    [moduleFile(name), `${moduleFile(name)}c`].some((file) => files.find(file) === `/${path}`),
  );
}

/**
 * Requires the changed modules that the boot did not, since with no network most of a game is never reached.
 * @returns The paths of those that cannot be loaded in that way.
 */
export function requireChanged(runtime: Runtime, changed: readonly string[]): string[] {
  const { project } = runtime.engine.files;
  const loaded = [...runtime.engine.service(ModuleRegistry).loaded.values()].map(({ path }) => path);
  const skipped = new Set([...loaded, ...bootScripts(readSettings(project))]);
  return changed.filter((path) => {
    if (!/(?<!_test)\.luac?$/.test(path) || !project.has(path) || skipped.has(path)) return false;
    const name = moduleNameOf(runtime, path);
    return name === undefined || runtime.evaluate('return (pcall(require, (...)))', name) !== true;
  });
}

/** Unlike a player's game, it makes as much of the swap as it can, so that the report is whole. */
export async function swapTo(
  { engine, lua }: Runtime,
  next: Project,
  changed: readonly string[],
): Promise<ReloadResult> {
  const message = await engine.service(ExtensionManager).addFor(next, changed).catch(messageOf);
  return message === undefined ? reloadProject(lua, next, changed, false) : { ok: false, message, restart: true };
}
