import { readImageSize } from '../../core/assets/image-size.ts';
import { inflateImage } from '../../core/assets/images/open.ts';
import { isTga } from '../../core/assets/images/tga.ts';
import type { Project } from '../../core/assets/project.ts';
import type { Size } from '../../core/math/geometry.ts';
import * as registry from '../extensions.ts';
import { hashBytes } from './hash.ts';
import { type FileEntry, type Manifest, MANIFEST_FORMAT } from './manifest.ts';

function imageSizeOf(file: Uint8Array): Size | undefined {
  // A file with dimensions is downloaded late, and a TileMapAtlas reads its TGA at once.
  if (isTga(file)) return undefined;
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
    const size = imageSizeOf(bytes);
    return size ? { ...entry, width: size.width, height: size.height } : entry;
  } catch {
    return entry;
  }
}

export async function describeProject(project: Project): Promise<Manifest> {
  const files: [string, FileEntry][] = [];
  for (const path of [...project.paths()].sort()) files.push([path, describeFile(await project.load(path))]);
  return { format: MANIFEST_FORMAT, files: Object.fromEntries(files) };
}
