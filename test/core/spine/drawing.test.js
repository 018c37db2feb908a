import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { BLEND_FACTORS, BLEND_NORMAL, blendOf } from '../../../core/render/blend.ts';
import { Skinner } from '../../../core/spine/skinning.ts';
import { png } from '../../support/files.js';
import { drawnTriangles } from '../../support/quads.js';
import { ATLAS, atlasOf, CREATE, playSkeleton, skeleton, slide, SQUARE, TRIANGLE } from './skeletons.js';

/** A slot for each of the regions `a`, `b` and `c`, with these fields. */
function threeSlots(fields = [], parts = {}) {
  const slots = ['a', 'b', 'c'].map((name, i) => ({ name, bone: 'arm', attachment: name, ...fields[i] }));
  return skeleton({
    slots,
    skins: { default: Object.fromEntries(slots.map(({ name }) => [name, { [name]: SQUARE }])) },
    ...parts,
  });
}

function triangles(game) {
  game.step(1, 0);
  return drawnTriangles(game);
}
const channels = (color) => [0, 8, 16, 24].map((shift) => (color >>> shift) & 255);
/** The x and y in the skeleton, and the pixel of the page, of the corners of the first triangle. */
const mapping = (game) =>
  triangles(game)[0].corners.map(({ x, y, u, v }) => [x - 100, y - 100, 64 * u, 64 * v].map(Math.round));

describe('an image whose edges were cut off', () => {
  const cut = (rotate) => ({ atlas: atlasOf({ a: { rotate, xy: '20, 30', size: '4, 6', offset: '1, 2' } }) });
  const showing = (a, version) => skeleton({ version, skins: { default: { hand: { a } } } });

  test.each([
    [false, [20, 36], [24, 36], [24, 30]],
    [true, [26, 34], [26, 30], [20, 30]],
    [180, [24, 30], [20, 30], [20, 36]],
    [270, [20, 30], [20, 34], [26, 34]],
  ])('is drawn where it was, when its rotate is %s', async (rotate, ...pixels) => {
    const places = [
      [-8, -6],
      [0, -6],
      [0, 6],
    ];
    const game = await playSkeleton(showing({ width: 20, height: 20 }), '', cut(rotate));
    expect(mapping(game)).toEqual(places.map((place, i) => [...place, ...pixels[i]]));
  });

  test.for([
    { version: '3.8', pixel: [19, 28] },
    { version: '3.6', pixel: [20, 30] },
  ])('has the corner of a mesh of $version at $pixel', async ({ version, pixel }) => {
    expect(mapping(await playSkeleton(showing(TRIANGLE, version), '', cut(false)))[0]).toEqual([0, 0, ...pixel]);
  });
});

test('an atlas may have many pages, in the old form or the new, each with its filter', async () => {
  const atlas = `${atlasOf({ a: {} })}\nmore/two.png\n\tsize: 64, 64\n\tfilter: Nearest, Nearest\nb\n\tbounds: 16, 0, 10, 10\nc\n\tbounds: 32, 0, 10, 10\n`;
  const game = await playSkeleton(threeSlots(), '', { atlas, files: { 'res/more/two.png': png(64, 64) } });
  expect([game.shown(), [...new Set(triangles(game).map(({ texture }) => texture))]]).toEqual([
    'abc',
    ['/res/hero.png', '/res/more/two.png'],
  ]);
  const smooth = (name) => game.get(`director:getTextureCache():getTextureForKey("${name}")`).sampling.smooth;
  expect(['hero.png', 'more/two.png'].map(smooth)).toEqual([true, false]);
});

test('a page is found through the search paths, apart from its atlas', async () => {
  const before = 'cc.FileUtils:getInstance():addSearchPath("patch", true)';
  const game = await playSkeleton(skeleton(), '', { before, files: { 'patch/hero.png': png(64, 64) } });
  expect(triangles(game)[0].texture).toBe('/patch/hero.png');
});

test('a region outside its page is named, and the rest is drawn', async () => {
  const game = await playSkeleton(skeleton(), '', { atlas: atlasOf({ a: {}, b: { xy: '60, 0' } }) });
  expect([game.shown(), game.warnings]).toEqual([
    'a',
    [expect.stringContaining('res/hero.atlas: region "b" lies outside hero.png (64x64)')],
  ]);
});

test('keys change the draw order and the attachments, and a range of slots can be drawn alone', async () => {
  const drawOrder = [
    { time: 0.2, offsets: [{ slot: 'a', offset: 2 }] },
    { time: 0.4, offsets: [{ slot: 'c', offset: -2 }] },
    { time: 0.6 },
  ];
  const slots = { b: { attachment: [{ time: 0.8, name: null }] } };
  const game = await playSkeleton(
    threeSlots([], { animations: { a: { drawOrder, slots } } }),
    'hero:setAnimation(0, "a", false)',
  );
  expect([0, 0.2, 0.2, 0.2, 0.2].map((seconds) => (game.update(seconds), game.shown()))).toEqual([
    'abc',
    'bca',
    'cab',
    'abc',
    'ac',
  ]);
  game.lua('hero:clearTracks():setToSetupPose():setSlotsRange(1, 1)');
  expect(game.shown()).toBe('b');
});

test("the colours of the node, the slot and the attachment multiply, and a slot's dark colour counts when asked for", async () => {
  const slots = [{ name: 'hand', bone: 'arm', attachment: 'a', color: 'ff80ffff', dark: '00c800' }];
  const content = skeleton({ slots, skins: { default: { hand: { a: { ...SQUARE, color: 'ffff80ff' } } } } });
  const game = await playSkeleton(content, 'hero:setColor(cc.c3b(100, 255, 255)):setOpacity(51)');
  expect([channels(triangles(game)[0].corners[0].color), triangles(game)[0].darkColor]).toEqual([[20, 26, 26, 51], 0]);
  game.lua('hero:setTwoColorTint(true)');
  expect(channels(triangles(game)[0].darkColor)).toEqual([0, 40, 0, 0]);
});

test('skeletons, their additive slots and sprites share one draw call', async () => {
  const game = await playSkeleton(
    threeSlots([{}, { blend: 'additive' }]),
    `for i = 1, 20 do scene:addChild(${CREATE}:setPosition(i, 9)):addChild(cc.Sprite:create("hero.png")) end`,
  );
  expect(
    triangles(game)
      .slice(0, 3)
      .map(({ corners }) => channels(corners[0].color)[3]),
  ).toEqual([255, 255, 0]);
  expect(game.runtime.stats().drawCalls).toBe(1);
});

test("a slot has its own blend mode, or else the node's", async () => {
  const { ONE, ZERO, DST_COLOR, ONE_MINUS_SRC_ALPHA } = BLEND_FACTORS;
  const game = await playSkeleton(threeSlots([{}, { blend: 'additive' }, { blend: 'multiply' }]));
  const blends = () => [...new Set(triangles(game).map(({ blend }) => blend))];
  expect(blends()).toEqual([BLEND_NORMAL, blendOf(DST_COLOR, ONE_MINUS_SRC_ALPHA)]);
  game.lua('hero:setBlendFunc(cc.blendFunc(gl.ONE, gl.ZERO))');
  expect(blends().slice(0, 2)).toEqual([blendOf(ONE, ZERO), blendOf(ONE, ONE)]);
});

describe('a clipping attachment', () => {
  /** The area that is drawn of the squares `a` and `b`, of which only the first is clipped. */
  function areas(game) {
    const sums = [0, 0];
    for (const { corners } of triangles(game)) {
      const [p, q, r] = corners;
      sums[Math.floor(4 * p.u)] += Math.abs((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x)) / 2;
      for (const { x, u } of corners) expect((64 * u) % 16).toBeCloseTo(x - 95, 3);
    }
    return sums.map((sum) => Math.round(100 * sum) / 100);
  }
  const clipped = (vertices, animations) =>
    playSkeleton(
      skeleton({
        slots: ['clip', 'a', 'b'].map((name) => ({ name, bone: 'arm', attachment: name })),
        skins: {
          default: {
            clip: { clip: { type: 'clipping', end: 'a', vertexCount: vertices.length / 2, vertices } },
            a: { a: SQUARE },
            b: { b: SQUARE },
          },
        },
        animations,
      }),
    );
  const NOTCHED = [-4, -4, 4, -4, 4, 4, 0, 0, -4, 4];

  test.for([
    ['convex', [0, 0, 20, 0, 0, 20], 25],
    ['clockwise', [0, 0, 0, 20, 20, 0], 25],
    ['concave', NOTCHED, 48],
    ['flat', [0, 0, 1, 1, 2, 2], 0],
  ])('that is %s cuts the slots up to its end, in the same draw call', async ([, vertices, area]) => {
    const game = await clipped(vertices);
    expect([areas(game), game.runtime.stats().drawCalls]).toEqual([[area, 100], 1]);
  });

  test('follows a deform that changes which corner is the hollow one', async () => {
    const keys = [{ time: 0 }, { time: 1, offset: 4, vertices: [-3, -6, 0, 4] }];
    const game = await clipped(NOTCHED, { a: { deform: { default: { clip: { clip: keys } } } } });
    expect(areas(game)[0]).toBe(48);
    game.lua('hero:setAnimation(0, "a", false):update(1)');
    expect(areas(game)[0]).toBe(40);
  });
});

test('one that is off screen plays on but is not skinned, and one that reaches into the screen is drawn', async () => {
  const deform = { default: { hand: { a: [{ time: 0 }, { time: 1, vertices: [0, 0, 300, 0] }] } } };
  const content = skeleton({
    skins: { default: { hand: { a: TRIANGLE } } },
    animations: { far: slide(0, 2000), wide: { deform } },
  });
  const game = await playSkeleton(content, 'hero:setPositionX(-1900):setAnimation(0, "far", false)');
  const place = vi.spyOn(Skinner.prototype, 'place');
  game.step(5, 0.1);
  expect([place.mock.calls.length, game.runtime.stats().quads]).toEqual([0, 0]);
  place.mockRestore();
  game.step(6, 0.1);
  expect(game.runtime.stats().quads).toBe(1);
  game.lua('hero:setPositionX(-290):setAnimation(0, "wide", false)');
  game.step(1, 1);
  expect(game.runtime.stats().quads).toBe(1);
});

test('one that is added between the updates and the drawing shows its first key, and tells its events in its first update', async () => {
  const content = skeleton({
    events: { go: {} },
    animations: { a: { ...slide(50, 90), events: [{ time: 0, name: 'go' }] } },
  });
  const game = await playSkeleton(content);
  game.step();
  game.lua(
    `hero:removeFromParent() hero = ${CREATE}:setPosition(100, 100):setAnimation(0, "a", true) listen() scene:addChild(hero)`,
  );
  expect([game.corners()[0], game.takeLog()]).toEqual([[45, -5], []]);
  game.step();
  expect(game.takeLog()).toEqual(['event go']);
});

test('a renderer shows the setup pose, and can outline its parts', async () => {
  const game = await playSkeleton(skeleton({ bones: [{ name: 'root' }, { name: 'arm', parent: 'root', length: 9 }] }));
  game.lua(
    'hero:removeFromParent() hero = sp.SkeletonRenderer:createWithFile("hero.json", "hero.atlas", 2) scene:addChild(hero:setPosition(100, 100))',
  );
  expect(game.corners()).toEqual([
    [-10, -10],
    [10, -10],
    [10, 10],
    [-10, 10],
  ]);
  const counts = ['Slots', 'Bones', 'BoundingRect'].map(
    (part) => (game.lua(`hero:setDebug${part}Enabled(true)`), triangles(game).length),
  );
  expect([
    counts[0] > 2,
    counts[1] > counts[0],
    counts[2] > counts[1],
    game.get('hero:getDebugBonesEnabled()'),
  ]).toEqual([true, true, true, true]);
});

test('nodes share their data, and own their textures only while they live', async () => {
  const game = await playSkeleton(skeleton(), `data = sp.SkeletonData:create("hero.json", "hero.atlas")`, {
    atlas: ATLAS,
  });
  expect(game.get('sp.SkeletonAnimation:createWithData(data):getSkeleton() == hero:getSkeleton()')).toBe(true);
  const isKept = () => (
    game.step(),
    game.get('director:getTextureCache():removeUnusedTextures():getTextureForKey("hero.png") ~= nil')
  );
  expect(isKept()).toBe(true);
  game.lua('hero:removeFromParent()');
  expect(isKept()).toBe(false);
  game.lua('scene:addChild(sp.SkeletonAnimation:createWithData(data):setPosition(100, 100))');
  expect(game.shown()).toBe('a');
  expect(() => game.lua('sp.SkeletonAnimation:create():setSkin("red")')).toThrow('the node has no skeleton');
});

test('what is kept of the last frame never shows, however skeletons and sprites come and go', async () => {
  const grid = {
    ...TRIANGLE,
    uvs: [0, 0, 1, 0, 0, 1, 1, 1, 0.5, 0.5],
    vertices: [0, 0, 9, 0, 0, 9, 9, 9, 4, 4],
    triangles: [0, 1, 4, 2, 3, 4],
  };
  const content = skeleton({ skins: { default: { hand: { a: SQUARE, b: grid, c: TRIANGLE } } } });
  const main = `nodes = {}
    for i = 1, 9 do
      nodes[i] = (i % 3 == 0 and cc.Sprite:create("hero.png") or ${CREATE}):setPosition(20 * i, 50)
      scene:addChild(nodes[i])
    end`;
  const games = [await playSkeleton(content, main), await playSkeleton(content, main)];
  games[1].runtime.engine.renderer.cacheEnabled = false;
  const changes = [
    'setVisible(true)',
    'setVisible(false)',
    'setOpacity(99)',
    'setOpacity(255)',
    'setLocalZOrder(1)',
    'setLocalZOrder(0)',
  ];
  const attachments = ['a', 'b', 'c'].map((name) => `setAttachment("hand", "${name}")`);
  const change = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.constantFrom(...changes, ...attachments));
  for (const [node, code] of fc.sample(change, { seed: 20, numRuns: 300 })) {
    if (node % 3 === 0 && attachments.includes(code)) continue;
    const [cached, fresh] = games.map((game) => (game.lua(`nodes[${node}]:${code}`), triangles(game)));
    expect(cached).toEqual(fresh);
  }
});
