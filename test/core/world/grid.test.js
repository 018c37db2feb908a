import fc from 'fast-check';
import PF from 'pathfinding';
import { expect, test } from 'vitest';
import { NavGrid, Polyline } from '../../../server/index.ts';
import { play } from '../../support/game.js';

const SIDE = 9;
const cell = fc.nat(SIDE - 1);
const inCell = fc.constantFrom(0, 0.01, 0.25, 0.5, 0.99);
const point = fc.tuple(cell, inCell, cell, inCell).map(([x, dx, y, dy]) => ({ x: x + dx, y: y + dy }));
const walls = fc.array(fc.tuple(cell, cell), { maxLength: 36, size: 'max' });

test("paths are as short as the pathfinding package's, and a straightened one is clear from end to end", () => {
  const finder = new PF.DijkstraFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  const holds = fc.property(walls, point, point, (blocked, from, to) => {
    const [grid, theirs] = [new NavGrid(SIDE, SIDE), new PF.Grid(SIDE, SIDE)];
    for (const [x, y] of blocked) {
      grid.setOpen(x, y, false);
      theirs.setWalkableAt(x, y, false);
    }
    fc.pre(grid.isOpenAt(from) && grid.isOpenAt(to));
    // An earlier search must leave no trace.
    grid.findCells(to, from);
    const expected = finder.findPath(...grid.cellAt(from), ...grid.cellAt(to), theirs);
    const [cells, path] = [grid.findCells(from, to), grid.findPath(from, to)];
    expect([!cells, !path]).toEqual([expected.length === 0, expected.length === 0]);
    if (!cells) return;
    expect(new Polyline(cells).length).toBeCloseTo(PF.Util.pathLength(expected), 6);
    expect([path[0], path.at(-1)]).toEqual([from, to]);
    expect(path.slice(1).filter((corner, i) => !grid.isClear(path[i], corner))).toEqual([]);
  });
  fc.assert(holds, { seed: 6, numRuns: 1500 });
});

test('a path does not cut a corner, nor slip between two walls that touch', async () => {
  const { get } = await play();
  const find = (lines) => `cc.NavGrid:createWithLines(${lines}, "#", 10):findPath(cc.p(5, 5), cc.p(15, 15))`;
  expect(get(`{ ${find('{ "#.", ".." }')} }`)).toEqual([
    [
      { x: 5, y: 5 },
      { x: 15, y: 5 },
      { x: 15, y: 15 },
    ],
    20,
  ]);
  expect(get(find('{ "#.", ".#" }'))).toBeUndefined();
  expect(get(`#(${find('{ "..", ".." }')})`)).toBe(2);
});

test('points that are no numbers or far outside are simply closed', async () => {
  const { get } = await play('grid = cc.NavGrid:create(3, 3)');
  for (const far of ['0/0', '1/0', '-1e300']) {
    expect(get(`grid:findPath(cc.p(1, 1), cc.p(${far}, 1)) or grid:getNearestOpen(cc.p(${far}, 1), 5) or "no"`)).toBe(
      'no',
    );
  }
});

test.each([
  ['cc.NavGrid:createWithLines({ "..", "." }, "#")', 'line 2 of the grid has 1 cells, and line 1 has 2'],
  ['cc.NavGrid:createWithLines({}, "#")', 'not 0 by 0'],
  ['cc.NavGrid:create(1e5, 1e5)', 'from 1 to 4194304 cells'],
  ['cc.NavGrid:create(2, 2, 0)', "a cell's size must be above 0"],
  ['cc.NavGrid:create(2, 2):setOpen(2, 0, false)', 'cell 2, 0 lies outside the grid (2 by 2)'],
  ['cc.FollowPath:create({}, 1)', 'a path needs at least one point'],
  ['cc.FollowPath:create({ cc.p(0 / 0, 0) }, 1)', 'must be finite'],
  ['cc.FollowPath:create({ cc.p(0, 0) }, 0)', 'a speed must be above 0'],
  ['cc.Projectile:create(scene, -1)', 'a speed must be above 0'],
])('%s is refused', async (source, message) => {
  const { get } = await play();
  expect(get(`select(2, pcall(function() ${source} end))`)).toContain(message);
});

test('FollowPath moves from its first frame, reports each leg, and runs backwards', async () => {
  const game = await play(`node, turns = cc.Node:create(), {} scene:addChild(node)`);
  game.step();
  game.lua(`local points = { cc.p(0, 0), cc.p(10, 0), cc.p(10, 0), cc.p(10, 20) }
    walk = cc.FollowPath:create(points, 10, function(dx, dy) table.insert(turns, dx .. " " .. dy) end):retain()
    node:runAction(walk)`);
  game.step(4, 0.5);
  expect(game.get('{ turns, node:getPosition() }')).toEqual([['10 0', '0 20'], 10, expect.closeTo(10)]);
  game.lua('node:stopAllActions():runAction(walk:reverse())');
  game.step(5, 0.5);
  expect(game.get('{ node:getPosition() }')).toEqual([expect.closeTo(5), 0]);
});

test('a projectile points at its target in another layer, and may be removed by its own callback', async () => {
  const game = await play(`
    local layer, quarry = cc.Node:create():setPosition(0, 100), cc.Node:create()
    shot = cc.Node:create()
    scene:addChild(layer:addChild(quarry)):addChild(shot)
    shot:runAction(cc.Projectile:create(quarry, 60, function() at = { shot:getPosition() } shot:removeFromParent() end))`);
  game.step(30);
  expect(game.get('shot:getRotation()')).toBeCloseTo(-90);
  game.step(90);
  expect(game.get('{ at, tolua.isnull(shot) }')).toEqual([[0, 100], true]);
});
