/** The script of the page that `build` writes. It must import nothing that is only for development. */

import { messageOf } from '../../core/errors.ts';
import { startRuntime } from '../boot.ts';
import type { VmName } from '../options.ts';
import { configuredFrame } from '../project/config.ts';
import { openSite } from '../project/site.ts';
import { browserEnvironment } from './environment.ts';
import { layOut } from './layout.ts';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const cover = document.querySelector('main') as HTMLElement;
const bar = document.querySelector('progress') as HTMLProgressElement;

function onProgress(done: number, total: number): void {
  if (total > 0) bar.value = done / total;
}

async function play(): Promise<void> {
  const project = await openSite('./', undefined, onProgress);
  // The runtime warns of a damaged file.
  layOut(
    canvas,
    configuredFrame(project, () => undefined),
    true,
  );
  const { vm, updateUrl: url, publicKey } = canvas.dataset;
  const update = url && publicKey ? { url, publicKey, onProgress } : undefined;
  const runtime = await startRuntime(
    { project: './', canvas, vm: vm as VmName, update, lean: true },
    { ...browserEnvironment, openProject: async () => project },
  );
  // The first scene's images, so that it does not appear piece by piece.
  await runtime.engine.background.settled();
  cover.remove();
  runtime.start();
}

play().catch((error: unknown) => {
  console.error(error);
  bar.replaceWith(
    Object.assign(document.createElement('p'), {
      role: 'alert',
      textContent: `The game could not start: ${messageOf(error)}`,
    }),
    Object.assign(document.createElement('button'), { textContent: 'Try again', onclick: () => location.reload() }),
  );
});
