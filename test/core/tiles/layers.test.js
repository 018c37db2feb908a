import fc from 'fast-check';
import { expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { drawnQuads } from '../../support/quads.js';
import { csv, layer, show, TILESET, tmx } from './maps.js';

const GROUND = layer(csv([1, 2, 3, 4, 1, 0]));
const HEX = { orientation: 'hexagonal', hexsidelength: 6, staggerindex: 'odd' };

test.each([
  [{}, [0, 10], [10, 0], [30, 20]],
  [{ orientation: 'isometric', tilewidth: 20 }, [20, 10], [20, 0], [60, 20]],
  [{ orientation: 'staggered' }, [0, 5], [15, 0], [30, 20]],
  [{ ...HEX, staggeraxis: 'y' }, [0, 8], [15, 0], [35, 16]],
  [{ ...HEX, staggeraxis: 'x' }, [0, 10], [8, -5], [26, 25]],
])("cells of %j lie where Cocos's do", async (attributes, ...expected) => {
  const game = await show(tmx(GROUND, attributes));
  const found = game.get(
    '{ ground:getPositionAt(cc.p(0, 0)), ground:getPositionAt(cc.p(1, 1)), map:getContentSize() }',
  );
  expect(found.map(({ x, y, width, height }) => [x ?? width, y ?? height])).toEqual(expected);
});

test('a content scale shrinks places and objects, and leaves the tile size in pixels', async () => {
  const objects = '<objectgroup name="g"><object x="10" y="4" width="6" height="6"/></objectgroup>';
  const game = await show(tmx(GROUND + objects), {}, 'director:setContentScaleFactor(2)');
  expect(game.get('{ map:getContentSize(), map:getTileSize(), map:getMapSize() }')).toEqual([
    { width: 15, height: 10 },
    { width: 10, height: 10 },
    { width: 3, height: 2 },
  ]);
  expect(game.get('ground:getTileAt(cc.p(1, 0)):getBoundingBox()')).toEqual({ x: 5, y: 5, width: 5, height: 5 });
  expect(game.get('map:getObjectGroup("g"):getObjects()[1]')).toMatchObject({ x: 5, y: 5, width: 3 });
});

test('the children are the visible layers that have tiles, tagged in order', async () => {
  const full = csv([1, 1, 1, 1, 1, 1]);
  const game = await show(
    tmx(
      layer(full, 'name="hidden" visible="0"') +
        layer(csv([0, 0, 0, 0, 0, 0]), 'name="bare"') +
        layer(full, 'name="ground" x="1" y="2"'),
    ),
  );
  expect(
    game.get('{ map:getChildrenCount(), ground:getTag(), ground:getLocalZOrder(), ground:getPosition() }'),
  ).toEqual([1, 1, 1, 10, -20]);
  expect(game.get('map:getLayer("hidden") or map:getLayer("bare")')).toBeUndefined();
});

test('cells can be set, flipped and emptied, and a wrong cell or tile is named', async () => {
  const game = await show(tmx(GROUND));
  game.lua(
    'ground:setTileGID(2, cc.p(2.9, 1.5), cc.TMX_TILE_HORIZONTAL_FLAG):setTileGID(0, cc.p(0, 0)):removeTileAt(cc.p(1, 0))',
  );
  game.step();
  expect(game.get('cells(ground)')).toEqual([0, 0, 3, 4, 1, 0x80000002]);
  expect(game.runtime.stats()).toMatchObject({ quads: 4, drawCalls: 1 });
  expect(() => game.lua('ground:getTileGIDAt(cc.p(3, 0))')).toThrow(
    '(3, 0) is outside the layer "ground", which has 3 by 2 cells',
  );
  expect(() => game.lua('ground:setTileGID(5, cc.p(0, 0))')).toThrow("the map's tilesets have no tile 5");
});

test("a tile's sprite replaces it, follows its cell, and empties it when removed", async () => {
  const game = await show(tmx(GROUND));
  game.lua('tile, other = ground:getTileAt(cc.p(0, 0)), ground:getTileAt(cc.p(1, 0)) ground:setTileGID(3, cc.p(0, 0))');
  game.step();
  expect(game.runtime.stats().quads).toBe(5);
  expect(
    game.get('{ tile == ground:getTileAt(cc.p(0, 0)), tile:getTextureRect().x, ground:getTileAt(cc.p(2, 1)) }'),
  ).toEqual([true, 20]);
  game.lua('tile:setTag(77):removeFromParent() ground:removeTileAt(cc.p(1, 0))');
  expect(game.get('{ cells(ground), tolua.isnull(other) }')).toEqual([[0, 0, 3, 4, 1, 0], true]);
});

test('a huge map draws only the tiles in view, in one call', async () => {
  const game = await show(
    tmx(layer(csv(Array.from({ length: 250_000 }, (_, i) => 1 + (i % 4)))), { width: 500, height: 500 }),
  );
  game.lua('map:setPosition(-2005, -2005)');
  game.step();
  expect(game.runtime.stats()).toMatchObject({ quads: 97 * 65, drawCalls: 1 });
});

test.each([
  {},
  { orientation: 'isometric', tilewidth: 20 },
  { orientation: 'staggered' },
  { ...HEX, staggeraxis: 'y' },
  { ...HEX, staggeraxis: 'x', staggerindex: 'even' },
])('culling a map of %j, however it is placed, keeps every tile that its sprite would show', async (attributes) => {
  const tall = TILESET.replace('tileheight="10"', 'tileheight="35"');
  const cells = Array.from({ length: 400 }, (_, i) => 1 + (i % 3 ? 0 : 0x20000000));
  const game = await show(tmx(layer(csv(cells)), { ...attributes, width: 20, height: 20 }, tall), {
    'res/maps/set.png': png(40, 35),
  });
  game.lua(`twin = cc.TMXTiledMap:create("maps/level.tmx")
    scene:addChild(twin)
    for i = 0, 399 do twin:getLayer("ground"):getTileAt(cc.p(i % 20, i / 20)) end`);
  const quads = (shown, hidden, ...place) => {
    game.lua(
      `local x, y, turn, scale = ...
      ${hidden}:setVisible(false) ${shown}:setVisible(true):setPosition(x + 0.37, y + 0.37):setRotation(turn):setScale(scale)`,
      ...place,
    );
    game.step();
    return game.runtime.stats().quads;
  };
  const position = fc.integer({ min: -600, max: 1100 });
  fc.assert(
    fc.property(position, position, fc.constantFrom(0, 90, 180, 270), fc.constantFrom(0, 1, -3, 7), (...place) => {
      expect(quads('map', 'twin', ...place)).toBe(quads('twin', 'map', ...place));
    }),
    { seed: 8, numRuns: 60 },
  );
});

test("a ccexp map's cells are opaque and lie under its sprites, and no layer's opacity reaches its cells unasked", async () => {
  const game = await show(tmx(layer(csv([1, 2, 0, 0, 0, 0]), 'name="ground" opacity="0.5"')));
  const drawn = (lua) => {
    game.lua(lua);
    game.step();
    return drawnQuads(game).map(({ corners }) => [Math.min(...corners.map(({ x }) => x)), corners[0].color >>> 24]);
  };
  expect(drawn('ground:setOpacity(0)')).toEqual([
    [0, 127],
    [10, 127],
  ]);
  expect(drawn('ground:setOpacity(128):setCascadeOpacityEnabled(true)')).toEqual([
    [0, 63],
    [10, 63],
  ]);
  const fast = 'map:removeFromParent() map = ccexp.TMXTiledMap:create("maps/level.tmx") scene:addChild(map)';
  expect(drawn(`${fast} map:getLayer("ground"):getTileAt(cc.p(0, 0))`)).toEqual([
    [10, 255],
    [0, 127],
  ]);
});

test('settings that change nothing give no warning, however they are spelled', async () => {
  const game = await show(tmx(layer(csv([1, 0, 0, 0, 0, 0]), 'offsetx="0.0" parallaxx="1.00" tintcolor="#FFFFFFFF"')));
  expect(game.warnings).toEqual([]);
});
