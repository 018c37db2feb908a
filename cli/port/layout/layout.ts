/** Works out a game's entry, and which of the files in its folder belong to it. */

import { join, posix } from 'node:path';
import { normalizePath } from '../../../core/assets/paths.ts';
import { DEFAULT_ENTRY, DEFAULT_FOLDERS, type ProjectSettings } from '../../../core/assets/project-settings.ts';
import { readTokens } from '../../../host/extensions/tokens.ts';
import { moduleFile } from '../../../host/lua/modules.ts';
import { readBytes } from '../../../host/node/disk.ts';
import { decodeText, fromBytes } from '../../../vm/strings.ts';
import { FolderIndex } from './folder-index.ts';

export interface Layout {
  readonly entry: string;
  readonly include: readonly string[];
  /** Without slashes at their ends, and without the default folders. */
  readonly searchPaths: readonly string[];
}

/** Where a native build's relative names start, in the projects that have this folder. */
const RESOURCE_ROOT = 'Resources';
/** What a script may read from the top of a project. Keys, archives and programs are never taken in by guesswork. */
const DATA_FILE = /\.(lua|json|manifest|plist|xml|txt|csv)$/i;
/** What a native build writes beside itself on a desktop. */
const SAVED_FILE = /^(UserDefault\.xml|config\.json)$|^debug|log\b/i;

const literalsOf = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, found]) => found);

/** The scripts that an `AppDelegate` starts. */
const startedBy = (appDelegate: string): string[] => [
  ...literalsOf(appDelegate, /executeScriptFile\s*\(\s*"([^"]+)"/g),
  ...literalsOf(appDelegate, /executeString\s*\(\s*"\s*require\W+([\w./]+)/g),
];

class LayoutFinder {
  readonly include = new Set<string>();
  readonly searchPaths = new Set<string>();
  private readonly scanned = new Set<string>();
  /** The files of the modules that scripts require, and the folders that they add to the search paths. */
  private readonly required = new Set<string>();
  private readonly searched = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly index: FolderIndex,
  ) {}

  isIncluded(path: string): boolean {
    return [...DEFAULT_FOLDERS, ...this.include].some((each) => path === each || path.startsWith(`${each}/`));
  }

  /** Takes in a file that was named as `name`, with the folder from which that name leads to it. */
  add(path: string, name: string): void {
    const root = path.slice(0, -name.length).replace(/\/$/, '');
    if (root && !this.isIncluded(root)) this.searchPaths.add(root);
    if (!this.isIncluded(path)) this.include.add(root || path.split('/')[0]);
  }

  /** Reads the scripts that are included, and takes in what they name, until that adds nothing. */
  complete(entry: string, searched: readonly string[]): void {
    for (const folder of searched) this.searched.add(folder);
    for (let size = -1; size !== this.include.size;) {
      size = this.include.size;
      for (const path of this.index.scripts) if (path === entry || this.isIncluded(path)) this.scan(path);
      if (size === this.include.size) this.addBestRoot();
    }
    for (const name of this.searched) {
      const folder = `${RESOURCE_ROOT}/${name}`;
      if (this.include.has(RESOURCE_ROOT) && this.index.isFolder(folder)) this.searchPaths.add(folder);
    }
  }

  /** Takes in a folder or a file at the top of the project, if a string is its path or leads into it. */
  addNamed(text: string): void {
    const spellings = text.includes('/') ? [text] : [text, text.replaceAll('.', '/')];
    for (const spelling of spellings) {
      const [top, second] = normalizePath(spelling)?.split('/') ?? [];
      if (!top || this.isIncluded(top)) continue;
      const isNamed = second
        ? [second, `${second}.lua`].some((name) => this.isOnlyAtTop(`${top}/${name}`))
        : this.index.isFolder(top)
          ? spelling.endsWith('/') &&
            this.index.hasGameFiles(top) &&
            !this.index.endsWithFolder(top, (path) => this.isIncluded(path))
          : this.index.has(top) && DATA_FILE.test(top) && !SAVED_FILE.test(top) && !this.isFound(top);
      if (isNamed) this.include.add(top);
    }
  }

  /** Whether a path leads somewhere from the top of the project, and from no folder that is included. */
  private isOnlyAtTop(path: string): boolean {
    return (
      this.index.has(path) && !this.isFound(path) && !this.index.endsWithFolder(path, (each) => this.isIncluded(each))
    );
  }

  private isFound(name: string): boolean {
    return this.index.endingWith(name).some((path) => this.isIncluded(path));
  }

  private scan(path: string): void {
    if (this.scanned.has(path)) return;
    this.scanned.add(path);
    const { types, values } = readTokens(fromBytes(readBytes(join(this.folder, path))).replace(/^\xef\xbb\xbf/, ''));
    for (const [at, value] of values.entries()) {
      if (types[at] !== '<string>') continue;
      const [callee, next] = [values[at - (types[at - 1] === '(' ? 2 : 1)], types[at + 1]];
      if (callee === 'require' && next !== '..') this.required.add(moduleFile(decodeText(value)));
      if (callee === 'addSearchPath') this.searched.add(normalizePath(decodeText(value)) ?? '');
      // What follows `..` is most often under the writable path.
      if (types[at - 1] !== '..' && this.index.mayLeadInside(value)) this.addNamed(decodeText(value));
    }
  }

  /** Takes in the folder in which most of the modules that are still not found would be found. */
  private addBestRoot(): void {
    const votes = new Map<string, [path: string, name: string][]>();
    for (const name of [...this.required].filter((each) => !this.isFound(each))) {
      for (const path of this.index.endingWith(name)) {
        const root = path.slice(0, -name.length);
        votes.set(root, [...(votes.get(root) ?? []), [path, name]]);
      }
    }
    const [best = []] = [...votes.values()].sort((a, b) => b.length - a.length);
    for (const [path, name] of best) this.add(path, name);
  }
}

/** The entry, and the name by which it was found. */
function findEntry(index: FolderIndex, configured: string, appDelegate: string): readonly [string, string] | undefined {
  const started = startedBy(appDelegate).map(moduleFile);
  if (index.has(configured) && (configured !== DEFAULT_ENTRY || !started.some((name) => index.has(name)))) {
    return [configured, configured];
  }
  const found = [...started, 'main.lua'].flatMap((name) => index.endingWith(name).map((path) => [path, name] as const));
  return found.find(([path], i) => path === DEFAULT_ENTRY && i < started.length) ?? found[0];
}

/** @param given What the project's own settings say already. It is kept, and added to. */
export function findLayout(folder: string, given: ProjectSettings, hasEntry: boolean, appDelegate: string): Layout {
  const index = new FolderIndex(folder);
  const [entry, name] = hasEntry ? [given.entry, given.entry] : (findEntry(index, given.entry, appDelegate) ?? []);
  if (!entry || !name) {
    const isCompiled = index.paths.some((path) => path.endsWith('.luac'));
    const remedy = isCompiled
      ? 'compiled scripts cannot be ported, so use their source'
      : 'name one as entry in moonstage.json';
    throw new Error(`${folder} has no main.lua, nor a script that config.json or an AppDelegate starts; ${remedy}`);
  }

  const finder = new LayoutFinder(folder, index);
  for (const path of given.include) finder.include.add(path);
  if (entry.includes('/')) finder.add(entry, posix.basename(entry));
  if (entry !== name) finder.add(entry, name);
  if (index.isFolder(RESOURCE_ROOT)) for (const set of [finder.include, finder.searchPaths]) set.add(RESOURCE_ROOT);
  const searched = literalsOf(appDelegate, /addSearchPath\s*\([^;"]*"([^"]+)"/g).map(
    (path) => normalizePath(path) ?? '',
  );
  for (const path of searched.filter((each) => index.isFolder(each))) {
    if (!DEFAULT_FOLDERS.includes(path)) finder.searchPaths.add(path);
    if (!finder.isIncluded(path)) finder.include.add(path);
  }
  finder.complete(entry, searched);

  const all = [...finder.include];
  const include = all.filter((path) => !all.some((other) => path.startsWith(`${other}/`))).sort();
  return { entry, include, searchPaths: [...finder.searchPaths] };
}
