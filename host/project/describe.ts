import { readImageSize } from '../../core/assets/image-size.ts';
import { inflateImage } from '../../core/assets/images/open.ts';
import type { Project } from '../../core/assets/project.ts';
import type { Size } from '../../core/math/geometry.ts';
import * as registry from '../extensions.ts';
import { hashBytes } from './hash.ts';
import { type FileEntry, type Manifest, MANIFEST_FORMAT } from './manifest.ts';

function imageSizeOf(file: Uint8Array): Size {
  const bytes = inflateImage(file);
  for (const extension of Object.values(registry)) {
    const size = extension.imageSize?.(bytes);
    if (size) return size;
  }
  return readImageSize(bytes);
}

/** A file that is not a readable image gets no dimensions, and its fault is told when a script loads it. */
export function describeFile(bytes: Uint8Array): FileEntry {
  const entry = { size: bytes.length, sha256: hashBytes(bytes) };
  try {
    const { width, height } = imageSizeOf(bytes);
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
