import { type Files, WRITABLE_PATH, toWritablePath } from './files.ts';
import { asFolder, isAbsolute, normalizePath } from './paths.ts';

/** Saves are files alone, so a folder that a game makes is kept as this file in it, which listings leave out. */
const MARKER = '.folder';

/** What lies below a full path that ends with a slash, as paths from it. */
function pathsUnder(files: Files, folder: string): string[] {
  const [root, store] = folder.startsWith(WRITABLE_PATH) ? [WRITABLE_PATH, files.saves] : ['/', files.project];
  const prefix = folder.slice(root.length);
  return [...store.paths()].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
}

/** The full path, with its closing slash, of the folder that `name` finds. */
export function findFolder(files: Files, name: string): string | undefined {
  for (const base of isAbsolute(name) ? [''] : [...files.searchPaths, '']) {
    const path = normalizePath(`${base}/${name}`);
    if (path === undefined) continue;
    const folder = `/${asFolder(path)}`;
    if (folder === WRITABLE_PATH || pathsUnder(files, folder).length > 0) return folder;
  }
  return undefined;
}

/** The full paths in a folder, sorted. Those of folders end with a slash. */
export function listFolder(files: Files, name: string, recursively: boolean): string[] {
  const folder = findFolder(files, name);
  if (folder === undefined) return [];
  const entries = new Set<string>();
  for (const path of pathsUnder(files, folder)) {
    let entry = folder;
    for (const segment of path.split(/(?<=\/)/, recursively ? undefined : 1)) {
      if (segment !== MARKER) entries.add((entry += segment));
    }
  }
  return [...entries].sort();
}

export function createFolder(files: Files, name: string): void {
  if (isAbsolute(name) && findFolder(files, name)?.startsWith(WRITABLE_PATH)) return;
  files.write(`${name}/${MARKER}`, new Uint8Array(0));
}

/** Removes a folder of saves with all that is in it. */
export function removeFolder(files: Files, name: string): void {
  const prefix = toWritablePath(`${name}/${MARKER}`).slice(0, -MARKER.length);
  for (const path of pathsUnder(files, WRITABLE_PATH + prefix)) files.saves.remove(prefix + path);
}

/** Moves a file or a folder of saves. */
export function renameFile(files: Files, from: string, to: string): void {
  if (isSaveFolder(files, from)) renameFolder(files, from, to);
  else moveSave(files, toWritablePath(from), toWritablePath(to));
}

export function isSaveFolder(files: Files, name: string): boolean {
  const path = toWritablePath(name);
  return !files.saves.has(path) && findFolder(files, WRITABLE_PATH + path) !== undefined;
}

/** As on a disk, a folder can replace only an empty one. */
export function renameFolder(files: Files, from: string, to: string): void {
  const [source, target] = [toWritablePath(from), toWritablePath(to)];
  if (source === target) return;
  if (target.startsWith(`${source}/`)) throw new Error('a folder cannot be moved into itself');
  if (files.saves.has(target) || listFolder(files, WRITABLE_PATH + target, false).length > 0) {
    throw new Error('the new name is taken');
  }
  for (const path of pathsUnder(files, `${WRITABLE_PATH}${source}/`))
    moveSave(files, `${source}/${path}`, `${target}/${path}`);
}

/** The new file is whole before the old one goes. */
function moveSave(files: Files, source: string, target: string): void {
  const bytes = files.read(WRITABLE_PATH + source);
  if (source === target) return;
  const sameButForCase = source.toLowerCase() === target.toLowerCase();
  files.saves.write(target, bytes);
  // A disk that ignores case has only the one file.
  if (
    !sameButForCase ||
    pathsUnder(files, WRITABLE_PATH).filter((path) => path === source || path === target).length > 1
  ) {
    files.saves.remove(source);
  }
}

/** The bytes in the file at a full path, which need not have been downloaded. */
export function fileSize(files: Files, path: string): number {
  const size = path.startsWith(WRITABLE_PATH)
    ? files.saves.size(toWritablePath(path))
    : files.project.entry?.(path.slice(1))?.size;
  return size ?? files.read(path).length;
}
