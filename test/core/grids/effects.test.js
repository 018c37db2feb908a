// test/native/probes/grids.lua compares the API and the life of a grid with the native engine's.

import { expect, test } from 'vitest';
import { play } from '../../support/game.js';
import { drawnTriangles } from '../../support/quads.js';

/** A screen of 400 by 200, whose eye is 173.2 away, with a grid over the whole of it. */
const SETUP = `director:getOpenGLView():setDesignResolutionSize(400, 200, cc.ResolutionPolicy.SHOW_ALL)
  S, node = cc.size, cc.NodeGrid:create(cc.rect(0, 0, 400, 200))
  scene:addChild(node)
  function show(action, time) action:startWithTarget(node) action:update(time) return action end`;

/** The distinct corners that the grid's triangles have on the screen, rounded. */
function cornersOf(game) {
  const corners = drawnTriangles(game).flatMap((triangle) => triangle.corners);
  return [...new Set(corners.map(({ x, y }) => `${Math.round(x) + 0},${Math.round(y) + 0}`))].sort();
}

async function showing(source) {
  const game = await play(SETUP);
  game.step();
  game.lua(source);
  return game;
}

test.each([
  ['cc.SplitRows:create(1, 2), 0.25', '-100,0 -100,100 300,0 300,100 100,100 100,200 500,100 500,200'],
  ['cc.SplitRows:create(1, 2):reverse(), 0.75', '-100,0 -100,100 300,0 300,100 100,100 100,200 500,100 500,200'],
  ['cc.SplitCols:create(1, 1), 0.5', '0,-100 400,-100 0,100 400,100'],
  // Half way to the eye is twice the size, and as far behind the screen two thirds.
  [
    'cc.JumpTiles3D:create(1, S(2, 1), 1, 86.6), 0.25',
    '-200,-100 -200,300 200,-100 200,300 200,33 200,167 333,33 333,167',
  ],
  ['cc.Waves:create(1, S(1, 1), 1, 10, false, true), 0.25', '10,0 410,0 -4,200 396,200'],
  ['cc.AccelAmplitude:create(cc.Waves:create(1, S(1, 1), 1, 40, false, true), 1), 0.25', '10,0 410,0 -4,200 396,200'],
  ['cc.DeccelAmplitude:create(cc.Waves:create(1, S(1, 1), 1, 40, false, true), 1), 0.75', '-10,0 390,0 4,200 404,200'],
  [
    'cc.AccelDeccelAmplitude:create(cc.Waves:create(1, S(1, 1), 1, 20, false, true), 1), 0.75',
    '-10,0 390,0 4,200 404,200',
  ],
  ['cc.Liquid:create(1, S(2, 2), 1, 10), 0', '0,0 200,0 400,0 0,100 209,108 400,100 0,200 200,200 400,200'],
  // A quarter turn, since each corner is 0.707 cells from the middle.
  ['cc.Twirl:create(1, S(1, 1), cc.p(200, 100), 1, 22.214), 0.25', '300,-100 300,300 100,-100 100,300'],
  ['cc.FadeOutUpTiles:create(1, S(1, 2)), 0.5612', '0,0 0,125 400,125 0,175 400,175'],
])('show(%s) draws its corners at %s', async (source, corners) => {
  expect(cornersOf(await showing(`show(${source})`))).toEqual(corners.split(' ').sort());
});

test('a flip is in perspective: the middle of its picture is nearer to the far edge', async () => {
  const game = await showing('show(cc.FlipX3D:create(1), 1 / 3)');
  const corners = drawnTriangles(game).flatMap((triangle) => triangle.corners);
  const nearest = (u) => corners.reduce((best, each) => (Math.abs(each.u - u) < Math.abs(best.u - u) ? each : best));
  expect([nearest(0).x, nearest(1).x]).toEqual([expect.closeTo(-90.8, 0), expect.closeTo(297.8, 0)]);
  expect(Math.abs(nearest(0.5).x - 200)).toBeLessThan(20);
});

test('shuffled tiles end in one another’s places, the same for one seed', async () => {
  const game = await showing('shuffle = show(cc.ShuffleTiles:create(1, S(4, 2), 7), 1)');
  const places = () => drawnTriangles(game).flatMap(({ corners: [{ x, y }] }, i) => (i % 2 ? [] : `${x},${y}`));
  const first = places();
  expect(new Set(first).size).toBe(8);
  expect(first).not.toEqual([...first].sort());
  expect(game.get('shuffle:getDelta(S(0, 0))')).toEqual({
    width: parseInt(first[0]) / 100,
    height: first[0].split(',')[1] / 100,
  });
  game.lua('show(shuffle:clone(), 1)');
  expect(places()).toEqual(first);
});

test('TurnOffTiles hides its share of the tiles, and StopGrid shows the children as they are', async () => {
  const game = await showing('show(cc.TurnOffTiles:create(1, S(5, 4)), 0.25)');
  expect(drawnTriangles(game).filter(({ corners }) => corners.some(({ x, y }) => x || y))).toHaveLength(2 * 15);
  game.lua('node:addChild(cc.LayerColor:create(cc.c4b(9, 9, 9, 255), 30, 20)) show(cc.StopGrid:create(), 1)');
  expect(cornersOf(game)).toEqual(['0,0', '0,20', '30,0', '30,20']);
});

test('a reused grid adds one effect to the last', async () => {
  const game = await showing(`show(cc.SplitCols:create(1, 1), 0.25)
    show(cc.ReuseGrid:create(1), 1) show(cc.SplitRows:create(1, 1), 0.25)`);
  expect(cornersOf(game)).toEqual(['-100,-50', '-100,150', '300,-50', '300,150']);
});

test.each([
  ['scene:runAction(cc.FlipX3D:create(1))', 'a grid action runs only on a cc.NodeGrid'],
  ['cc.Waves3D:create(1, S(0, 3), 1, 1)', 'a grid has from 1 to 65536 cells, not 0x3'],
  ['cc.SplitRows:create(1, 1e9)', 'a grid has from 1 to 65536 cells, not 1x1000000000'],
  ['cc.TurnOffTiles:create(1, S(2, 2)):turnOffTile(cc.p(0, 0))', 'has not started'],
  ['show(cc.TurnOffTiles:create(1, S(2, 2)), 0):turnOffTile(cc.p(2, 0))', 'a grid of 2x2 has no tile at 2, 0'],
])('%s is refused', async (source, message) => {
  const game = await showing('');
  expect(() => game.lua(source)).toThrow(message);
  game.step();
});
