/** What Tiled writes and Cocos2d-x does not read. */

import { expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { csv, layer, SHEET, show, TILESET, tmx } from './maps.js';

const GROUND = layer(csv([1, 2, 3, 4, 0, 0]));
const objects = (...list) => `<objectgroup name="g">${list.join('')}</objectgroup>`;
const OBJECTS = 'map:getObjectGroup("g"):getObjects()';

test.each([
  ['csv', 'encoding="csv"', (cells) => cells.join()],
  ['XML', '', (cells) => cells.map((gid) => `<tile gid="${gid}"/>`).join('')],
  ['base64', 'encoding="base64"', (cells) => Buffer.from(Uint32Array.from(cells).buffer).toString('base64')],
])(
  'an infinite map in %s grows to hold its chunks, and its objects stay on their cells',
  async (_, encoding, write) => {
    const chunk = (x, y, cells) => `<chunk x="${x}" y="${y}" width="2" height="2">${write(cells)}</chunk>`;
    const data = `<data ${encoding}>${chunk(-2, -2, [1, 2, 3, 4])}${chunk(2, 0, [4, 0, 0, 1])}</data>`;
    const body =
      layer(data) + layer(`<data ${encoding}/>`, 'name="bare"') + objects('<object x="-10" y="-10" height="10"/>');
    const game = await show(tmx(body, { infinite: 1 }));
    expect(game.get('{ map:getMapOrigin(), map:getMapSize() }')).toEqual([
      { x: -2, y: -2 },
      { width: 6, height: 4 },
    ]);
    expect(game.get('table.concat(cells(ground))')).toBe('120000' + '340000' + '000040' + '000001');
    expect(game.get(OBJECTS)).toMatchObject([game.get('ground:getPositionAt(cc.p(1, 1))')]);
    expect(game.warnings).toEqual([]);
  },
);

test('a tile of a collection may be a part of its image', async () => {
  const image = '<image source="big.png"/>';
  const set = `<tileset firstgid="1" tilewidth="0" tileheight="0"><tile id="0" x="32" y="16" width="16" height="8">${image}</tile><tile id="1">${image}</tile></tileset>`;
  const game = await show(tmx(layer(csv([1, 2, 0, 0, 0, 0])), {}, set), { 'res/maps/big.png': png(64, 32) });
  expect([0, 1].map((x) => game.get(`ground:getTileAt(cc.p(${x}, 0)):getTextureRect()`))).toEqual([
    { x: 32, y: 16, width: 16, height: 8 },
    { x: 0, y: 0, width: 64, height: 32 },
  ]);
});

const TEMPLATES = {
  'res/sets/props.tsx': `<tileset name="props" tilewidth="10" tileheight="10" tilecount="4"><image source="props.png"/>
    <tile id="1" type="chest"><properties><property name="gold" value="9"/></properties></tile></tileset>`,
  'res/sets/props.png': SHEET,
  'res/kinds/chest.tx': `<template><tileset firstgid="1" source="../sets/props.tsx"/><object gid="${2 ** 31 + 2}"/></template>`,
};

test.each([
  ['that the map has', `${TILESET}<tileset firstgid="11" source="../sets/props.tsx"/>`, 12],
  ['that the map lacks', TILESET.replace('name=', 'tilecount="4" name='), 6],
])("a template's tile is numbered by the map, from a tileset %s", async (_, tilesets, gid) => {
  const body = objects('<object template="../kinds/chest.tx"/>', '<object template="../kinds/chest.tx" gid="1"/>');
  const game = await show(tmx(body, {}, tilesets), TEMPLATES);
  const [chest, other] = game.get(OBJECTS);
  expect([chest.gid, chest.type, other.gid, other.type]).toEqual([`${2 ** 31 + gid}`, 'chest', '1', undefined]);
  expect(game.get(`map:getPropertiesForGID(${gid})`)).toEqual({ gold: '9' });
});

test('objects tell their shape, text, opacity and visibility', async () => {
  const game = await show(
    tmx(
      objects(
        '<object><ellipse/></object>',
        '<object visible="0" opacity="0.5"><point/></object>',
        '<object><text wrap="1">Inn</text></object>',
      ),
    ),
  );
  expect(game.get(OBJECTS)).toMatchObject([
    { shape: 'ellipse' },
    { shape: 'point', visible: false, opacity: 0.5 },
    { shape: 'text', text: 'Inn', textStyle: { wrap: '1' } },
  ]);
});

test('a class or a list is a table, and the members of a class are also properties of its owner', async () => {
  const game = await show(
    tmx(`<properties><property name="hp" value="1"/>
      <property name="boss" type="class"><properties><property name="hp" value="90"/><property name="mp" value="4"/></properties></property>
      <property name="drops" type="list"><item value="a"/><item type="list"><item value="b"/></item></property>
    </properties>`),
  );
  expect(game.get('map:getProperties()')).toEqual({
    hp: '1',
    mp: '4',
    boss: { hp: '90', mp: '4' },
    drops: ['a', ['b']],
  });
});

const inSet = (inside) => tmx(GROUND, {}, TILESET.replace('</tileset>', `${inside}</tileset>`));
const withLayer = (attributes) => tmx(layer(csv([1, 0, 0, 0, 0, 0]), attributes));

test.each([
  ['image layers', tmx('<imagelayer><image source="sky.png"/></imagelayer>')],
  ['tile animations', inSet('<tile id="0"><animation><frame tileid="1" duration="9"/></animation></tile>')],
  ['tile offsets', inSet('<tileoffset x="0" y="4"/>')],
  [
    'layer offsets, parallax, tints, blend modes',
    withLayer('offsety="2" parallaxx="2" tintcolor="#f00000" mode="add"'),
  ],
  ["groups' opacity and visibility", tmx(`<group visible="0">${GROUND}</group>`)],
  ['background colour, render order', tmx(GROUND, { backgroundcolor: '#000000', renderorder: 'left-up' })],
  ['transparent colour', tmx(GROUND, {}, TILESET.replace('source', 'trans="ff00ff" source'))],
  [
    'tile render size, object alignment',
    tmx(GROUND, {}, TILESET.replace('name', 'tilerendersize="grid" objectalignment="top" name')),
  ],
  ['stagger axis and index', tmx(GROUND, { orientation: 'staggered', staggeraxis: 'x' })],
  ['turns of hexagons', tmx(layer(csv([0x10000001, 0, 0, 0, 0, 0])), { orientation: 'hexagonal' })],
])('a map that is drawn without its %s says so once', async (features, map) => {
  const game = await show(map);
  game.lua('cc.TMXTiledMap:create("maps/level.tmx")');
  expect(game.warnings).toEqual([
    expect.stringContaining(`"maps/level.tmx" is drawn as in Cocos, without its ${features};`),
  ]);
});

test('the document has all that the files say, but for the cells', async () => {
  const body = layer(csv([0, 0, 0, 0, 0, 0]), 'name="a" class="floor" offsetx="0"');
  const game = await show(
    tmx(body, { renderorder: 'right-down' }, '<tileset firstgid="3" source="../sets/props.tsx"/>'),
    TEMPLATES,
  );
  expect(game.get('map:getDocument()')).toMatchObject({
    tag: 'map',
    children: [
      {
        tag: 'tileset',
        attributes: { firstgid: '3', name: 'props' },
        children: [{ tag: 'image' }, { attributes: { type: 'chest' } }],
      },
      { tag: 'layer', attributes: { class: 'floor' }, children: [] },
    ],
  });
  expect(game.warnings).toEqual([]);
});
