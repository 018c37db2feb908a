import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  bootScripts,
  CONFIG_FILE,
  DEFAULT_FOLDERS,
  type ProjectSettings,
  readSettings,
  SETTINGS_FILE,
  type SettingsSource,
} from '../../core/assets/project-settings.ts';
import { LocalProject } from '../../core/assets/project.ts';
import { checkSettings } from '../project/settings-schema.ts';
import { listFiles, readBytes } from './disk.ts';

export const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Reads and checks the settings of a project on disk. */
export function readFolderSettings(folder: string): ProjectSettings {
  if (!isFolder(folder)) throw new Error(`${folder} is not a folder`);
  const has = (path: string): boolean => isFile(join(folder, path));
  const source: SettingsSource = { has, read: (path) => (has(path) ? readBytes(join(folder, path)) : undefined) };
  checkSettings(source);
  return readSettings(source);
}

/** Nothing else in a project's folder, such as its server's code or its keys, may be read by the game or shipped. */
export function includedPaths(settings: ProjectSettings): string[] {
  return [...new Set([...DEFAULT_FOLDERS, CONFIG_FILE, SETTINGS_FILE, ...settings.include, ...bootScripts(settings)])];
}

/** The files that a folder's settings include, without hidden ones. They are listed once, and read when asked for. */
export class FolderProject extends LocalProject {
  /** The file on disk for each path. On macOS, its name may be in decomposed Unicode. */
  readonly files = new Map<string, string>();

  constructor(
    readonly folder: string,
    readonly settings: ProjectSettings = readFolderSettings(folder),
  ) {
    super();
    for (const top of includedPaths(settings)) {
      const inside = listFiles(join(folder, top), (name) => !name.startsWith('.')).map((path) => `${top}/${path}`);
      for (const path of isFile(join(folder, top)) ? [top] : inside) {
        this.files.set(path.normalize('NFC'), join(folder, path));
      }
    }
    this.checkPaths();
  }

  paths(): Iterable<string> {
    return this.files.keys();
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  read(path: string): Uint8Array | undefined {
    const file = this.files.get(path);
    return file === undefined ? undefined : readBytes(file);
  }

  private checkPaths(): void {
    const { folder, settings } = this;
    const refuse = (key: string, path: string, problem: string): never => {
      throw new Error(`${SETTINGS_FILE}: ${key} names ${path}, which ${problem}`);
    };
    for (const path of settings.include) {
      if (!isFile(join(folder, path)) && !isFolder(join(folder, path))) refuse('include', path, `is not in ${folder}`);
    }
    for (const [name, paths] of Object.entries(settings.groups)) {
      const empty = paths.find(
        (path) => !this.has(path) && ![...this.paths()].some((each) => each.startsWith(`${path}/`)),
      );
      if (empty !== undefined) refuse(`groups.${name}`, empty, "has none of the game's files");
    }
    const files = {
      entry: this.has(SETTINGS_FILE) ? [settings.entry] : [],
      preload: settings.preload,
      bindings: [settings.bindings],
      page: [settings.page?.template],
    };
    for (const [key, paths] of Object.entries(files)) {
      for (const path of paths) if (path && !isFile(join(folder, path))) refuse(key, path, `is not in ${folder}`);
    }
    const included = includedPaths(settings).map((path) => `${path}/`);
    for (const path of settings.searchPaths) {
      if (included.some((each) => each.startsWith(path) || path.startsWith(each))) continue;
      const hasFiles = isFolder(join(folder, path)) && readdirSync(join(folder, path)).length > 0;
      if (hasFiles) refuse('searchPaths', path, "is not among the game's files; add it to include");
    }
  }
}
