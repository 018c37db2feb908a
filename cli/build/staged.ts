import type { Manifest } from '../../host/project/manifest.ts';
import { fingerprint } from '../../host/update/release.ts';
import { SiteIndex } from '../common/site-index.ts';

/**
 * Why a site must keep the game's files of its last build, if it must. Every player gets a build, so it would pass
 * by a roll-out, or hand a channel's release to all.
 */
export function reasonToKeepFiles(site: string, next: Manifest): string | undefined {
  const index = new SiteIndex(site);
  const head = index.head();
  if (!index.build()) return undefined;
  if (head && head.rollout < 100) return `release ${head.sequence} is rolled out to ${head.rollout}% of installs`;
  const own = fingerprint(next);
  if (head?.lineage.includes(own)) return undefined;
  const tested = index.channels().find((channel) => index.head(channel)?.lineage.includes(own));
  return tested && `these files are released to the channel ${tested} alone`;
}
