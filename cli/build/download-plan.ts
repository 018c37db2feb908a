/** Decides what a player waits for, and in what parts the rest is downloaded. */

import { bootScripts, CONFIG_FILE, type ProjectSettings, SETTINGS_FILE } from '../../core/assets/project-settings.ts';
import { groupFinder } from '../../host/project/groups.ts';
import { type FileEntry, type ListedFile, listedFiles, type Manifest } from '../../host/project/manifest.ts';
import { urgencyOf } from '../../host/update/downloads/order.ts';
import { sizeOf } from '../../host/update/downloads/origin.ts';
import type { TrialResult } from '../common/trial-boot.ts';
import { storeArchives } from './archives.ts';

/** A game within both of these, and with no groups, is downloaded whole. The size is in bytes. */
const [MAX_WHOLE_FILES, MAX_WHOLE_SIZE] = [24, 256 * 1024];
/** What is read in so many frames after the first scene has entered still belongs to the start. */
const START_FRAMES = 30;

export type Boot = Pick<TrialResult, 'reads' | 'firstScene'>;

export function isDownloadedWhole(manifest: Manifest, { groups }: ProjectSettings): boolean {
  const files = listedFiles(manifest);
  return files.length <= MAX_WHOLE_FILES && sizeOf(files) <= MAX_WHOLE_SIZE && Object.keys(groups).length === 0;
}

/** Adds `start`, `next`, the groups and the archives to a manifest whose blobs are in the site. */
export function planDownloads(site: string, manifest: Manifest, settings: ProjectSettings, boot: Boot): Manifest {
  const isListed = (path: string): boolean => Object.hasOwn(manifest.files, path);
  const lastFrame = (boot.firstScene ?? Infinity) + START_FRAMES;
  const awaited = boot.reads.filter(({ frame, isAsync }) => frame <= lastFrame && !isAsync).map(({ path }) => path);
  const start = new Set([CONFIG_FILE, SETTINGS_FILE, ...bootScripts(settings), ...awaited].filter(isListed));
  const groupsOf = groupFinder(settings.groups);
  const files = listedFiles(manifest, Object.keys(manifest.files).sort()).map(({ path, entry }): ListedFile => {
    const groups = start.has(path) ? [] : groupsOf(path);
    return { path, entry: groups.length > 0 ? { ...entry, groups } : entry };
  });
  const rest = files.filter(({ path, entry }) => !start.has(path) && !entry.groups);
  // So little is not worth the risk of a blocking fetch.
  if (sizeOf(rest) <= MAX_WHOLE_SIZE) for (const { path } of rest) start.add(path);
  const next = new Set(boot.reads.map(({ path }) => path).filter((path) => isListed(path) && !start.has(path)));

  const sets = new Map<string, ListedFile[]>();
  for (const file of files) {
    const kind = start.has(file.path) ? 'start' : next.has(file.path) ? 'next' : urgencyOf(file);
    const key = JSON.stringify([kind, file.entry.groups]);
    if (!sets.get(key)?.push(file)) sets.set(key, [file]);
  }
  const { hashes, indexOf } = storeArchives(site, sets.values());
  const entries = files.map(({ path, entry }): [string, FileEntry] => [path, { ...entry, archive: indexOf.get(path) }]);
  return {
    ...manifest,
    files: Object.fromEntries(entries),
    start: [...start].sort(),
    next: [...next],
    archives: hashes,
  };
}
