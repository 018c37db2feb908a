/** Tries the live update from the files that players have to those that are about to be published. */

import { createHash } from 'node:crypto';
import { errorSignature } from '../../host/lua/traceback.ts';
import type { FolderProject } from '../../host/node/folder-project.ts';
import { filesOnSite, trialBoot, type TrialResult } from '../common/trial-boot.ts';
import type { Baseline } from '../gate/baseline.ts';

const MAX_LISTED = 12;

export interface SwapOutcome {
  readonly isSafe: boolean;
  /** What would change, for the studio to read. */
  readonly lines: readonly string[];
}

function listed(heading: string, items: readonly string[]): string[] {
  const more = items.length > MAX_LISTED ? [`... and ${items.length - MAX_LISTED} more`] : [];
  const lines = [...items.slice(0, MAX_LISTED), ...more].map((item) => `    ${item.split('\n')[0]}`);
  return items.length > 0 ? [`  ${heading}:`, ...lines] : [];
}

function changesOf(project: FolderProject, { manifest: { files } }: Baseline) {
  const hashOf = (path: string): string =>
    createHash('sha256')
      .update(project.read(path) as Uint8Array)
      .digest('hex');
  const paths = [...project.paths()].sort();
  return {
    edited: paths.filter((path) => Object.hasOwn(files, path) && files[path].sha256 !== hashOf(path)),
    added: paths.filter((path) => !Object.hasOwn(files, path)),
    deleted: Object.keys(files).filter((path) => !project.has(path)),
  };
}

/** @param fresh The new files' own boot, whose errors a restart would not cure. */
function dangersOf({ swap, stopped }: TrialResult, fresh: TrialResult): readonly string[] {
  if (stopped !== undefined) return [stopped];
  if (!swap) return ['the game could not be started, or it ended, before the swap'];
  if (!swap.result.ok) return [swap.result.message];
  const uncured = new Set(fresh.errors.map(({ message }) => errorSignature(message)));
  const raised = swap.errors.filter((message) => !uncured.has(errorSignature(message)));
  return [...swap.result.report.needsRestart, ...raised.map((message) => `it raises ${message}`)];
}

export async function tryLiveSwap(
  project: FolderProject,
  baseline: Baseline,
  fresh: TrialResult,
): Promise<SwapOutcome> {
  const { edited, added, deleted } = changesOf(project, baseline);
  const changed = [...edited, ...added, ...deleted];
  if (changed.length === 0) return { isSafe: true, lines: [`The files are those of ${baseline.name}.`] };
  const tried = await trialBoot({
    files: filesOnSite(baseline.site, baseline.manifest),
    folder: project.folder,
    hasUpdates: true,
    swap: { files: project.files, changed },
  });
  const dangers = dangersOf(tried, fresh);
  const report = tried.swap?.result.ok ? tried.swap.result.report : undefined;
  const lines = [
    `From ${baseline.name}, a live update is ${dangers.length === 0 ? 'safe' : 'not safe'}.`,
    ...listed('Needs a restart', dangers),
    ...listed('Edited files', edited),
    ...listed('New files', added),
    ...listed('Deleted files', deleted),
    ...listed('Changed in a running game', report?.changed ?? []),
    ...listed('Added to a running game', report?.added ?? []),
    ...listed('Removed from a running game', report?.removed ?? []),
    ...listed('Not tried, because they do not load offline', tried.swap?.untried ?? []),
  ];
  return { isSafe: dangers.length === 0, lines };
}
