import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { readImageSize } from '../../core/assets/image-size.ts';
import { normalizePath } from '../../core/assets/paths.ts';
import type { Project } from '../../core/assets/project.ts';

export const MANIFEST_FORMAT = 1;

export interface FileEntry {
  readonly size: number;
  readonly sha256: string;
  /** In pixels, for an image. */
  readonly width?: number;
  readonly height?: number;
}

/** What a project holds, apart from where the bytes are. */
export interface Manifest {
  readonly format: typeof MANIFEST_FORMAT;
  readonly files: Readonly<Record<string, FileEntry>>;
}

export function hashBytes(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

/** A file that is not a readable image gets no dimensions, and its fault is told when a script loads it. */
export function describeFile(bytes: Uint8Array): FileEntry {
  const entry = { size: bytes.length, sha256: hashBytes(bytes) };
  try {
    const { width, height } = readImageSize(bytes);
    return { ...entry, width, height };
  } catch {
    return entry;
  }
}

export async function describeProject(project: Project): Promise<Manifest> {
  const files: [string, FileEntry][] = [];
  for (const path of [...project.paths()].sort()) files.push([path, describeFile(await project.load(path))]);
  return { format: MANIFEST_FORMAT, files: Object.fromEntries(files) };
}

/** The paths that were edited, added or deleted. */
export function changedPaths({ files: before }: Manifest, { files: after }: Manifest): string[] {
  const paths = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...paths].filter((path) => before[path]?.sha256 !== after[path]?.sha256);
}

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;

/** Checks parsed JSON, and throws what is wrong with it. */
export function checkManifest(data: unknown): Manifest {
  const { format, files } = (data ?? {}) as { format?: unknown; files?: unknown };
  if (format !== MANIFEST_FORMAT)
    throw new Error(`its format is ${String(format)}, and this engine reads format ${MANIFEST_FORMAT}`);
  if (typeof files !== 'object' || files === null) throw new Error('it lists no files');
  for (const [path, entry] of Object.entries(files as Record<string, Partial<FileEntry> | null>)) {
    if (!path || normalizePath(path) !== path) throw new Error(`"${path}" is not a plain path inside the project`);
    const { size, sha256: hash, width = 0, height = 0 } = entry ?? {};
    if (![size, width, height].every(isCount) || typeof hash !== 'string' || !/^[0-9a-f]{64}$/.test(hash)) {
      throw new Error(`the entry of "${path}" is damaged`);
    }
  }
  return data as Manifest;
}
