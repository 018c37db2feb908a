/** What `build` and `release` ask of a game before players get it. */

import { errorSignature } from '../../host/lua/traceback.ts';
import type { FolderProject } from '../../host/node/folder-project.ts';
import { refuseStandIns } from '../check/stand-ins.ts';
import { filesOnSite, trialBoot, type TrialJob, type TrialResult } from '../common/trial-boot.ts';
import type { Baseline } from './baseline.ts';
import { newSyntaxErrors } from './syntax.ts';

const MAX_LISTED = 5;
const MAX_LINES = 6;

export interface GateSettings extends Pick<TrialJob, 'platform' | 'hasUpdates' | 'seconds'> {
  readonly project: FolderProject;
  readonly baselines: readonly Baseline[];
  readonly force?: boolean;
  readonly onStatus: (status: string) => void;
}

export interface Passed {
  readonly boot: TrialResult;
  /** The signatures of the errors that the game has had before, if it shows a scene despite them. */
  readonly knownErrors: readonly string[] | undefined;
}

/** By signature. */
function faultsOf({ errors, stopped }: TrialResult): Map<string, string> {
  const messages = [...errors.map(({ message }) => message), ...(stopped === undefined ? [] : [stopped])];
  return new Map(messages.map((message) => [errorSignature(message), message]));
}

function listed(heading: string, faults: readonly string[]): string {
  const lines = faults.slice(0, MAX_LISTED).flatMap((fault) => fault.split('\n').slice(0, MAX_LINES));
  const more = faults.length > MAX_LISTED ? [`... and ${faults.length - MAX_LISTED} more`] : [];
  return [`${heading}:`, ...lines, ...more].join('\n  ');
}

/** Throws for stand-ins, and for a syntax error or an error in an offline boot that no baseline has. When forced, it warns. */
export async function passGate({ project, baselines, force, onStatus, ...job }: GateSettings): Promise<Passed> {
  refuseStandIns(project, force);
  const refuse = (what: string, faults: readonly string[]): void => {
    if (faults.length === 0) return;
    const names = baselines.map(({ name }) => name).join(' or ');
    const message = listed(`the game has ${what}${names && ` that ${names} did not have`}`, faults);
    if (!force) throw new Error(`${message}\nFix it, or pass --force.`);
    console.warn(`warning: ${message}`);
  };
  refuse(
    'a syntax error',
    newSyntaxErrors(project, baselines, (path) => onStatus(`Reading ${path}`)),
  );

  onStatus('Starting the game, headless and offline');
  const { folder } = project;
  const boot = await trialBoot({ ...job, folder, files: project.files });
  const [fresh, known] = [faultsOf(boot), new Set<string>()];
  for (const { name, site, manifest } of baselines) {
    if (fresh.size === 0) break;
    onStatus(`Starting ${name}, to compare`);
    const earlier = faultsOf(await trialBoot({ ...job, folder, files: filesOnSite(site, manifest) }));
    const old = [...fresh].filter(([signature]) => earlier.has(signature));
    for (const [signature, message] of old) {
      known.add(signature);
      fresh.delete(signature);
      console.warn(`warning: the game starts with an error that ${name} had too: ${message.split('\n')[0]}`);
    }
  }
  refuse('an error at its start', [...fresh.values()]);
  const isSurvived = known.size > 0 && boot.firstScene !== undefined && boot.stopped === undefined;
  return { boot, knownErrors: isSurvived ? [...known] : undefined };
}
