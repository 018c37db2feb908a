import { type Files, WRITABLE_PATH, toWritablePath } from '../../core/assets/files.ts';
import { createFolder, fileSize, findFolder, listFolder, removeFolder } from '../../core/assets/folders.ts';
import { folderOf, normalizePath } from '../../core/assets/paths.ts';
import { newRecord } from '../../vm/lib/runtime.ts';
import type { LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import { textToLua } from '../tolua/text.ts';
import * as t from '../tolua/strict-types.ts';
import { failure, orFailure, results } from './results.ts';

const MISSING = 'No such file or directory';
/** Neither a manifest nor a browser's storage has these. */
const UNKNOWN = { dev: 0, ino: 0, uid: 0, gid: 0, rdev: 0, access: 0, modification: 0, change: 0 };

/** The full path of a folder. A relative name starts at the project's root, and failing that in the search paths. */
function folderAt(files: Files, name: string): string | undefined {
  return findFolder(files, `/${name}`) ?? findFolder(files, name);
}

function attributesOf(files: Files, name: string): Record<string, number | string> | undefined {
  const folder = name === '' ? undefined : folderAt(files, name);
  const path = folder ?? files.find(name);
  if (path === undefined) return undefined;
  const rights = `r${path.startsWith(WRITABLE_PATH) ? 'w' : '-'}${folder ? 'x' : '-'}`;
  const size = folder ? 0 : fileSize(files, path);
  return { ...UNKNOWN, mode: folder ? 'directory' : 'file', size, nlink: 1, permissions: rights.repeat(3) };
}

function attributes({ vm, engine }: Binder, name: string, request: LuaValue): LuaValue[] {
  const found = attributesOf(engine.files, name);
  if (!found) return failure(`cannot obtain information from file '${name}': ${MISSING}`);
  if (typeof request === 'string') {
    if (!Object.hasOwn(found, request)) throw new Error(`invalid attribute name '${request}'`);
    return [found[request]];
  }
  const table = vm.isTable(request) ? request : vm.newTable();
  for (const [key, value] of Object.entries(found)) vm.rawSet(table, key, value);
  return [table];
}

function dir({ vm, engine: { files } }: Binder, name: string): LuaValue[] {
  const folder = folderAt(files, name);
  if (folder === undefined) throw new Error(`cannot open ${name}: ${MISSING}`);
  const inside = listFolder(files, folder, false).map((path) => path.slice(folder.length).replace(/\/$/, ''));
  const left = ['.', '..', ...inside].map(textToLua).reverse();
  const next = vm.newFunction('next', () => left.pop());
  const close = vm.newFunction('close', () => void left.splice(0));
  return [next, newRecord(vm, { next, close })];
}

function mkdir(files: Files, name: string): true {
  if (attributesOf(files, `/${name}`)) throw new Error('File exists');
  const path = WRITABLE_PATH + toWritablePath(name);
  if (findFolder(files, folderOf(path)) === undefined) throw new Error(MISSING);
  createFolder(files, path);
  return true;
}

function rmdir(files: Files, name: string): true {
  const path = WRITABLE_PATH + toWritablePath(name);
  if (findFolder(files, path) === undefined) throw new Error(files.exists(path) ? 'Not a directory' : MISSING);
  if (listFolder(files, path, false).length > 0) throw new Error('Directory not empty');
  removeFolder(files, path);
  return true;
}

const request = t.optional(t.raw);

export const lfsLibrary = defineNamespace('lfs', "LuaFileSystem, over the project's files and the saves.")
  .func(
    'attributes',
    'The mode, size and so on, or one of them. Times are 0.',
    [t.string, request],
    results,
    attributes,
  )
  .pure()
  .func('symlinkattributes', 'The same: there are no links.', [t.string, request], results, attributes)
  .pure()
  .func('dir', 'An iterator over the names in a folder, with . and .. first.', [t.string], results, dir)
  .pure()
  .func('mkdir', 'Makes a folder of saves, in one that exists.', [t.string], results, ({ engine }, name) =>
    orFailure(name, () => mkdir(engine.files, name)),
  )
  .func('rmdir', 'Removes an empty folder of saves.', [t.string], results, ({ engine }, name) =>
    orFailure(name, () => rmdir(engine.files, name)),
  )
  .func('currentdir', "The project's root.", [], t.string, () => '/')
  .pure()
  .func(
    'chdir',
    'Tells whether a folder exists, which is what games ask it for. The current folder stays the root.',
    [t.string],
    results,
    ({ engine }, name) =>
      normalizePath(name) !== undefined && folderAt(engine.files, name) !== undefined
        ? [true]
        : failure(`Unable to change working directory to '${name}'\n${MISSING}\n`),
  )
  .pure();
