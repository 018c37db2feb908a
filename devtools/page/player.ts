/** The script of the page that `dev` and `run --screenshot` serve. */

import type { Project } from '../../core/assets/project.ts';
import { MemorySaveStore } from '../../core/assets/save-store.ts';
import { messageOf } from '../../core/errors.ts';
import { startRuntime } from '../../host/boot.ts';
import { addPanelLauncher } from '../launcher.ts';
import { observerOf } from '../observer.ts';
import { Rebuilder } from '../rebuilder.ts';
import { Recorder } from '../recorder.ts';
import type { Environment, RuntimeOptions, VmName } from '../../host/options.ts';
import { configuredFrame, DEFAULT_FRAME } from '../../host/project/config.ts';
import type { ManifestProject } from '../../host/project/manifest-project.ts';
import { openBrowserSite } from '../../host/browser/open-site.ts';
import type { Runtime } from '../../host/runtime.ts';
import { playRun, type RunPlan } from '../automation/run.ts';
import { type SerializedSaves, serializeSaves, restoreSaves } from '../automation/saves.ts';
import { connectStore, type RemoteUpdateStore } from '../automation/remote-updates.ts';
import { importBindings } from '../../host/browser/bindings.ts';
import { browserEnvironment } from '../../host/browser/environment.ts';
import { browserTransport } from '../../host/browser/transport.ts';
import { CanvasLayout } from '../../host/browser/layout.ts';
import { reloadOnEdits, reloadWhenMended } from './live-edits.ts';
import { devGatewayOf } from './gateway.ts';
import { ErrorOverlay } from './error-overlay.ts';

export interface PageRun extends RunPlan {
  readonly seed?: number;
  readonly saves?: SerializedSaves;
  readonly update?: { readonly url: string; readonly publicKey: string; readonly channel?: string };
}

export interface PageResult {
  readonly failure: string | undefined;
  readonly exitCode: number;
  /** The last frame, as a PNG data URL. */
  readonly image: string;
  readonly saves: SerializedSaves;
}

/** What the page offers to whatever drives the browser, and to its console. */
export interface Player {
  runtime?: Runtime;
  /** Where a run keeps its releases. Without it they stay in memory. */
  updates?: RemoteUpdateStore;
  /** Boots the game without starting it, plays the plan, and disposes of the game. */
  run(plan: PageRun): Promise<PageResult>;
}

const canvas = document.querySelector('canvas[data-vm]') as HTMLCanvasElement;

type Listeners = Pick<RuntimeOptions, 'onPrint' | 'onWarning' | 'onError'>;

async function boot(
  project: ManifestProject,
  run?: PageRun,
  listeners?: Listeners,
  tools?: Pick<Environment, 'observer' | 'onOpen'>,
): Promise<Runtime> {
  const layout = new CanvasLayout(canvas, !run);
  // The runtime warns of a damaged file.
  const onLaunch = (launched: Project): void =>
    layout.setFrame(configuredFrame(launched, () => undefined) ?? (run && DEFAULT_FRAME));
  const allowHosts = canvas.dataset.allowHosts?.split(' ').filter(Boolean);
  const vm = canvas.dataset.vm as VmName;
  const { publicKey } = canvas.dataset;
  const options = {
    project: './',
    canvas,
    vm,
    platform: canvas.dataset.platform as RuntimeOptions['platform'],
    bindings: await importBindings(canvas),
    sourceMaps: !run,
    allowHosts,
    seed: run?.seed,
    update: publicKey ? { url: 'updates/', publicKey, atStart: false } : run?.update,
    data: run ? null : canvas.dataset.saves,
  };
  // A release stored in the browser would hide the files that are being edited.
  const openUpdates = async () => player.updates && connectStore(player.updates);
  const openTransport = () => ({ ...browserTransport(), gateway: devGatewayOf(allowHosts ?? []) });
  const environment = { ...browserEnvironment, openProject: async () => project, openUpdates, openTransport, onLaunch };
  if (run) {
    const saves = restoreSaves(run.saves ?? [], new MemorySaveStore());
    Object.assign(environment, { openSaves: () => saves, restart: undefined });
  }
  return (player.runtime = await startRuntime({ ...options, ...listeners }, { ...environment, ...tools }));
}

const player: Player = {
  async run(plan) {
    const runtime = await boot(await openBrowserSite('./'), plan);
    const failure = await playRun(runtime, plan);
    // Images that the last frame asked for have arrived by now, and a canvas keeps its pixels only within one task.
    if (!runtime.ended) runtime.engine.draw();
    const image = canvas.toDataURL('image/png');
    runtime.dispose();
    return { failure, image, exitCode: runtime.exitCode, saves: serializeSaves(runtime.engine.files.saves) };
  },
};

/** Plays in real time, with the dev panel, errors on the page, and a live reload of each saved edit. */
async function develop(): Promise<void> {
  const overlay = new ErrorOverlay();
  const project = await openBrowserSite('./');
  const [recorder, rebuilder] = [new Recorder(), new Rebuilder()];
  const observer = observerOf(recorder, rebuilder);
  let bootErrors: string[] | undefined = [];
  const debug = 'debugged' in canvas.dataset ? (await import('./debug-connection.ts')).connectPage() : undefined;
  const listeners: Listeners = {
    onPrint(line) {
      console.log(line);
      debug?.listeners.onPrint(line);
      recorder.output.add('plain', line);
    },
    onWarning(message) {
      console.warn(`warning: ${message}`);
      debug?.listeners.onWarning(message);
      recorder.output.add('warning', message);
    },
    onError(message) {
      console.error(message);
      debug?.listeners.onError(message);
      recorder.output.addError(message);
      bootErrors?.push(message);
      rebuilder.noteError(message);
      overlay.show('error', message);
    },
  };
  const runtime = await boot(project, undefined, listeners, { observer, onOpen: debug?.onOpen });
  rebuilder.watch(runtime.lua);
  reloadOnEdits(runtime, project, overlay, observer, canvas.dataset.version, bootErrors.join('\n'));
  bootErrors = undefined;
  addPanelLauncher(runtime, recorder);
  runtime.start();
}

Object.assign(window, { moonstage: player });

if (!new URLSearchParams(location.search).has('manual')) {
  develop().catch((error: unknown) => {
    console.error(error);
    document.body.textContent = `The game could not start: ${messageOf(error)}`;
    reloadWhenMended(canvas.dataset.version);
  });
}
