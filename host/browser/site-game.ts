import type { Project } from '../../core/assets/project.ts';
import { startRuntime } from '../boot.ts';
import type { RuntimeOptions } from '../options.ts';
import { configuredFrame } from '../project/config.ts';
import type { OnProgress } from '../project/manifest-project.ts';
import type { Runtime } from '../runtime.ts';
import { importBindings } from './bindings.ts';
import { browserEnvironment } from './environment.ts';
import { layOut } from './layout.ts';

/** Boots a built site's game, with the settings that `build` put on its canvas. */
export async function bootSite(project: Project, canvas: HTMLCanvasElement, onProgress: OnProgress): Promise<Runtime> {
  // The runtime warns of a damaged file.
  const frame = configuredFrame(project, () => undefined);
  layOut(canvas, frame, true);
  const { updateUrl: url, publicKey } = canvas.dataset;
  const { vm, platform } = canvas.dataset as Pick<RuntimeOptions, 'vm' | 'platform'>;
  const update = url && publicKey ? { url, publicKey, onProgress } : undefined;
  const bindings = await importBindings(canvas);
  const runtime = await startRuntime(
    { project: './', canvas, vm, platform, bindings, update, lean: true, extensions: { reload: false } },
    { ...browserEnvironment, openProject: async () => project },
  );
  // The first scene's images, so that it does not appear piece by piece.
  await runtime.engine.background.settled();
  return runtime;
}
