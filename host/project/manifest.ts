import { normalizePath } from '../../core/assets/paths.ts';

export const MANIFEST_FORMAT = 1;

export interface FileEntry {
  readonly size: number;
  readonly sha256: string;
  /** In pixels, for an image. */
  readonly width?: number;
  readonly height?: number;
}

/** A blob that holds the bytes of several files end to end, to be fetched in one request. Each has its own blob too. */
export interface Pack {
  readonly sha256: string;
  readonly paths: readonly string[];
}

/** For each extension that the writer's engine had, whether the game needs it. */
export type ExtensionList = Readonly<Record<string, boolean>>;

/** What a project holds, apart from where the bytes are. */
export interface Manifest {
  readonly format: typeof MANIFEST_FORMAT;
  readonly files: Readonly<Record<string, FileEntry>>;
  readonly packs?: readonly Pack[];
  readonly extensions?: ExtensionList;
  /** False for a site whose game has no way to reach the saves, and so does not download their code. */
  readonly saves?: boolean;
}

const SOUND = /\.(mp3|ogg|oga|opus|wav|m4a|aac|flac|caf|aiff?)$/i;

/** Whether a file is in memory before `main.lua` runs, as all but images and sounds are. */
export const isResident = (path: string, entry: FileEntry): boolean => !entry.width && !SOUND.test(path);

/** The paths that were edited, added or deleted. */
export function changedPaths({ files: before }: Manifest, { files: after }: Manifest): string[] {
  const paths = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...paths].filter((path) => before[path]?.sha256 !== after[path]?.sha256);
}

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
export const isHash = (value: unknown): boolean => typeof value === 'string' && /^[0-9a-f]{64}$/.test(value);

/** Checks parsed JSON, and throws what is wrong with it. */
export function checkManifest(data: unknown): Manifest {
  const { format, files, packs = [], extensions = {} } = (data ?? {}) as Partial<Record<keyof Manifest, unknown>>;
  if (format !== MANIFEST_FORMAT)
    throw new Error(`its format is ${String(format)}, and this engine reads format ${MANIFEST_FORMAT}`);
  if (typeof files !== 'object' || files === null) throw new Error('it lists no files');
  for (const [path, entry] of Object.entries(files as Record<string, Partial<FileEntry> | null>)) {
    if (!path || normalizePath(path) !== path) throw new Error(`"${path}" is not a plain path inside the project`);
    const { size, sha256: hash, width = 0, height = 0 } = entry ?? {};
    if (![size, width, height].every(isCount) || !isHash(hash)) {
      throw new Error(`the entry of "${path}" is damaged`);
    }
  }
  const isPack = (pack: Partial<Pack> | null): boolean =>
    isHash(pack?.sha256) &&
    Array.isArray(pack?.paths) &&
    pack.paths.every((path: string) => Object.hasOwn(files, path));
  if (!Array.isArray(packs) || !packs.every(isPack)) throw new Error('its list of packs is damaged');
  const choices = typeof extensions === 'object' && extensions !== null ? Object.values(extensions) : undefined;
  if (!choices?.every((choice) => typeof choice === 'boolean')) throw new Error('its list of extensions is damaged');
  return data as Manifest;
}
