/** What reading assets costs on the main thread, where a game would feel it as a stall. */

import { parseAtlas } from '../core/assets/atlas-file.ts';
import { readImageSize } from '../core/assets/image-size.ts';
import { Random } from '../core/math/random.ts';
import { ENCODERS } from '../cli/atlas/encode.ts';
import { packPages, pagePlist } from '../cli/atlas/pages.ts';
import { createRuntime } from '../host/node/index.ts';
import { printTable, timeInTurns } from './support/measure.ts';

const [FRAMES, SIDE, SPRITES] = [1000, 48, 10_000];

const random = new Random(1);
const size = { width: SIDE, height: SIDE };
const sources = Array.from({ length: FRAMES }, (_, i) => ({
  name: `${i}.png`,
  hash: '',
  size,
  kept: { x: 0, y: 0, ...size },
  bitmap: { ...size, data: new Uint8Array(4 * SIDE * SIDE).map(() => 252 + 4 * random.next()) },
}));
const [page] = packPages(sources, 2048);
const [plist, png, ccz] = [pagePlist(page, 'atlas-1.png'), ENCODERS.png(page.bitmap), ENCODERS['pvr.ccz'](page.bitmap)];

const runtime = await createRuntime({
  project: {
    'src/main.lua': `cc.SpriteFrameCache:getInstance():addSpriteFrames("packed-atlases/atlas-1.plist")
      function make(how, name) for _ = 1, ${SPRITES} do cc.Sprite[how](cc.Sprite, name) end end`,
    'res/loose.png': ENCODERS.png(sources[0].bitmap),
    'res/packed-atlases/atlas-1.plist': plist,
    'res/packed-atlases/atlas-1.png': png,
  },
});

const make = (how: string, name: string) => (): void => {
  runtime.call('make', how, name);
  runtime.step();
};
const pixels = `${page.bitmap.width}x${page.bitmap.height}`;
const times = timeInTurns({
  [`read a plist of ${FRAMES} frames`]: () => parseAtlas(plist),
  [`check a ${pixels} PNG`]: () => readImageSize(png),
  [`unpack a ${pixels} pvr.ccz`]: () => readImageSize(ccz),
  [`${SPRITES} sprites by frame name`]: make('createWithSpriteFrameName', '1.png'),
  [`${SPRITES} sprites by loose file`]: make('create', 'loose.png'),
  [`${SPRITES} sprites by packed file`]: make('create', '1.png'),
});
runtime.dispose();
printTable([['work', 'ms'], ...Object.entries(times).map(([name, time]) => [name, time.toFixed(1)])]);
