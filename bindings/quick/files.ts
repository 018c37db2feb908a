/** quick's calls that read files and zips. */

import { readZip } from '../../core/assets/zip-folder.ts';
import { messageOf } from '../../core/errors.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import { textToLua } from '../tolua/text.ts';
import * as t from '../tolua/types.ts';

export function readFile({ engine: { files } }: Binder, name: string): Uint8Array | undefined {
  const path = files.find(name);
  return path === undefined ? undefined : files.read(path);
}

/** What `use` makes of a zip's bytes. A zip that is missing or damaged gives a warning and `undefined`. */
export function withZip<T>({ engine }: Binder, name: string, use: (bytes: Uint8Array) => T): T | undefined {
  try {
    return use(engine.files.read(engine.files.locate(name)));
  } catch (error) {
    engine.warn(`cannot unpack "${name}": ${messageOf(error)}`);
    return undefined;
  }
}

export class ZipLoading {
  /** Whether `require` runs a zip's scripts even if it has loaded others of their names, as in Quick Community. */
  reloads = false;
}

/** Puts each script of a zip in `package.preload`, to be compiled when it is required. */
function preloadZip(lua: Binder, zipName: string): boolean {
  const { vm, engine } = lua;
  const [preload, loaded] = [lua.tableAt('package.preload'), lua.tableAt('package.loaded')];
  const entries = withZip(lua, zipName, readZip);
  for (const { name: entry, content: source } of entries ?? []) {
    const module = textToLua(entry.replace(/\.luac?$/, '').replace(/[\\/]/g, '.'));
    const open = vm.newFunction(module, (...args) =>
      vm.call(vm.load(source, textToLua(`@${zipName}/${entry}`)), ...args),
    );
    // Those of protobuf require one another by their last names.
    for (const name of [module, module.replace(/^framework\.protobuf\./, '')]) {
      vm.rawSet(preload, name, open);
      if (engine.service(ZipLoading).reloads) vm.rawSet(loaded, name, undefined);
    }
  }
  return entries !== undefined;
}

export const fileBindings = [
  defineNamespace('cc', 'The engine.').func(
    'LuaLoadChunksFromZIP',
    'Lets `require` find the scripts in a zip, and tells whether it could be read.',
    [t.string],
    t.boolean,
    preloadZip,
  ),

  defineNamespace('cc.HelperFunc', "quick's file reader.")
    .static(
      'getFileData',
      "A file's bytes; nil when it is missing or empty.",
      [t.string],
      t.optional(t.bytes),
      (lua, name) => {
        const bytes = readFile(lua, name);
        return bytes?.length ? bytes : undefined;
      },
    )
    .pure(),
];
