import type { Project } from '../../core/assets/project.ts';
import { startRuntime } from '../boot.ts';
import type { RuntimeOptions } from '../options.ts';
import { configuredFrame } from '../project/config.ts';
import type { ManifestProject } from '../project/manifest-project.ts';
import { importBindings } from './bindings.ts';
import { browserEnvironment } from './environment.ts';
import { CanvasLayout } from './layout.ts';
import type { Splash } from './splash.ts';

/** Plays a built site's game, with the settings that `build` put on its canvas. */
export async function playSite(project: ManifestProject, canvas: HTMLCanvasElement, splash: Splash): Promise<void> {
  const { updateUrl: url, publicKey } = canvas.dataset;
  const { vm, platform } = canvas.dataset as Pick<RuntimeOptions, 'vm' | 'platform'>;
  const onProgress = (done: number, total: number): void => splash.showProgress(done, total, 'Updating the game…');
  const update = url && publicKey ? { url, publicKey, onProgress } : undefined;
  const layout = new CanvasLayout(canvas, true);
  let firstError: string | undefined;
  const onError = (message: string): void => {
    console.error(message);
    firstError ??= message.split('\n')[0];
  };
  const onLaunch = (launched: Project): void => {
    // An error so far was that of a release which has been rolled back.
    firstError = undefined;
    // The runtime warns of a damaged file.
    layout.setFrame(configuredFrame(launched, () => undefined));
  };
  const bindings = await importBindings(canvas);
  const data = project.manifest.saves === false && !update && !bindings ? null : undefined;
  const runtime = await startRuntime(
    { project: './', canvas, vm, platform, bindings, update, data, onError, lean: true },
    { ...browserEnvironment, openProject: async () => project, onLaunch },
  );
  const { events, background, renderer } = runtime.engine;
  // The first scene's images, so that it does not appear piece by piece.
  await background.settled();
  splash.hide();
  // A game that has raised an error may still get as far as drawing, so it runs on behind the message.
  const watchStart = (): void => {
    if (runtime.failure) return;
    if (renderer.stats.drawCalls > 0) {
      events.off('frame', watchStart);
      splash.hide();
    } else if (firstError !== undefined) splash.showFailure(firstError);
  };
  events.on('frame', watchStart);
  events.on('end', () => runtime.failure && splash.showFailure(runtime.failure, 'has stopped'));
  runtime.start();
}
