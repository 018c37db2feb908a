import { loadBindings } from '../bindings/load.ts';
import { openForSite } from '../build/blobs.ts';
import { baselinesIn } from '../gate/baseline.ts';
import { passGate } from '../gate/gate.ts';
import { tryLiveSwap } from './live-swap.ts';
import type { ReleaseSettings } from './publish.ts';

export interface Prepared {
  readonly settings: Pick<ReleaseSettings, 'bindings' | 'boot' | 'knownErrors' | 'restart'>;
  /** What the release would change in a running game. */
  readonly changes: readonly string[];
}

type Request = Pick<ReleaseSettings, 'site' | 'channel' | 'restart'> & { readonly force?: boolean };

/** Runs a project that is about to be released, and throws if it must not be. */
export async function prepareRelease(
  folder: string,
  request: Request,
  onStatus: (status: string) => void,
): Promise<Prepared> {
  const { site, channel, force, restart = false } = request;
  const project = openForSite(folder, site);
  // A release does not hold the bindings, but its Lua runs with them.
  const bindings = await loadBindings(folder);
  // A build that a release has replaced may have faults that were mended since.
  const baselines = baselinesIn(site, channel).slice(0, 1);
  const { boot, knownErrors } = await passGate({ project, baselines, force, hasUpdates: true, onStatus });
  onStatus('Trying the live update');
  const swap = baselines.length > 0 ? await tryLiveSwap(project, baselines[0], boot) : undefined;
  return {
    settings: { bindings, boot, knownErrors, restart: restart || swap?.isSafe === false },
    changes: swap?.lines ?? [],
  };
}
