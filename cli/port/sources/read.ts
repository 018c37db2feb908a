/** Finds and reads the C++ beside a game. */

import { join, relative, resolve } from 'node:path';
import { listFiles, readBytes } from '../../../host/node/disk.ts';
import { isFolder } from '../../../host/node/folder-project.ts';
import { decodeTextFile } from '../../../core/assets/text-file.ts';
import { NativeApi } from './native-api.ts';
import { readRegistrations, withoutComments } from './tolua.ts';

const SOURCE = /\.(c|cc|cpp|cxx|m|mm|h|hpp)$/i;
/** Folders with no source that the game runs. */
const SKIPPED = /^(\.|node_modules$|simulator$|templates?$|bin-templates$|ide-support$|luajit$|server$|obj$)/i;
const ENGINE_SOURCE = /(^|\/)(cocos2d[\w.-]*|quick-src)\//i;

export interface NativeSources {
  readonly api: NativeApi;
  /** The text of the game's `AppDelegate`, without comments. */
  readonly appDelegate: string;
}

/**
 * Reads the sources in a project's folder, and those in a `frameworks` folder beside it if it has none of its own.
 * @param extra More folders to read.
 */
export function readNativeSources(folder: string, extra: readonly string[]): NativeSources {
  const beside = join(folder, '../frameworks');
  const isBeside = !isFolder(join(folder, 'frameworks')) && isFolder(join(beside, 'runtime-src'));
  const files = [folder, ...(isBeside ? [beside] : []), ...extra].flatMap((root) =>
    listFiles(root, (name) => !SKIPPED.test(name)).flatMap((path) => (SOURCE.test(path) ? resolve(root, path) : [])),
  );
  const sources = [...new Set(files)].sort().map((file) => {
    const path = relative(folder, file).replaceAll('\\', '/');
    return { file, path, isEngine: ENGINE_SOURCE.test(path) };
  });

  const api = new NativeApi();
  let appDelegate = '';
  // The first to register a name is its origin, and a game may add to the engine's tables.
  for (const { file, path, isEngine } of sources.toSorted((a, b) => Number(b.isEngine) - Number(a.isEngine))) {
    const text = decodeTextFile(readBytes(file));
    if (!isEngine && /\bAppDelegate\.\w+$/.test(path)) appDelegate += withoutComments(text);
    if (/lua_State|luaopen_/.test(text)) readRegistrations(api, text, path, isEngine);
    // The game's own copy of cjson counts before the engine's. One that is opened and is not here is Cocos's.
    if (text.includes('json_cfg_decode_max_depth')) api.cjsonDropsNull = text.includes('decode_lua_nil');
    else if (text.includes('luaopen_cjson')) api.cjsonDropsNull ??= true;
  }
  return { api, appDelegate };
}
