import { expect, test } from 'vitest';
import { expectColor, useBrowser } from '../support/browser.js';
import { centreOf, GALLERY, PAGES } from '../support/gallery.js';

const { open } = useBrowser();
const [WIDTH, HEIGHT, PAGE_HEIGHT] = [960, 640, 560];

/** The background is dark, so a page shows in its bright pixels. */
function brightPixels({ data }) {
  let count = 0;
  for (let at = 4 * WIDTH * (HEIGHT - PAGE_HEIGHT); at < data.length; at += 4) {
    if (Math.max(data[at], data[at + 1], data[at + 2]) > 100) count++;
  }
  return count;
}

test('every page opens with a click, shows a picture, and leaves nothing behind', { timeout: 180_000 }, async () => {
  const game = await open('', {}, { root: GALLERY, width: WIDTH, height: HEIGHT });
  const click = async (area, name) => {
    const { x, y } = await game.get(centreOf(area, name));
    await game.click(x, y);
  };
  const menu = await game.step(2);

  for (const name of PAGES) {
    await click('page', name);
    await game.step(5);
    expect.soft(brightPixels(await game.look()), name).toBeGreaterThan(1000);
    await click('bar', 'back');
    expect.soft(await game.step(2), name).toEqual(menu);
    expect.soft([...game.takeErrors(), ...game.warnings.splice(0)], name).toEqual([]);
  }
});

test('a real drag paints on the sketchpad', async () => {
  const game = await open('', {}, { root: GALLERY, width: WIDTH, height: HEIGHT });
  await game.lua('require("shell").showPage("render-texture")');
  expectColor((await game.look()).at(90, 130), [15, 18, 36]);
  const { mouse } = game.page;
  await mouse.move(60, HEIGHT - 130);
  await mouse.down();
  await mouse.move(120, HEIGHT - 130);
  await mouse.up();
  await game.step();
  expectColor((await game.look()).at(90, 130), [255, 200, 98]);
});
