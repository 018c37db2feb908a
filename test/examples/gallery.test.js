import { expect, test } from 'vitest';
import { centreOf, GALLERY, PAGES } from '../support/gallery.js';
import { play } from '../support/game.js';

test.each(PAGES)('the %s page opens from the menu, runs, and leaves nothing behind', async (name) => {
  const game = await play('', {}, { project: GALLERY });
  const tap = (area, control, frames) =>
    game.drive(`local driver = require "moonstage.driver"
      local at = ${centreOf(area, control)}
      driver.tap(at.x, at.y)
      driver.wait(${frames})`);
  game.step(2);
  const menu = game.runtime.stats();

  await tap('page', name, 60);
  expect(
    game.get('cc.Director:getInstance():getRunningScene():getChildByName("page"):getChildrenCount()'),
  ).toBeGreaterThan(0);
  await tap('bar', 'back', 2);

  expect(game.runtime.stats()).toEqual(menu);
  expect(game.warnings).toEqual([]);
});
