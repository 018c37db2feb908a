import { normalizePath } from '../../core/assets/paths.ts';

export const MANIFEST_FORMAT = 1;

export interface FileEntry {
  readonly size: number;
  readonly sha256: string;
  /** In pixels, for an image. */
  readonly width?: number;
  readonly height?: number;
  /** The index of the archive that holds it, in `archives`. It has a blob of its own too. */
  readonly archive?: number;
  /** The groups that it is in. It is downloaded when one of them is asked for. */
  readonly groups?: readonly string[];
}

export interface ListedFile {
  readonly path: string;
  readonly entry: FileEntry;
}

/** For each extension that the writer's engine had, whether the game needs it. */
export type ExtensionList = Readonly<Record<string, boolean>>;

/** What a project holds, apart from where the bytes are. */
export interface Manifest {
  readonly format: typeof MANIFEST_FORMAT;
  readonly files: Readonly<Record<string, FileEntry>>;
  /** The paths that the first frame waits for. With this list, the other files are downloaded behind the game. */
  readonly start?: readonly string[];
  /** The paths that the game reads soon after, in order. */
  readonly next?: readonly string[];
  /** The hashes of the blobs that join small files, to save requests. */
  readonly archives?: readonly string[];
  readonly extensions?: ExtensionList;
  /** False for a site whose game has no way to reach the saves, and so does not download their code. */
  readonly saves?: boolean;
}

const SOUND = /\.(mp3|ogg|oga|opus|wav|m4a|aac|flac|caf|aiff?)$/i;

/** Whether it is an image or a sound, for which a script need not wait. */
export const isMedia = ({ path, entry }: ListedFile): boolean => Boolean(entry.width) || SOUND.test(path);

/** Some of a manifest's files, or all. */
export const listedFiles = ({ files }: Manifest, paths: readonly string[] = Object.keys(files)): ListedFile[] =>
  paths.map((path) => ({ path, entry: files[path] }));

/** The paths that are in memory before `main.lua` runs. */
export const residentPaths = (manifest: Manifest): readonly string[] =>
  manifest.start ?? listedFiles(manifest).flatMap((file) => (isMedia(file) ? [] : file.path));

/** The paths that were edited, added or deleted. */
export function changedPaths({ files: before }: Manifest, { files: after }: Manifest): string[] {
  const paths = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...paths].filter((path) => before[path]?.sha256 !== after[path]?.sha256);
}

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const isText = (value: unknown): value is string => typeof value === 'string';
const isListOf = (list: unknown, isItem: (item: unknown) => boolean): boolean =>
  Array.isArray(list) && list.every(isItem);
export const isHash = (value: unknown): boolean => typeof value === 'string' && /^[0-9a-f]{64}$/.test(value);

/** Checks parsed JSON, and throws what is wrong with it. */
export function checkManifest(data: unknown): Manifest {
  const fields = (data ?? {}) as Partial<Record<keyof Manifest, unknown>>;
  const { format, files, start = [], next = [], archives = [], extensions = {} } = fields;
  if (format !== MANIFEST_FORMAT)
    throw new Error(`its format is ${String(format)}, and this engine reads format ${MANIFEST_FORMAT}`);
  if (typeof files !== 'object' || files === null) throw new Error('it lists no files');
  for (const [path, entry] of Object.entries(files as Record<string, Partial<FileEntry> | null>)) {
    if (!path || normalizePath(path) !== path) throw new Error(`"${path}" is not a plain path inside the project`);
    const { size, sha256: hash, width = 0, height = 0, archive = 0, groups = [] } = entry ?? {};
    if (![size, width, height, archive].every(isCount) || !isHash(hash) || !isListOf(groups, isText)) {
      throw new Error(`the entry of "${path}" is damaged`);
    }
  }
  const isPath = (path: unknown): boolean => isText(path) && Object.hasOwn(files, path);
  if (!isListOf(start, isPath) || !isListOf(next, isPath) || !isListOf(archives, isHash)) {
    throw new Error('its order of downloads is damaged');
  }
  const choices = typeof extensions === 'object' && extensions !== null ? Object.values(extensions) : undefined;
  if (!choices?.every((choice) => typeof choice === 'boolean')) throw new Error('its list of extensions is damaged');
  return data as Manifest;
}
