/** The script of the page that `build` writes. It must import nothing that is only for development. */

import { messageOf } from '../../core/errors.ts';
import { openSite } from '../project/site.ts';

const canvas = document.querySelector('canvas[data-vm]') as HTMLCanvasElement;
const splash = document.querySelector('#moonstage-loading') as HTMLElement;
const bar = splash.querySelector('progress') as HTMLProgressElement;

function onProgress(done: number, total: number): void {
  if (total > 0) bar.value = done / total;
}

/** This script is small, so that the game's files download at the same time as the engine. */
async function play(): Promise<void> {
  const [project, { bootSite }] = await Promise.all([openSite('./', undefined, onProgress), import('./site-game.ts')]);
  const runtime = await bootSite(project, canvas, onProgress);
  splash.remove();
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
