import { describe, expect, test } from 'vitest';
import { PHYSICS } from '../core/physics/stage.js';
import { useBrowser } from '../support/browser.js';
import { BLACK, BLUE, GREEN, png, RED, WHITE, YELLOW } from '../support/files.js';
import { csv, layer, SHOW, tmx } from '../core/tiles/maps.js';

const { open } = useBrowser();

describe('physics', () => {
  const fetchedPhysics = ({ page }) =>
    page.evaluate(async () => {
      const scripts = performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js'));
      const sources = await Promise.all(scripts.map(async ({ name }) => (await fetch(name)).text()));
      return sources.some((source) => source.includes('cpSpaceStep'));
    });

  test('only a game that uses it downloads it', async () => {
    const inNewTab = (main, files) => open(main, files, { context: {} });
    expect(await fetchedPhysics(await inNewTab('', { 'src/cocos/init.lua': 'return cc.PhysicsBody' }))).toBe(false);
    expect(await fetchedPhysics(await inNewTab(PHYSICS))).toBe(true);
  });

  test('debug drawing shows the shapes and joints that its mask names, over the scene', async () => {
    const game = await open(`${PHYSICS}
      scene:addChild(cc.LayerColor:create(cc.c4b(0, 0, 0, 255)), 99)
      world:addJoint(cc.PhysicsJointDistance:construct(box(50, 100), ball(150, 100), O, O))`);
    const colours = async (mask) => {
      await game.lua(`world:setDebugDrawMask(cc.PhysicsWorld.DEBUGDRAW_${mask})`);
      await game.step();
      const { at } = await game.look();
      return [at(50, 105)[0] > 40, at(150, 105)[0] > 40, at(100, 100)[1] > 100];
    };
    expect(await colours('SHAPE')).toEqual([true, true, false]);
    expect(await colours('ALL')).toEqual([true, true, true]);
    expect(await colours('NONE')).toEqual([false, false, false]);
  });
});

describe('tile maps', () => {
  const show = (map, images, lua = '') => open(SHOW + lua, { 'res/maps/level.tmx': map, ...images });
  const set = (attributes, first = 1, image = 'set') =>
    `<tileset firstgid="${first}" ${attributes}><image source="${image}.png"/></tileset>`;

  test("the eight flips show as Tiled's do, also as sprites", async () => {
    const quarters = [RED, GREEN, BLUE, YELLOW];
    const cells = Array.from({ length: 8 }, (_, flips) => 1 + flips * 2 ** 29);
    const game = await show(
      tmx(
        layer(csv(cells)),
        { width: 8, height: 1, tilewidth: 20, tileheight: 20 },
        set('tilewidth="20" tileheight="20"'),
      ),
      { 'res/maps/set.png': png(20, 20, (x, y) => quarters[2 * Number(y >= 10) + Number(x >= 10)]) },
    );
    // Tiled transposes, then mirrors. This goes back from a quarter of the cell to one of the image.
    const expected = cells.flatMap((_, flips) =>
      [0, 1, 2, 3].map((quarter) => {
        const [x, y] = [(quarter & 1) ^ (flips >> 2), (quarter >> 1) ^ ((flips >> 1) & 1)];
        return quarters[flips & 1 ? 2 * x + y : 2 * y + x];
      }),
    );
    const seen = async () => {
      const { at } = await game.look();
      return cells.flatMap((_, i) =>
        [0, 1, 2, 3].map((quarter) => at(20 * i + 5 + 10 * (quarter & 1), 15 - 10 * (quarter >> 1))),
      );
    };
    expect(await seen()).toEqual(expected);
    await game.lua('for x = 0, 7 do ground:getTileAt(cc.p(x, 0)) end');
    expect(await seen()).toEqual(expected);
  });

  test('one layer shows spaced sheets, collections of images and its opacity', async () => {
    const sets = `${set('tilewidth="10" tileheight="10" margin="1" spacing="2"')}
      <tileset firstgid="3" tilewidth="10" tileheight="10"><tile id="4"><image source="lone.png"/></tile></tileset>`;
    const game = await show(
      tmx(layer(csv([1, 2, 7, 0, 0, 0])) + layer(csv([0, 0, 0, 7, 0, 0]), 'name="mist" opacity="0.5"'), {}, sets),
      {
        'res/maps/set.png': png(24, 12, (x, y) =>
          [0, 11, 12, 23].includes(x) || y % 11 === 0 ? WHITE : x < 12 ? RED : GREEN,
        ),
        'res/maps/lone.png': png(10, 10, BLUE),
      },
    );
    const { at } = await game.look();
    expect([at(0, 19), at(9, 10), at(10, 10), at(19, 19), at(25, 15), at(15, 5)]).toEqual([
      RED,
      RED,
      GREEN,
      GREEN,
      BLUE,
      BLACK,
    ]);
    expect(at(5, 5)).toEqual([0, 0, 127]);
  });

  test('tiles meet without a seam at any scale and offset', async () => {
    const game = await show(tmx(layer(csv(Array.from({ length: 900 }, () => 2))), { width: 30, height: 30 }), {
      'res/maps/set.png': png(30, 10, (x) => (x >= 10 && x < 20 ? GREEN : RED)),
    });
    for (const [scale, shift] of [
      [1, 0.5],
      [1.37, 3.21],
      [0.75, 0],
    ]) {
      await game.lua(`map:setScale(${scale}):setPosition(-${shift}, -${shift})`);
      const { at } = await game.look();
      expect(new Set(Array.from({ length: 200 }, (_, i) => String(at(i, i))))).toEqual(new Set([String(GREEN)]));
    }
  });

  test("a tall tile covers the row behind it, also where that is a tile's sprite", async () => {
    const game = await show(
      tmx(layer(csv([1, 1, 0, 2, 2, 0])), {}, set('tilewidth="10" tileheight="20"')),
      { 'res/maps/set.png': png(20, 20, (x) => (x < 10 ? RED : GREEN)) },
      'ground:getTileAt(cc.p(1, 0))',
    );
    const { at } = await game.look();
    expect([at(5, 25), at(15, 25), at(5, 15), at(15, 15)]).toEqual([RED, RED, GREEN, GREEN]);
  });
});
