import { isMedia, type ListedFile, listedFiles, type Manifest } from '../../project/manifest.ts';

export const isScript = ({ path }: ListedFile): boolean => /\.luac?$/i.test(path);

/** In bytes. */
const LARGE_FILE = 2 ** 20;

/** A late script or data file blocks the game, and a late image only appears late. Lower comes first. */
export function urgencyOf(file: ListedFile): number {
  if (isScript(file)) return 0;
  if (file.entry.size > LARGE_FILE) return 4;
  return isMedia(file) ? (file.entry.width ? 2 : 3) : 1;
}

/** The files of a group, or with no name those of no group. */
export function filesOfGroup(manifest: Manifest, name?: string): ListedFile[] {
  return listedFiles(manifest).filter(({ entry }) =>
    name === undefined ? !entry.groups : entry.groups?.includes(name),
  );
}

/**
 * The files that are downloaded behind the game: those of no group, and those of the groups that are kept. What the game
 * is known to read next is a batch of its own, so that it has all the bandwidth.
 */
export function backgroundBatches(manifest: Manifest, keptGroups: readonly string[]): ListedFile[][] {
  const isWanted = ({ entry }: ListedFile): boolean => entry.groups?.some((name) => keptGroups.includes(name)) ?? true;
  const ranked = listedFiles(manifest).map((file) => [urgencyOf(file), file] as const);
  const all = ranked.sort(([a], [b]) => a - b).map(([, file]) => file);
  return [listedFiles(manifest, manifest.next ?? []), all].map((files) => files.filter(isWanted));
}
