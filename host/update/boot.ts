/** Loaded only by a game that has updates. */

import type { Project } from '../../core/assets/project.ts';
import type { Engine } from '../../core/engine.ts';
import { messageOf } from '../../core/errors.ts';
import { loadExtensions } from '../extensions/manager.ts';
import { selectExtensions } from '../extensions/selection.ts';
import type { Reporter } from '../lua/reporter.ts';
import type { Environment, RuntimeOptions } from '../options.ts';
import type { Runtime } from '../runtime.ts';
import { updateBinding } from './binding.ts';
import { BundledBuild } from './bundled-build.ts';
import { type GameVersion, UpdateClient } from './client.ts';
import type { BootFailure } from './install-state.ts';
import type { UpdateOptions } from './options.ts';
import { asRefusal } from './refusal.ts';
import type { ReleaseStore } from './release-store.ts';
import { readPublicKey } from './signature.ts';
import { MemoryUpdateStore, type UpdateStore } from './store.ts';
import { Updater } from './updater.ts';

/** A new release is on trial for `main.lua` and this many frames, enough for the first scene to enter and update. */
const TRIAL_FRAMES = 10;

/** Boots a project. `prepare` runs just before its `main.lua`. */
export type Launch = (project: Project, prepare: (runtime: Runtime) => void) => Promise<Runtime>;

/** A service whose `dispose` runs when the engine is disposed. */
class UpdateCleanup {
  dispose = (): void => undefined;
}

function checkOptions({ url, publicKey, timeout = 1 }: UpdateOptions): void {
  if (!url || typeof publicKey !== 'string') throw new Error('updates need a `url` and a `publicKey`');
  const base = globalThis.location?.href;
  const address = URL.canParse(url, base) ? new URL(url, base) : undefined;
  if (!/^https?:$/.test(address?.protocol ?? '')) throw new Error(`the update URL ${String(url)} is not http or https`);
  if (!(timeout > 0 && timeout <= 3600)) throw new Error('the time-out of updates must be from 0 to 3600 seconds');
}

async function openStore(options: RuntimeOptions, environment: Environment, reporter: Reporter): Promise<UpdateStore> {
  try {
    return (await environment.openUpdates(options)) ?? new MemoryUpdateStore();
  } catch (error) {
    reporter.warn(`updates last only until the game closes, because ${asRefusal(error).message}`);
    return new MemoryUpdateStore();
  }
}

/** Returns whether a release was installed. */
async function installNewer(
  client: UpdateClient,
  running: GameVersion,
  { onProgress }: UpdateOptions,
): Promise<boolean> {
  const { signal } = new AbortController();
  const signed = await client.check(running.sequence, signal);
  if (!signed) return false;
  await client.download(signed, signal, onProgress);
  await client.releases.activate(signed);
  return true;
}

/** Confirms a release after its first frames, or rolls it back at an error. If the game closes first, it stays on trial. */
function watchTrial(
  engine: Engine,
  reporter: Reporter,
  releases: ReleaseStore,
  sequence: number,
  restart: () => void,
): void {
  const decide = (record: Promise<void>): void => {
    reporter.onCounted = undefined;
    engine.events.off('frame', onFrame);
    engine.background.track(record.catch((error: unknown) => reporter.warn(unrecorded(sequence, error))));
  };
  const onFrame = (): void => {
    if (engine.frames >= TRIAL_FRAMES) decide(releases.setStage(sequence, 'proven'));
  };
  engine.events.on('frame', onFrame);
  reporter.onCounted = (message) => {
    reporter.warn(rolledBack(sequence));
    decide(releases.rollBack(sequence, message).then(restart));
  };
}

const rolledBack = (sequence: number): string => `release ${sequence} failed on its first boot, and is rolled back`;
const unrecorded = (sequence: number, error: unknown): string =>
  `the first boot of release ${sequence} is not recorded: ${asRefusal(error).message}`;

/** Boots the newest good release, or the bundled build. A network or storage error only gives a warning. */
export async function bootUpdated(
  bundled: Project,
  options: RuntimeOptions & { readonly update: UpdateOptions },
  environment: Environment,
  reporter: Reporter,
  launch: Launch,
): Promise<Runtime> {
  const { update } = options;
  checkOptions(update);
  const publicKey = readPublicKey(update.publicKey);
  const bundle = await BundledBuild.open(bundled);
  const store = await openStore(options, environment, reporter);
  const client = new UpdateClient(update, publicKey, store, bundle);
  const { releases } = client;
  const restart = update.restart ?? environment.restart;

  let version = await client.openNewest(Infinity, reporter.warn);
  try {
    const installed = update.atStart !== false && (await installNewer(client, version, update));
    if (installed) version = await client.openNewest(Infinity, reporter.warn);
  } catch (error) {
    reporter.warn(`not updated: ${asRefusal(error).message}`);
  }

  let failure: BootFailure | undefined = (await releases.state.read().catch(() => undefined))?.failure;
  for (;;) {
    const { sequence, stage, project } = version;
    try {
      if (project !== bundled) await loadExtensions(selectExtensions(project, options));
    } catch (error) {
      // The fault is the network's, so the release is tried again at the next start.
      reporter.warn(`the stored release ${sequence} is passed over: ${messageOf(error)}`);
      version = await client.openNewest(sequence, reporter.warn);
      continue;
    }
    const errors: string[] = [];
    const record = (write: Promise<void>): Promise<void> =>
      write.catch((error: unknown) => reporter.warn(unrecorded(sequence, error)));
    reporter.onCounted = (message) => errors.push(message);
    const runtime = await launch(project, (prepared) => {
      prepared.updater = new Updater(prepared.lua, client, version, failure, restart);
      prepared.lua.bindModule(updateBinding(prepared.updater));
    });
    reporter.onCounted = undefined;

    if (stage === 'proven' || errors.length === 0) {
      const { engine } = runtime;
      if (stage === 'new') await record(releases.setStage(sequence, 'booted'));
      // A store in memory would install the same release after every restart.
      if (stage !== 'proven') watchTrial(engine, reporter, releases, sequence, () => store.durable && restart?.());
      engine.service(UpdateCleanup).dispose = () => {
        runtime.updater?.cancel();
        void engine.background.settled().then(() => store.close());
      };
      return runtime;
    }

    failure = { sequence, message: errors[0] };
    runtime.updater?.cancel();
    runtime.dispose();
    reporter.exitCode = undefined;
    reporter.warn(rolledBack(sequence));
    await record(releases.rollBack(sequence, errors[0]));
    version = await client.openNewest(sequence, reporter.warn);
  }
}
