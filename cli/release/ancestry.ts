/** What a new release says of those before it. */

import type { Manifest } from '../../host/project/manifest.ts';
import { fingerprint, type Release } from '../../host/update/release.ts';

/** How many releases back a client can recognise its bundled build. */
const MAX_LINEAGE = 200;
/** How many releases back a client may go from one that fails. */
const MAX_PREVIOUS = 2;

export interface Successor extends Pick<Release, 'sequence' | 'rollout' | 'channel'> {
  readonly files: Manifest;
  /** The earlier release whose files these are, if they are published again. */
  readonly source: Release | undefined;
  readonly restart: boolean;
}

type Ancestry = Pick<Release, 'lineage' | 'fallback' | 'previous' | 'lastRestart'>;

const earlierOf = ({ previous, fallback }: Release): readonly number[] => previous ?? (fallback ? [fallback] : []);

function lastRestartOf({ sequence, files, source, restart }: Successor, base: Release | undefined): number | undefined {
  if (restart) return sequence;
  if (!base || !source || fingerprint(base) === fingerprint(files)) return base?.lastRestart;
  // Only a swap forwards has been tried. After a faulty release, a restart also clears what it has left in memory.
  return source.lineage.includes(fingerprint(base)) ? source.lastRestart : sequence;
}

function previousOf({ files, source }: Successor, base: Release): readonly number[] {
  if (fingerprint(base) === fingerprint(files)) return earlierOf(base);
  // The releases that a rollback withdraws are no place to go back to.
  if (source && base.lineage.includes(fingerprint(files))) return earlierOf(source);
  return base.rollout === 100 ? [base.sequence, ...earlierOf(base)] : earlierOf(base);
}

/** @param base The release that its players are offered until now. */
export function ancestryOf(next: Successor, base: Release | undefined): Ancestry {
  const lineage = [...new Set([fingerprint(next.files), ...(base?.lineage ?? [])])].slice(0, MAX_LINEAGE);
  const lastRestart = lastRestartOf(next, base);
  // A tester who does not take a channel's release takes what everyone does.
  if (!base || next.channel !== undefined) return { lineage, lastRestart };
  const fallback = next.rollout === 100 ? undefined : base.rollout === 100 ? base.sequence : base.fallback;
  return { lineage, lastRestart, fallback, previous: previousOf(next, base).slice(0, MAX_PREVIOUS) };
}

/** Whether those who have the last release for everyone must restart for it, as when a restart-only one is promoted. */
export const isRestartOnly = ({ sequence, lastRestart = 0, previous }: Release): boolean =>
  lastRestart > (previous?.[0] ?? sequence - 1);
