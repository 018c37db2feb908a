import type { Manifest } from '../../host/project/manifest.ts';
import { newerOf, SiteIndex } from '../common/site-index.ts';

/** Files that players have already, whose faults are not held against the next ones. */
export interface Baseline {
  /** Such as `release 7`. */
  readonly name: string;
  readonly site: string;
  readonly manifest: Manifest;
}

/** A `project.json` that cannot be read is no baseline. `build` says what to do about it, and `release` leaves it alone. */
function buildIn(index: SiteIndex): Manifest | undefined {
  try {
    return index.build();
  } catch {
    return undefined;
  }
}

/** The release that a channel's players are offered, and then the site's build, where the folder has them. */
export function baselinesIn(site: string, channel?: string): Baseline[] {
  const index = new SiteIndex(site);
  const [release, build] = [newerOf(index.head(channel), index.head()), buildIn(index)];
  return [
    ...(release ? [{ name: `release ${release.sequence}`, site, manifest: release }] : []),
    ...(build ? [{ name: 'the last build', site, manifest: build }] : []),
  ];
}
