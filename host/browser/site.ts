/** The script of the page that `build` writes. It must import nothing that is only for development. */

import { messageOf } from '../../core/errors.ts';
import { siteUrl } from '../project/site.ts';
import { openBrowserSite } from './open-site.ts';
import { Splash } from './splash.ts';

const canvas = document.querySelector('canvas[data-vm]') as HTMLCanvasElement;
const splash = new Splash(document.querySelector('#moonstage-loading') as HTMLElement);

/** This script is small, so that the game's files download at the same time as the engine. */
async function play(): Promise<void> {
  const opening = openBrowserSite('./', {
    name: siteUrl('./').pathname,
    onProgress: (done, total) => splash.showProgress(done, total),
  });
  const [project, { playSite }] = await Promise.all([opening, import('./site-game.ts')]);
  await playSite(project, canvas, splash);
}

play().catch((error: unknown) => {
  console.error(error);
  splash.showFailure(messageOf(error));
});
