import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csv, layer, SHEET, show, TILESET, tmx } from './maps.js';

const CELLS = [1, 0, 2, 0x80000003, 0xe0000004, 0];
const GROUND = layer(csv(CELLS));

const raw = (cells) => Buffer.from(Uint32Array.from(cells).buffer);
const base64 = (bytes, compression) =>
  `<data encoding="base64" ${compression ? `compression="${compression}"` : ''}>\n  ${bytes.toString('base64')}\n</data>`;

const ENCODINGS = {
  csv,
  xml: (cells) => `<data>${cells.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`,
  base64: (cells) => base64(raw(cells)),
  zlib: (cells) => base64(deflateSync(raw(cells)), 'zlib'),
  gzip: (cells) => base64(gzipSync(raw(cells)), 'gzip'),
};

test('any cells read back from each encoding', async () => {
  const game = await show(tmx(GROUND));
  const cell = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.nat(7)).map(([gid, flips]) => gid + flips * 2 ** 29);
  const cells = fc.tuple(cell, ...Array.from({ length: 5 }, () => fc.oneof(cell, fc.constant(0))));
  fc.assert(
    fc.property(cells, fc.constantFrom(...Object.values(ENCODINGS)), (written, encode) => {
      const read = game.lua(
        'return cells(cc.TMXTiledMap:createWithXML(..., "maps"):getLayer("ground"))',
        tmx(layer(encode(written))),
      );
      expect(read).toEqual(written);
    }),
    { seed: 8, numRuns: 100 },
  );
});

test.each([
  [
    'with a BOM and CRLF',
    `\ufeff${tmx(layer(csv(['1', '0', '2', '\n2147483651', '3758096388', '0']))).replaceAll('\n', '\r\n')}`,
  ],
  ['in UTF-16', Buffer.from(`\ufeff${tmx(GROUND)}`, 'utf16le')],
  ['with signed numbers, spaces and a last comma', tmx(layer(csv([...CELLS.map((cell) => ` ${cell | 0} `), ''])))],
  ['with its layer in a group', tmx(`<group name="all">${GROUND}</group>`)],
  [
    'in Zstandard',
    tmx(layer(base64(Buffer.from('KLUv/SQYwQAAAQAAAAAAAAACAAAAAwAAgAQAAOAAAAAA3VrEOg==', 'base64'), 'zstd'))),
  ],
  [
    'with an embedded image',
    tmx(GROUND, {}, TILESET.replace('source="set.png"/>', `format="png">${base64(Buffer.from(SHEET))}</image>`)),
  ],
  ["with the artist's own path", tmx(GROUND, {}, TILESET.replace('set.png', 'C:/art/set.png'))],
  ['with a Windows path', tmx(GROUND, {}, TILESET.replace('set.png', '..\\maps\\set.png'))],
])('a map %s reads like a clean one', async (_, map) => {
  const game = await show(map);
  expect(game.get('cells(ground)')).toEqual(CELLS);
  expect(game.warnings).toEqual([]);
});

test('an external tileset finds its image beside itself, and numbers its tiles from the map', async () => {
  const game = await show(
    tmx(layer(csv([1, 6, 0, 0, 0, 0])), {}, `<tileset firstgid="5" source="../sets/wet.tsx"/>${TILESET}`),
    {
      'res/sets/wet.tsx': `<tileset name="wet" tilewidth="10" tileheight="10"><image source="art/wet.png"/>
      <tile id="1"><properties><property name="deep" type="bool" value="true"/></properties></tile></tileset>`,
      'res/sets/art/wet.png': SHEET,
    },
  );
  expect(game.get('map:getPropertiesForGID(6)')).toEqual({ deep: 'true' });
  expect(game.get('map:getPropertiesForGID(2)')).toBeUndefined();
  expect(game.get('ground:getTileAt(cc.p(1, 0)):getTextureRect()')).toEqual({ x: 10, y: 0, width: 10, height: 10 });
  expect(game.get('ground:getTileAt(cc.p(1, 0)):getTexture() ~= ground:getTileAt(cc.p(0, 0)):getTexture()')).toBe(true);
  expect(game.warnings).toEqual([]);
});

test('maps, layers and object groups have their properties as strings', async () => {
  const properties = (name) =>
    `<properties><property name="${name}" value="3"/><property name="story">月\nand sun</property></properties>`;
  const game = await show(
    tmx(
      `${properties('level')} ${layer(properties('cost') + csv(CELLS))} <objectgroup name="g">${properties('wave')}</objectgroup>`,
    ),
  );
  expect(game.get('map:getProperties()')).toEqual({ level: '3', story: '月\nand sun' });
  expect(game.get('{ ground:getProperty("cost"), map:getObjectGroup("g"):getProperty("wave") }')).toEqual(['3', '3']);
  expect(game.get('map:getProperty("constructor") or map:getObjectGroup("none")')).toBeUndefined();
});

test('objects are measured from the lower left, with their properties, outlines and templates', async () => {
  const game = await show(
    tmx(`<objectgroup name="things">
      <object id="1" name="door" type="exit" x="4.7" y="2" width="6" height="8" rotation="45">
        <properties><property name="to" value="cave"/></properties></object>
      <object name="pond" x="1" y="1"><polygon points="0,0 5,-2.5 3,4"/></object>
      <object name="path" class="patrol" x="0" y="0"><polyline points="0,0 9,9"/></object>
      <object template="chest.tx" x="10" y="5"/>
    </objectgroup>`),
    { 'res/maps/chest.tx': '<template><object name="chest" gid="2" width="10" height="10"/></template>' },
  );
  const [door, pond, path, chest] = game.get('map:getObjectGroup("things"):getObjects()');
  expect(door).toEqual({
    id: '1',
    name: 'door',
    type: 'exit',
    x: 4,
    y: 10,
    width: 6,
    height: 8,
    rotation: 45,
    to: 'cave',
  });
  expect(pond.points).toEqual([
    { x: 0, y: 0 },
    { x: 5, y: -2 },
    { x: 3, y: 4 },
  ]);
  expect(path).toMatchObject({
    type: 'patrol',
    polylinePoints: [
      { x: 0, y: 0 },
      { x: 9, y: 9 },
    ],
  });
  expect(chest).toMatchObject({ name: 'chest', gid: '2', x: 10, y: 5, width: 10 });
  expect(game.get('map:getObjectGroups()[1]:getObject("door").to')).toBe('cave');
  expect(game.get('next(map:getObjectGroups()[1]:getObject("none"))')).toBeUndefined();
});

test.each(
  [
    ['', 'it is empty'],
    [tmx(GROUND).slice(0, -20), 'its XML is truncated or damaged'],
    ['{ "layers": [] }', 'it is not XML'],
    [TILESET, 'it starts with <tileset>, not <map>'],
    [tmx(GROUND, { width: 'wide' }), 'the width of <map> is "wide", not a number'],
    [tmx(GROUND, { tileheight: 0 }), 'the tileheight of <map> is 0, not a whole number of 1 or more'],
    [tmx(GROUND, { orientation: 'oblique' }), 'the orientation "oblique" is not supported'],
    [tmx(GROUND, { infinite: 1 }), 'layer "ground": its cells are not in chunks'],
    [
      tmx(layer('<data><chunk x="99999999" y="0" width="1" height="1"/></data>'), { infinite: 1 }),
      'layer "ground": it takes the map past the limit',
    ],
    [tmx(GROUND, { width: 1e5, height: 1e5 }), 'layer "ground": it takes the map past the limit of 16777216 cells'],
    [tmx(layer('')), 'layer "ground": it has no <data>'],
    [tmx(layer(csv([1, 2]))), 'layer "ground": it has 2 cells, where its size needs 6'],
    [tmx(layer(csv([1, 2, 'x', 1, 1, 1]))), 'layer "ground": cell 3 is "x", not a tile\'s number'],
    [tmx(layer('<data encoding="base64">@@@</data>')), 'layer "ground": its base64 data is damaged'],
    [
      tmx(layer(base64(raw(CELLS), 'lzma'))),
      'layer "ground": the compression "lzma" is not supported; use zlib, gzip, zstd',
    ],
    [
      tmx(layer(base64(Buffer.from('KLUv/QRYTQAAEAAAAQD79wEW27vYMg==', 'base64'), 'zstd'))),
      'layer "ground": its compressed data is truncated or damaged (it unpacks to over 24 bytes)',
    ],
    [
      tmx(layer(base64(Buffer.from('28b52ffd00a0010000', 'hex'), 'zstd'))),
      'layer "ground": its compressed data is truncated or damaged (its window is too large)',
    ],
    [
      tmx(layer(base64(deflateSync(raw(CELLS)).subarray(0, -6), 'zlib'))),
      'layer "ground": its compressed data is truncated or damaged',
    ],
    [
      tmx(layer(base64(deflateSync(Buffer.alloc(2 ** 22)), 'zlib'))),
      'layer "ground": it unpacks to more than the limit of 24 bytes',
    ],
    [tmx(GROUND, {}, '<tileset firstgid="1" source="gone.tsx"/>'), 'tileset "gone.tsx": no such file'],
    [
      tmx(GROUND, {}, '<tileset firstgid="1" source="level.tmx"/>'),
      'tileset "level.tmx": it starts with <map>, not <tileset>',
    ],
    [
      tmx('<objectgroup name="g"><object><polygon points="1,2 3"/></object></objectgroup>'),
      'object group "g": object 1: "3" is not a point',
    ],
  ].map(([map, cause]) => ({ map, cause })),
)('a damaged map is refused by name: $cause', async ({ map, cause }) => {
  const game = await show(map);
  expect(game.get('map')).toBeUndefined();
  expect(game.warnings).toEqual([expect.stringContaining(`cannot load tile map "maps/level.tmx": ${cause}`)]);
});

test('a missing image, or a tile that no set has, gives a warning and leaves the cells readable', async () => {
  const stray = await show(tmx(layer(csv([1, 9, 0, 0, 0, 0]))));
  expect(stray.warnings).toEqual([expect.stringContaining('layer "ground" uses tile 9, which no tileset has')]);
  const blind = await show(tmx(GROUND, {}, TILESET.replace('set.png', 'gone.png')));
  expect(blind.warnings).toEqual([expect.stringContaining('cannot load image "/res/maps/gone.png"')]);
  expect(blind.get('cells(ground)')).toEqual(CELLS);
});

test('a map that is cut or changed anywhere is shown or refused with a cause, and leaves nothing behind', async () => {
  const game = await show(tmx(GROUND));
  const objects = '<objectgroup name="g"><object x="1" y="2"><polyline points="0,0 3,4"/></object></objectgroup>';
  const sound = tmx(
    Object.values(ENCODINGS)
      .map((encode) => layer(encode(CELLS)))
      .join('') + objects,
  );
  const text = fc.constantFrom('', '0', '-1', '9999999999', '1e400', '.5', '"', '<', '>', ',', ' ', 'A', '\0');
  game.step();
  const { nodes } = game.runtime.stats();
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.nat(sound.length), fc.constantFrom(0, 1, 1, 3, 9999), text, (at, length, inserted) => {
      const damaged = sound.slice(0, at) + inserted + sound.slice(at + length);
      const shown = game.lua(
        'trial = cc.TMXTiledMap:createWithXML(..., "maps") return trial and scene:addChild(trial) and true',
        damaged,
      );
      const warnings = game.warnings.splice(0);
      outcomes.add(shown);
      if (!shown) expect(warnings).toEqual([expect.stringMatching(/cannot load the XML of a tile map: .{8}/)]);
      expect(warnings.join()).not.toMatch(/undefined|Cannot read|is not a function|Invalid (typed )?array/);
      game.step();
      game.lua('if trial then trial:removeFromParent() end');
      expect(game.runtime.stats().nodes).toBe(nodes);
    }),
    { seed: 8, numRuns: 1000 },
  );
  expect(outcomes.size).toBe(2);
});
