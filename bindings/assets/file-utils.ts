import { type Files, type SearchRules, toWritablePath, WRITABLE_PATH } from '../../core/assets/files.ts';
import { createFolder, fileSize, findFolder, listFolder, removeFolder, renameFile } from '../../core/assets/folders.ts';
import { asFolder, folderOf, isAbsolute } from '../../core/assets/paths.ts';
import { asArray, asDict, asString, formatPlist, parsePlist, type PlistValue } from '../../core/assets/plist.ts';
import type { Engine } from '../../core/engine.ts';
import { messageOf } from '../../core/errors.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { plistTable } from './plist-table.ts';

const NO_BYTES = new Uint8Array(0);

/** Cocos's interface to `Files`. Where that throws, this warns and gives an empty result. */
export class FileUtils {
  readonly files: Files;
  /** What a search path that is not a full path starts from. */
  root = '/';
  private readonly firstSearch: SearchRules;

  constructor(private readonly engine: Engine) {
    this.files = engine.files;
    this.firstSearch = engine.files.search;
  }

  attempt<T>(what: string, fallback: T, work: () => T): T {
    try {
      return work();
    } catch (error) {
      this.engine.warn(`cannot ${what}: ${messageOf(error)}`);
      return fallback;
    }
  }

  read<T>(name: string, fallback: T, convert: (bytes: Uint8Array) => T): T {
    return this.attempt(`read "${name}"`, fallback, () => convert(this.files.read(this.files.locate(name))));
  }

  change(verb: string, name: string, work: (files: Files, name: string) => void): boolean {
    return this.attempt(`${verb} "${name}"`, false, () => {
      work(this.files, name);
      return true;
    });
  }

  reset(): void {
    this.root = '/';
    this.files.changeSearch(this.firstSearch);
  }

  /** As full paths. The project's root is among them, and last unless it has been given a place. */
  get searchPaths(): string[] {
    return [...new Set([...this.files.searchPaths, ''].map((folder) => (isAbsolute(folder) ? folder : `/${folder}`)))];
  }

  setSearchPaths(folders: readonly string[]): void {
    const paths = folders.map((folder) => asFolder(isAbsolute(folder) ? folder : this.root + folder));
    this.files.changeSearch({ searchPaths: [...new Set(paths)] });
  }

  /** The search paths under the old root move with it. */
  setRoot(folder: string): void {
    const relative = this.originalSearchPaths;
    this.root = asFolder(isAbsolute(folder) ? folder : `/${folder}`);
    this.setSearchPaths([...relative, '']);
  }

  /** Without the root, and from the root where they are under it. */
  get originalSearchPaths(): string[] {
    const isUnderRoot = (path: string): boolean => path.startsWith(this.root) && !path.startsWith(WRITABLE_PATH);
    return this.searchPaths
      .filter((path) => path !== '/' && path !== this.root)
      .map((path) => (isUnderRoot(path) ? path.slice(this.root.length) : path));
  }

  setWritablePath(folder: string): void {
    this.change('use the folder', folder, (files) => {
      toWritablePath(`${folder}/file`);
      files.writablePath = asFolder(folder);
    });
  }
}

/** A folder that is listed already keeps the earlier of its two positions. */
function withFolder(folders: readonly string[], folder: string, front: boolean): string[] {
  return [...new Set(front ? [asFolder(folder), ...folders] : [...folders, asFolder(folder)])];
}

const readBytes = (self: FileUtils, name: string): Uint8Array => self.read(name, NO_BYTES, (bytes) => bytes);

const writeBytes = (self: FileUtils, bytes: Uint8Array, name: string): boolean =>
  self.change('write', name, (files) => files.write(name, bytes));

const writeList = (self: FileUtils, value: PlistValue, name: string): boolean =>
  self.change('write', name, (files) => files.write(name, formatPlist(value)));

/** An empty table is a dictionary here. */
const writeMap = (self: FileUtils, value: PlistValue, name: string): boolean =>
  writeList(self, Array.isArray(value) && value.length === 0 ? {} : value, name);

const rename = (self: FileUtils, from: string, to: string): boolean =>
  self.change('rename', from, (files) => renameFile(files, from, to));

function setLookup({ files }: FileUtils, names: PlistValue | undefined): void {
  files.changeSearch({
    lookup: new Map(Object.entries(asDict(names)).map(([name, target]) => [name, asString(target)])),
  });
}

function sizeOf(self: FileUtils, name: string): number {
  const path = self.files.find(name);
  if (path === undefined) return isAbsolute(name) ? -1 : 0;
  return self.attempt(`read "${name}"`, -1, () => fileSize(self.files, path));
}

const strings = t.list(t.string);
const atFront = t.optional(t.boolean, false);

export const fileUtilsClass = defineClass('cc.FileUtils', FileUtils, undefined, "The project's files and the saves.")
  .constructs('getInstance', 'The one file system.', [], (lua) => lua.engine.service(FileUtils))
  .pure()
  .static('destroyInstance', 'Puts the search paths back as they began.', [], t.none, (lua) =>
    lua.engine.service(FileUtils).reset(),
  )
  .inert('setPopupNotify', 'There are no message boxes; a missing file gives a warning.')
  .query('isPopupNotify', 'Always false.', [], t.boolean, () => false)
  .inert('purgeCachedEntries', 'A search never goes out of date.')
  .method('addSearchPath', 'Adds a folder to search, last or first.', [t.string, atFront], (self, folder, front) =>
    self.setSearchPaths(front ? [folder, ...self.searchPaths] : [...self.searchPaths, folder]),
  )
  .method(
    'setSearchPaths',
    'Replaces the folders to search. The root comes last, unless it is among them.',
    [strings],
    (self, folders) => self.setSearchPaths([...folders, '']),
  )
  .getter('SearchPaths', 'The full paths of the folders searched, in order.', strings, 'searchPaths')
  .getter('OriginalSearchPaths', 'The same from the root, and without it.', strings, 'originalSearchPaths')
  .method(
    'addSearchResolutionsOrder',
    "Adds a folder to try just above a file's name.",
    [t.string, atFront],
    ({ files }, folder, front) =>
      files.changeSearch({ resolutions: withFolder(withFolder(files.search.resolutions, '', false), folder, front) }),
  )
  .method('setSearchResolutionsOrder', 'Replaces those folders.', [strings], ({ files }, folders) =>
    files.changeSearch({ resolutions: folders.map(asFolder) }),
  )
  .query('getSearchResolutionsOrder', 'Those folders, in order.', [], strings, ({ files }) =>
    withFolder(files.search.resolutions, '', false),
  )
  .method('setFilenameLookupDictionary', 'Sets names that stand for others.', [plistTable], setLookup)
  .method('loadFilenameLookupDictionaryFromFile', 'The same, from a plist\'s "filenames".', [t.string], (self, name) =>
    self.read(name, undefined, (bytes) => setLookup(self, asDict(parsePlist(bytes)).filenames)),
  )
  .query(
    'getNewFilename',
    'The name that a name stands for.',
    [t.string],
    t.string,
    ({ files }, name) => files.search.lookup.get(name) ?? name,
  )
  .getter('DefaultResourceRootPath', "What search paths start from: at first, the project's root.", t.string, 'root')
  .method('setDefaultResourceRootPath', 'Sets another folder.', [t.string], (self, folder) => self.setRoot(folder))
  .method('setWritablePath', 'Has scripts write in a folder below the first one.', [t.string], (self, folder) =>
    self.setWritablePath(folder),
  )
  .query(
    'getSuitableFOpen',
    'The name as io.open takes it, which is the name itself.',
    [t.string],
    t.string,
    (_, name) => name,
  )
  .query(
    'getWritablePath',
    'The folder of the saves, with its closing slash.',
    [],
    t.string,
    ({ files }) => files.writablePath,
  )
  .query(
    'fullPathForFilename',
    'The full path that a name finds, or an empty string.',
    [t.string],
    t.string,
    ({ files }, name) => files.find(name) ?? (isAbsolute(name) ? name : ''),
  )
  .pure()
  .query(
    'fullPathFromRelativeFile',
    'The path of a name beside another file.',
    [t.string, t.string],
    t.string,
    ({ files }, name, beside) => folderOf(beside) + (files.search.lookup.get(name) ?? name),
  )
  .pure()
  .query('isAbsolutePath', 'Whether it starts with a slash.', [t.string], t.boolean, (_, name) => isAbsolute(name))
  .query(
    'getFileExtension',
    'In lower case, with its dot.',
    [t.string],
    t.string,
    (_, name) => /\.[^.]*$/.exec(name)?.[0].toLowerCase() ?? '',
  )
  .query(
    'isFileExist',
    'Whether a name finds a file.',
    [t.string],
    t.boolean,
    ({ files }, name) => files.find(name) !== undefined,
  )
  .query(
    'getFileSize',
    'In bytes. For no such file it is 0, or -1 if the name is a full path.',
    [t.string],
    t.integer,
    sizeOf,
  )
  .query('getStringFromFile', "A file's bytes; empty when it cannot be read.", [t.string], t.bytes, readBytes)
  .query(
    'getDataFromFile',
    "A file's bytes; nil when it cannot be read.",
    [t.string],
    t.optional(t.bytes),
    (self, name) => self.read<Uint8Array | undefined>(name, undefined, (bytes) => bytes),
  )
  .query(
    'getValueMapFromFile',
    "A plist's dictionary; empty when it cannot be read.",
    [t.string],
    plistTable,
    (self, name) => self.read(name, {}, (bytes) => asDict(parsePlist(bytes))),
  )
  .query('getValueMapFromData', "The same, from a plist's content.", [t.bytes], plistTable, (self, bytes) =>
    self.attempt('read a plist', {}, () => asDict(parsePlist(bytes))),
  )
  .query(
    'getValueVectorFromFile',
    "A plist's array; empty when it cannot be read.",
    [t.string],
    plistTable,
    (self, name) => self.read(name, [], (bytes) => asArray(parsePlist(bytes))),
  )
  .query(
    'writeStringToFile',
    'Replaces a save, and tells whether it could.',
    [t.bytes, t.string],
    t.boolean,
    writeBytes,
  )
  .external()
  .query('writeValueMapToFile', 'The same, with a table as a plist.', [plistTable, t.string], t.boolean, writeMap)
  .external()
  .query('writeToFile', 'The same.', [plistTable, t.string], t.boolean, writeMap)
  .external()
  .query('writeValueVectorToFile', 'The same, with a sequence.', [plistTable, t.string], t.boolean, writeList)
  .external()
  .query(
    'removeFile',
    'Removes a save, and tells whether it could.',
    [t.string],
    t.boolean,
    (self, name) => self.files.find(name) !== undefined && self.change('remove', name, (files) => files.remove(name)),
  )
  .external()
  .query(
    'renameFile',
    'Moves a save or a folder from one full path to another.',
    [t.string, t.string],
    t.boolean,
    rename,
  )
  .external()
  .query(
    'renameFile',
    'The same, within a folder.',
    [t.string, t.string, t.string],
    t.boolean,
    (self, folder, from, to) => rename(self, `${folder}/${from}`, `${folder}/${to}`),
  )
  .external()
  .query(
    'isDirectoryExist',
    'Whether a name finds a folder.',
    [t.string],
    t.boolean,
    ({ files }, name) => findFolder(files, name) !== undefined,
  )
  .query(
    'createDirectory',
    'Makes a folder of saves, and tells whether it could.',
    [t.string],
    t.boolean,
    (self, name) => self.change('create', name, createFolder),
  )
  .external()
  .query(
    'removeDirectory',
    'Removes a folder of saves and all in it.',
    [t.string],
    t.boolean,
    (self, name) => findFolder(self.files, name) !== undefined && self.change('remove', name, removeFolder),
  )
  .external()
  .query(
    'listFiles',
    "The full paths in a folder, after those of . and .. as in Cocos. A folder's ends with a slash.",
    [t.string],
    strings,
    ({ files }, name) => {
      const folder = findFolder(files, name);
      return folder === undefined ? [] : [`${folder}./`, `${folder}../`, ...listFolder(files, name, false)];
    },
  )
  .pure()
  .query('listFilesRecursively', 'The same to any depth, without those two.', [t.string], strings, ({ files }, name) =>
    listFolder(files, name, true),
  )
  .pure();
