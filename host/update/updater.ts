import type { Binder } from '../../bindings/tolua/binder.ts';
import { messageOf } from '../../core/errors.ts';
import { ExtensionManager } from '../extensions/manager.ts';
import { ManifestProject } from '../project/manifest-project.ts';
import { changedPaths } from '../project/manifest.ts';
import { ModuleRegistry } from '../reload/registry.ts';
import { reloadProject } from '../reload/reload.ts';
import type { ReloadReport } from '../reload/report.ts';
import type { GameVersion, UpdateClient } from './client.ts';
import type { Incidents } from './incidents.ts';
import { BackgroundDownload } from './downloads/background.ts';
import { StoredFiles } from './downloads/stored-files.ts';
import type { BootFailure } from './install-state.ts';
import { asRefusal, UpdateRefusal } from './refusal.ts';
import type { SignedRelease } from './release-store.ts';
import type { Trial } from './trial.ts';

export interface ReleaseInfo {
  /** For the bundled build it is the `release` of config.json, or 0. */
  readonly sequence: number;
  readonly label: string | undefined;
}

export interface Offer extends ReleaseInfo {
  /** What `download` would wait for. */
  readonly files: number;
  readonly bytes: number;
}

/** The release is installed either way. Unless it is `live`, the game runs the old one until it next starts. */
export interface Applied {
  readonly live: boolean;
  /** Why it is not live, although that was asked for. */
  readonly reason?: string;
  readonly report?: ReloadReport;
}

/** Updates a running game, one step at a time. Every step rejects with an `UpdateRefusal`. */
export class Updater {
  private offered: SignedRelease | undefined = undefined;
  private activeStep: AbortController | undefined = undefined;

  /** @internal */
  constructor(
    private readonly lua: Binder,
    private readonly client: UpdateClient,
    private version: GameVersion,
    private failure: BootFailure | undefined,
    private readonly onRestart: (() => void) | undefined,
    private readonly trial: Trial,
    /** @internal */
    readonly incidents: Incidents,
  ) {}

  /** The release that is running. */
  get current(): ReleaseInfo {
    return { sequence: this.version.sequence, label: this.version.label };
  }

  /** The last release that was rolled back, until `clearFailure`. */
  get lastFailure(): BootFailure | undefined {
    return this.failure;
  }

  async clearFailure(): Promise<void> {
    this.failure = undefined;
    await this.client.releases.state.change((state) => ({ state: { ...state, failure: undefined } }));
  }

  /** Ends the running release's trial early, in its favour. */
  confirm(): void {
    this.trial.confirm();
  }

  /** The channel whose releases this install takes beside everyone's, if any. */
  get channel(): string | undefined {
    return this.client.channel;
  }

  /** Joins a channel, or leaves it. One of its releases that is running goes on until the next start. */
  setChannel(channel: string | undefined): Promise<void> {
    this.offered = undefined;
    return this.client.setChannel(channel);
  }

  /** The newer release that the site has for this install, if any. */
  check(): Promise<Offer | undefined> {
    return this.runStep(async (signal) => {
      this.offered = await this.client.check(this.version.sequence, signal);
      if (!this.offered) return undefined;
      const { release } = this.offered;
      const missing = await this.client.releases.missingFiles(release, this.inUse);
      const bytes = missing.reduce((sum, { entry }) => sum + entry.size, 0);
      return { sequence: release.sequence, label: release.label, files: missing.length, bytes };
    });
  }

  /** Stores what the last check offered. The running game is unchanged until `apply`. */
  download(onProgress?: (done: number, total: number) => void): Promise<void> {
    return this.runStep((signal) => this.client.download(this.offer(), signal, onProgress, this.inUse));
  }

  /** Installs what was downloaded, and with `now` also swaps it into the running game. */
  apply(when: 'now' | 'next-start'): Promise<Applied> {
    return this.runStep(async () => {
      if (!['now', 'next-start'].includes(when)) {
        throw new UpdateRefusal('usage', `an update is applied "now" or at "next-start", not "${when}"`);
      }
      const signed = this.offer();
      await this.client.releases.activate(signed);
      this.downloadBehind(signed);
      if (when !== 'now') return { live: false };
      const { sequence, lastRestart } = signed.release;
      const isSame = changedPaths(this.version.manifest, signed.release).length === 0;
      if (!isSame && lastRestart !== this.version.manifest.lastRestart) {
        return { live: false, reason: `release ${sequence} needs a restart` };
      }
      const next = await this.client.open(signed.release, this.version.project);
      const changed = changedPaths(this.version.manifest, next.manifest);
      const extensions = this.lua.engine.service(ExtensionManager);
      const reason = this.lua.engine.ended
        ? undefined
        : await extensions.addFor(next.project, changed).catch(messageOf);
      if (reason !== undefined) return { live: false, reason };
      if (this.lua.engine.ended) return { live: false, reason: 'the game has ended' };
      // What follows an `await` never runs inside a frame.
      const result = this.trial.swap(() => reloadProject(this.lua, next.project, changed, true));
      if (!result.ok) return { live: false, reason: result.message };
      [this.version, this.offered] = [next, undefined];
      void this.incidents.add({ kind: 'swapped' });
      StoredFiles.of(next.project)?.attach(this.lua.engine);
      await this.lua.engine.background.settled();
      return { live: true, report: result.report };
    });
  }

  /** Ends the check or the download that is under way. What has been stored stays. */
  cancel(): void {
    this.activeStep?.abort();
  }

  /** Restarts the game. Returns false where that is not possible. */
  restart(): boolean {
    if (this.onRestart) queueMicrotask(this.onRestart);
    return this.onRestart !== undefined;
  }

  private get inUse(): ReadonlySet<string> {
    const { project } = this.version;
    const modules = [...this.lua.engine.service(ModuleRegistry).loaded.values()].map(({ path }) => path);
    return new Set([...modules, ...(project instanceof ManifestProject ? project.used : [])]);
  }

  /** The rest of an installed release is downloaded while the game runs, so that it is whole at the next start. */
  private downloadBehind({ release }: SignedRelease): void {
    const running = StoredFiles.of(this.version.project);
    const { engine } = this.lua;
    if (!engine.ended)
      engine.service(BackgroundDownload).follow(...(running ? [running] : []), this.client.files.sourceOf(release));
  }

  private offer(): SignedRelease {
    if (!this.offered) throw new UpdateRefusal('usage', 'no check has offered a release');
    return this.offered;
  }

  private async runStep<T>(step: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.activeStep) throw new UpdateRefusal('usage', 'another step of the update is still under way');
    this.activeStep = new AbortController();
    const release = this.lua.engine.background.holdRealTime();
    try {
      return await step(this.activeStep.signal);
    } catch (error) {
      const refusal = asRefusal(error);
      void this.incidents.add({ kind: 'refused', refusal });
      throw refusal;
    } finally {
      this.activeStep = undefined;
      release();
    }
  }
}
