/** Boots a game headless, with no network and with empty saves that are thrown away, to see what it does. */

import { join } from 'node:path';
import type { RuntimeOptions } from '../../host/options.ts';
import type { ExtensionList, Manifest } from '../../host/project/manifest.ts';
import { BLOB_FOLDER } from '../../host/project/site.ts';
import type { ReloadResult } from '../../host/reload/report.ts';
import { runThread } from './trial/thread.ts';

const DEFAULT_FRAMES = 600;
const DEFAULT_SECONDS = 60;

/** For each of a game's paths, its bytes or the name of a file on disk. A `FolderProject` has this as `files`. */
export type TrialFiles = ReadonlyMap<string, string | Uint8Array>;

export interface TrialJob extends Pick<RuntimeOptions, 'platform'> {
  readonly files: TrialFiles;
  /** The project whose `bindings` the game runs with. */
  readonly folder?: string;
  /** As in a manifest. Without it, they are found from the files. */
  readonly extensions?: ExtensionList;
  /** Whether players will have an update site, so that the game may use `moonstage.update`. */
  readonly hasUpdates?: boolean;
  /** The files of a live update to try afterwards, and the paths in which they differ. */
  readonly swap?: { readonly files: TrialFiles; readonly changed: readonly string[] };
  /** How many frames to play, at 60 to a second of the game. */
  readonly frames?: number;
  /** In real time. A slow game then plays no more frames, and a script that has run for this long is stopped. */
  readonly seconds?: number;
}

/** Frame 0 is the entry script. */
export interface TrialError {
  /** With its traceback. */
  readonly message: string;
  readonly frame: number;
}

export interface TrialRead {
  readonly path: string;
  readonly frame: number;
  /** Whether the game went on without waiting for the bytes, as it does for a texture or a sound. */
  readonly isAsync?: boolean;
}

export interface TrialSwap {
  readonly result: ReloadResult;
  /** The changed scripts that could not be loaded before it. */
  readonly untried: readonly string[];
  /** Those that were raised from then on, and not before. */
  readonly errors: readonly string[];
}

export interface TrialResult {
  /** In order, and each once for its signature. */
  readonly errors: readonly TrialError[];
  /** Each file once for each way that it was read, in order. Images and sounds are among them. */
  readonly reads: readonly TrialRead[];
  /** The first frame that showed a scene. */
  readonly firstScene: number | undefined;
  /** Why the game had to be stopped, as one in an endless loop is. The rest is what it had done until then. */
  readonly stopped: string | undefined;
  readonly swap: TrialSwap | undefined;
}

export interface TrialEvent {
  readonly error?: TrialError;
  readonly read?: TrialRead;
  readonly firstScene?: number;
  readonly swap?: TrialSwap;
}

/** The files of a release or a build, from the blobs of its site. */
export const filesOnSite = (site: string, { files }: Manifest): TrialFiles =>
  new Map(Object.entries(files).map(([path, { sha256 }]) => [path, join(site, BLOB_FOLDER, sha256)]));

/** It rejects only when the bindings cannot be loaded. */
export async function trialBoot(job: TrialJob): Promise<TrialResult> {
  const { frames = DEFAULT_FRAMES, seconds = DEFAULT_SECONDS } = job;
  const [errors, reads]: [TrialError[], TrialRead[]] = [[], []];
  let firstScene: number | undefined;
  let swap: TrialSwap | undefined;
  const stopped = await runThread('trial-worker', { ...job, frames, seconds }, seconds, (event: TrialEvent) => {
    if (event.error) errors.push(event.error);
    if (event.read) reads.push(event.read);
    firstScene ??= event.firstScene;
    swap ??= event.swap;
  });
  return { errors, reads, firstScene, stopped, swap };
}
