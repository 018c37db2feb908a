/** What a built site and a site of releases share, so that one folder can be both. */

import { join, resolve, sep } from 'node:path';
import type { FileEntry } from '../../host/project/manifest.ts';
import { BLOB_FOLDER } from '../../host/project/site.ts';
import { readIfPresent, writeAtomically } from '../../host/node/disk.ts';
import { type FolderProject, includedPaths } from '../../host/node/folder-project.ts';
import { openProject } from '../common/project.ts';

/** Opens a project whose files are to be put in `site`. */
export function openForSite(folder: string, site: string): FolderProject {
  const project = openProject(folder);
  const holdsSite = (top: string): boolean => (resolve(site) + sep).startsWith(resolve(folder, top) + sep);
  const around = includedPaths(project.settings).find(holdsSite);
  if (around) throw new Error(`the site ${site} lies among the project's own files; put it outside ${around}/`);
  return project;
}

export function blobFile(site: string, { sha256 }: FileEntry): string {
  return join(site, BLOB_FOLDER, sha256);
}

/** Returns whether the site lacked the blob, or had it damaged. */
export function storeBlob(site: string, entry: FileEntry, bytes: Uint8Array): boolean {
  const stored = readIfPresent(blobFile(site, entry));
  if (stored && Buffer.compare(stored, bytes) === 0) return false;
  writeAtomically(blobFile(site, entry), bytes);
  return true;
}
