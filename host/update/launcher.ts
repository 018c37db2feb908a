import type { Project } from '../../core/assets/project.ts';
import { messageOf } from '../../core/errors.ts';
import { loadExtensions } from '../extensions/manager.ts';
import { selectExtensions } from '../extensions/selection.ts';
import type { Reporter } from '../lua/reporter.ts';
import type { RuntimeOptions } from '../options.ts';
import type { Runtime } from '../runtime.ts';
import { updateBinding } from './binding.ts';
import type { GameVersion, UpdateClient } from './client.ts';
import { HangGuard, MAX_HANGS } from './hang-guard.ts';
import { Incidents } from './incidents.ts';
import type { BootFailure, InstallRecord } from './install-state.ts';
import { DEFAULT_START_TIMEOUT, type UpdateOptions } from './options.ts';
import { asRefusal, type UpdateRefusal } from './refusal.ts';
import { updateAtStart } from './start-update.ts';
import { HANG, TrialLog } from './trial-log.ts';
import { Trial, type Verdict } from './trial.ts';
import { Updater } from './updater.ts';

/** Boots a project. `prepare` runs just before its entry script. */
export type Launch = (project: Project, prepare: (runtime: Runtime) => Promise<void>) => Promise<Runtime>;

/** A service whose `dispose` runs when the engine is disposed. */
class UpdateCleanup {
  dispose = (): void => undefined;
}

/** Starts one version of a game after another, until one of them may stay, and acts on the verdicts of its trial. */
export class Launcher {
  private readonly log: TrialLog;
  private readonly incidents = new Incidents();
  private readonly closing = new AbortController();
  /** It is kept here too, for a store that cannot be written. */
  private failure: BootFailure | undefined = undefined;

  constructor(
    private readonly client: UpdateClient,
    private readonly options: RuntimeOptions & { readonly update: UpdateOptions },
    private readonly reporter: Reporter,
    private readonly launch: Launch,
    private readonly restart: (() => void) | undefined,
  ) {
    this.log = new TrialLog(client.releases.state);
  }

  async start(): Promise<Runtime> {
    let version = await this.updated(await this.openBelow(Infinity));
    let [retried, mayReinstate] = [0, true];
    for (;;) {
      const { sequence, stage } = version;
      if (!(await this.hasExtensions(version))) {
        version = await this.openBelow(sequence);
        continue;
      }
      const guard = stage === 'proven' ? undefined : new HangGuard(this.client.releases.store.bootMarker, sequence);
      if (guard && guard.hangs >= MAX_HANGS) {
        version = await this.replace(version);
        continue;
      }
      const { runtime, trial } = await this.boot(version, guard);
      const verdict = trial.verdictOnEntry;
      const isReinstated: boolean =
        verdict?.kind === 'failed-alike' && mayReinstate && (await this.reinstate(version, verdict));
      if (verdict?.kind !== 'failed' && !isReinstated) return this.keep(runtime, version, trial);

      this.reporter.events.all.clear();
      runtime.updater?.cancel();
      runtime.dispose();
      this.reporter.exitCode = undefined;
      if (isReinstated) [version, mayReinstate] = [await this.openBelow(Infinity), false];
      else if (retried === sequence) version = await this.replace(version, verdict);
      else {
        retried = sequence;
        this.reporter.warn(`release ${sequence} raised a new error as it started, and is started once more`);
      }
    }
  }

  private openBelow(limit: number): Promise<GameVersion> {
    return this.client.openNewest(limit, this.reporter.warn);
  }

  private readState(): Promise<InstallRecord> {
    const { state } = this.client.releases;
    return state.read().catch(() => state.initial);
  }

  /** The version to start once the site has been asked for one that is newer than `version`. */
  private async updated(version: GameVersion, limit = Infinity): Promise<GameVersion> {
    const { atStart, onProgress, startTimeout = DEFAULT_START_TIMEOUT } = this.options.update;
    if (atStart === false) return version;
    const { warn } = this.reporter;
    const onRefusal = (refusal: UpdateRefusal): void => {
      // After a rollback in this very start, that has been said.
      if (limit === Infinity || refusal.code !== 'rolled-back') warn(`not updated: ${refusal.message}`);
      void this.incidents.add({ kind: 'refused', refusal });
    };
    // A new player's bundled build may be far behind, so they wait for the site.
    const { revision, releases } = await this.readState();
    const hasGoodVersion = releases.length > 0 || (revision > 0 && limit === Infinity);
    const patience = this.client.files.wasSilent ? 0 : hasGoodVersion ? startTimeout : undefined;
    const [running, { signal }] = [version.sequence, this.closing];
    const outcome = await updateAtStart(this.client, { running, patience, signal, onProgress, onRefusal });
    if (outcome === 'late') warn(`not updated yet: the site has been silent for ${startTimeout} s`);
    return outcome === 'installed' ? this.openBelow(limit) : version;
  }

  /** The fault is the network's if not, so the release is tried again at the next start. */
  private async hasExtensions({ project, sequence }: GameVersion): Promise<boolean> {
    try {
      if (project !== this.client.bundle.project) await loadExtensions(selectExtensions(project, this.options));
      return true;
    } catch (error) {
      this.reporter.warn(`the stored release ${sequence} is passed over: ${messageOf(error)}`);
      return false;
    }
  }

  private async boot(version: GameVersion, guard: HangGuard | undefined): Promise<{ runtime: Runtime; trial: Trial }> {
    const { client, incidents, restart } = this;
    const state = await this.readState();
    let trial!: Trial;
    const runtime = await this.launch(version.project, async (prepared) => {
      const { lua, engine } = prepared;
      trial = new Trial(engine, version, state, (write) => engine.background.track(this.record(version, write)));
      this.reporter.events.on('error', (message) => trial.addError(message));
      prepared.updater = new Updater(lua, client, version, this.failure ?? state.failure, restart, trial, incidents);
      lua.bindModule(updateBinding(prepared.updater));
      await guard?.beforeEntry();
    });
    // Tabs that start together can look like starts that hung. One that gets through shows that they did not.
    guard?.afterEntry(runtime.engine, () => {
      const reinstate = (log: TrialLog) => log.reinstate(HANG, (sequence) => sequence === version.sequence);
      if (guard.hangs > 0) runtime.engine.background.track(this.record(version, reinstate));
    });
    return { runtime, trial };
  }

  private keep(runtime: Runtime, version: GameVersion, trial: Trial): Runtime {
    const { engine } = runtime;
    trial.watch((verdict) => engine.background.track(this.actInPlay(runtime, version, trial, verdict)));
    engine.service(UpdateCleanup).dispose = () => {
      runtime.updater?.cancel();
      this.closing.abort();
      void engine.background.settled().then(() => this.client.releases.store.close());
    };
    return runtime;
  }

  private async actInPlay(runtime: Runtime, version: GameVersion, trial: Trial, verdict: Verdict): Promise<void> {
    // A store in memory forgets the verdict, and has a release after a restart only if the start installs it again.
    const { durable } = this.client.releases.store;
    let restarts: boolean;
    if (verdict.kind === 'failed') restarts = (await this.rollBack(version, verdict)) && durable;
    else if (verdict.kind === 'failed-alike') {
      restarts = (await this.reinstate(version, verdict)) && durable && !trial.isPastStart;
    } else {
      const release = (runtime.updater as Updater).current;
      this.reporter.warn(`release ${release.sequence} raises errors since it was applied live, and needs a restart`);
      await this.incidents.add({ kind: 'restarted', release, error: verdict.error });
      restarts = durable || this.options.update.atStart !== false;
    }
    if (restarts) this.restart?.();
  }

  /** Rolls a release back, and gives the version to start in its place. With no verdict, it hung. */
  private async replace(version: GameVersion, verdict?: Verdict): Promise<GameVersion> {
    const isRecorded = await this.rollBack(version, verdict);
    const older = await this.openBelow(version.sequence);
    // The site may have a good release between the two.
    return isRecorded ? this.updated(older, version.sequence) : older;
  }

  private async rollBack(version: GameVersion, verdict?: Verdict): Promise<boolean> {
    const { sequence } = version;
    const message = verdict?.error ?? `the game hung at ${MAX_HANGS} starts in a row`;
    this.failure = { sequence, message };
    this.reporter.warn(`release ${sequence} failed its trial, and is rolled back`);
    const [isRecorded] = await Promise.all([
      this.record(version, (log) => log.rollBack(sequence, message, verdict?.signature ?? HANG)),
      this.incidents.add({ kind: 'rolled-back', release: version, error: verdict?.error }),
    ]);
    return isRecorded;
  }

  private async reinstate(version: GameVersion, { error, signature }: Verdict): Promise<boolean> {
    const isNewer = (sequence: number): boolean => sequence > version.sequence;
    if (!(await this.record(version, (log) => log.reinstate(signature, isNewer)))) return false;
    this.failure = undefined;
    this.reporter.warn('the older version fails in the same way, so the rollback is taken back');
    await this.incidents.add({ kind: 'reinstated', release: version, error });
    return true;
  }

  /** Returns whether it was stored. */
  private async record({ sequence }: GameVersion, write: (log: TrialLog) => Promise<void>): Promise<boolean> {
    try {
      await write(this.log);
      return true;
    } catch (error) {
      this.reporter.warn(`the trial of release ${sequence} is not recorded: ${asRefusal(error).message}`);
      return false;
    }
  }
}
