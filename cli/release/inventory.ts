/** Lists a site's releases, and removes what no kept release needs. */

import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isHash, type Manifest } from '../../host/project/manifest.ts';
import { BLOB_FOLDER } from '../../host/project/site.ts';
import { type Release, releasePath } from '../../host/update/release.ts';
import { newerOf, type SiteIndex } from '../common/site-index.ts';

export interface ListedRelease {
  readonly release: Release;
  /** Of all its files. */
  readonly bytes: number;
  /** Of the files that the release before it in the list does not have. */
  readonly addedBytes: number;
  /** Why players may be sent to it, if they may. */
  readonly use: string | undefined;
}

export interface Pruned {
  readonly releases: readonly number[];
  readonly blobs: number;
  readonly bytes: number;
}

const sum = (sizes: Iterable<number>): number => [...sizes].reduce((total, size) => total + size, 0);
const sizesOf = (manifest: Manifest | undefined): Map<string, number> =>
  new Map(Object.values(manifest?.files ?? {}).map(({ sha256, size }) => [sha256, size]));

/** A channel's release is offered only until there is a newer one for everyone. */
function headsOf(site: SiteIndex): Release[] {
  const common = site.head();
  return [undefined, ...site.channels()].flatMap((channel) => newerOf(site.head(channel), common) ?? []);
}

/** By number. */
function usesOf(site: SiteIndex): Map<number, string> {
  const { fallback, previous = [] } = site.head() ?? {};
  const uses = new Map(previous.map((earlier) => [earlier, 'if a newer one fails']));
  for (const head of headsOf(site).filter(({ rollout }) => rollout < 100)) {
    // An install that took an earlier stage, and that this one leaves out, stays with what it has.
    const floor = (head.channel === undefined ? head.fallback : site.head()?.sequence) ?? 0;
    for (const sequence of site.sequences().filter((each) => each > floor && each < head.sequence)) {
      const { channel, rollout } = site.release(sequence) as Release;
      if (channel === head.channel && rollout > 0) uses.set(sequence, 'kept by those who took it');
    }
  }
  if (fallback) uses.set(fallback, 'outside the roll-out');
  for (const head of headsOf(site)) uses.set(head.sequence, 'newest');
  return uses;
}

/** The oldest first. */
export function* listReleases(site: SiteIndex): Generator<ListedRelease> {
  const uses = usesOf(site);
  let before = new Map<string, number>();
  for (const sequence of site.sequences()) {
    const release = site.release(sequence) as Release;
    const sizes = sizesOf(release);
    const added = [...sizes].flatMap(([hash, size]) => (before.has(hash) ? [] : [size]));
    yield { release, bytes: sum(sizes.values()), addedBytes: sum(added), use: uses.get(sequence) };
    before = sizes;
  }
}

/** The size of each, by its hash. */
export function storedBlobs({ folder }: SiteIndex): Map<string, number> {
  const blobs = join(folder, BLOB_FOLDER);
  const hashes = existsSync(blobs) ? readdirSync(blobs).filter(isHash) : [];
  return new Map(hashes.map((hash) => [hash, statSync(join(blobs, hash)).size]));
}

/**
 * Keeps the site's build, the releases that players may be sent to, and the `keep` newest. Every kept manifest is read
 * before anything is removed, and manifests go before their blobs.
 */
export function prune(site: SiteIndex, keep: number, isDryRun: boolean): Pruned {
  const sequences = site.sequences();
  const kept = new Set([...usesOf(site).keys(), ...sequences.slice(-keep)]);
  const unneeded = storedBlobs(site);
  const spare = (manifest: Manifest | undefined): void => {
    // Whatever field names a blob, that of another version of the engine too.
    for (const [hash] of JSON.stringify(manifest ?? {}).matchAll(/\b[\da-f]{64}\b/g)) unneeded.delete(hash);
  };
  for (const manifest of [site.build(), ...headsOf(site)]) spare(manifest);
  for (const sequence of kept) spare(site.release(sequence));
  const releases = sequences.filter((sequence) => !kept.has(sequence));
  const paths = [...releases.map(releasePath), ...[...unneeded.keys()].map((hash) => BLOB_FOLDER + hash)];
  if (!isDryRun) for (const path of paths) rmSync(join(site.folder, path));
  if (!isDryRun) site.removePartialFiles();
  return { releases, blobs: unneeded.size, bytes: sum(unneeded.values()) };
}
