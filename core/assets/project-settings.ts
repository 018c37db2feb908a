/** Reads `moonstage.json`. A running game's settings are `readSettings(engine.files.project)`. */

import { messageOf } from '../errors.ts';
import type { Size } from '../math/geometry.ts';
import { asFolder, normalizePath } from './paths.ts';
import type { Project } from './project.ts';
import { decodeTextFile } from './text-file.ts';

export const SETTINGS_FILE = 'moonstage.json';
/** Cocos's own settings. */
export const CONFIG_FILE = 'config.json';
export const DEFAULT_ENTRY = 'src/main.lua';
/** These always belong to the game, and are always searched. */
export const DEFAULT_FOLDERS: readonly string[] = ['src', 'res'];

/** The platforms that a game can be told that it runs on, in the order of Cocos's numbers. */
export const PLATFORM_NAMES = ['windows', 'linux', 'mac', 'android', 'iphone', 'ipad'] as const;
export type PlatformName = (typeof PLATFORM_NAMES)[number];

export interface PageSetting {
  /** An HTML file. */
  readonly template?: string;
  /** Addresses, or files of the project, that the page loads before the game. */
  readonly scripts?: readonly string[];
  /** Further origins from which the page may load scripts, frames, images, styles and fonts. */
  readonly hosts?: readonly string[];
}

/** Every path is normalised, and starts at the project's root. */
export interface ProjectSettings {
  readonly entry: string;
  /** The game's folders and files, beside the default folders, the entry and `preload`. */
  readonly include: readonly string[];
  /** The default folders are among them. Each but the root ends with a slash. */
  readonly searchPaths: readonly string[];
  readonly platform?: PlatformName;
  /** In place of the frame size in `config.json`. */
  readonly frame?: Size;
  readonly preload: readonly string[];
  readonly bindings?: string;
  readonly page?: PageSetting;
  /** A WebSocket address, or a path from the page. */
  readonly gateway?: string;
  /** By name, the folders and files that are downloaded on request. */
  readonly groups: Readonly<Record<string, readonly string[]>>;
  /** A DSN. */
  readonly sentry?: string;
}

/** The file as people write it. */
export type WrittenSettings = Partial<Omit<ProjectSettings, 'page'>> & { readonly page?: string | PageSetting };

export type SettingsSource = Pick<Project, 'has' | 'read'>;

const normalized = (path: string): string => normalizePath(path) ?? '';

/** The file's JSON, unchecked. A project without the file has no settings. */
export function parseSettings(project: SettingsSource): unknown {
  const bytes = project.read(SETTINGS_FILE);
  try {
    return bytes ? JSON.parse(decodeTextFile(bytes)) : {};
  } catch (cause) {
    throw new Error(`${SETTINGS_FILE} is not valid JSON: ${messageOf(cause)}`, { cause });
  }
}

/** The script that `config.json` names, if it is one that a game may have. The runtime warns of a damaged file. */
function configuredEntry(project: SettingsSource): string | undefined {
  try {
    const config = JSON.parse(decodeTextFile(project.read(CONFIG_FILE) ?? new Uint8Array())) as {
      init_cfg: { entry: string };
    };
    const path = normalized(config.init_cfg.entry);
    return /\.luac?$/.test(path) && !/(^|\/)\./.test(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** Cocos looks for the entry in its search paths. */
function defaultEntry(project: SettingsSource): string {
  const named = configuredEntry(project);
  return named ? ([named, `src/${named}`, DEFAULT_ENTRY].find((path) => project.has(path)) ?? named) : DEFAULT_ENTRY;
}

/** A project's settings, with their defaults. They were checked when the project was opened, built or released. */
export function readSettings(project: SettingsSource): ProjectSettings {
  const written = parseSettings(project) as WrittenSettings;
  const { entry, include = [], searchPaths = [], preload = [], bindings, page, groups = {} } = written;
  return {
    ...written,
    entry: entry === undefined ? defaultEntry(project) : normalized(entry),
    include: include.map(normalized),
    searchPaths: [...new Set([...searchPaths, ...DEFAULT_FOLDERS].map((folder) => asFolder(normalized(folder))))],
    preload: preload.map(normalized),
    bindings: bindings && normalized(bindings),
    page: typeof page === 'string' ? { template: page } : page,
    groups: Object.fromEntries(Object.entries(groups).map(([name, paths]) => [name, paths.map(normalized)])),
  };
}

/** The scripts that start a game, in order. */
export const bootScripts = ({ preload, entry }: ProjectSettings): string[] => [...preload, entry];

/**
 * Throws unless a project has the scripts that start it.
 * @param name What the error calls the project.
 */
export function checkBootScripts(project: SettingsSource, name = 'the project'): void {
  const missing = bootScripts(readSettings(project)).find((path) => !project.has(path));
  if (missing) throw new Error(`${name} has no ${missing}`);
}
