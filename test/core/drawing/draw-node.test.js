import fc from 'fast-check';
import { expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { drawnTriangles } from '../../support/quads.js';

const DRAW = 'p, ink, draw = cc.p, cc.c4f(1, 1, 1, 1), cc.DrawNode:create() scene:addChild(draw) ';

/** The corners of each triangle of the next frame. */
function nextTriangles(game) {
  game.step();
  return drawnTriangles(game).map(({ corners }) => corners.map(({ x, y }) => ({ x, y })));
}

function areaOf(corners) {
  const next = (i) => corners[(i + 1) % corners.length];
  return Math.abs(corners.reduce((sum, { x, y }, i) => sum + x * next(i).y - next(i).x * y, 0)) / 2;
}

test('shapes, gradients and sprites share one draw call', async () => {
  const game = await play(
    `${DRAW} draw:drawDot(p(9, 9), 5, ink):drawLine(p(0, 0), p(9, 9), ink):drawPoint(p(5, 5), 2, ink)
    scene:addChild(cc.Sprite:create("a.png")):addChild(cc.LayerGradient:create(cc.c4b(9, 9, 9, 99), cc.c4b(0, 0, 0, 99)))
    scene:addChild(cc.SpriteBatchNode:create("a.png"):addChild(cc.Sprite:create("a.png")))
    scene:addChild(cc.DrawNode:create():drawSolidRect(p(0, 0), p(9, 9), ink))`,
    { 'res/a.png': png(8, 8) },
  );
  game.step();
  expect(game.runtime.stats().drawCalls).toBe(1);
});

test('a node is culled by its shapes, and not by its position or size', async () => {
  const game = await play(`${DRAW} draw:setPosition(-500, 0):drawDot(p(480, 100), 30, ink)`);
  expect(nextTriangles(game)).not.toEqual([]);
  game.lua('draw:setPositionX(-600)');
  expect(nextTriangles(game)).toEqual([]);
});

test('the triangles of a concave polygon cover exactly its area', async () => {
  const game = await play(DRAW);
  const radii = fc.array(fc.integer({ min: 5, max: 200 }), { minLength: 3, maxLength: 30 });
  fc.assert(
    fc.property(radii, fc.constantFrom(1, -1), (lengths, turn) => {
      const angle = (i) => (turn * 2 * Math.PI * i) / lengths.length;
      const corners = lengths.map((radius, i) => ({
        x: 300 + radius * Math.cos(angle(i)),
        y: 300 + radius * Math.sin(angle(i)),
      }));
      game.lua('local corners = ... draw:clear():drawSolidPoly(corners, #corners, ink)', corners);
      expect(nextTriangles(game).reduce((sum, triangle) => sum + areaOf(triangle), 0)).toBeCloseTo(areaOf(corners), 0);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a line stays near its points, however they repeat or double back', async () => {
  const game = await play(DRAW);
  const coordinate = fc.constantFrom(100, 101, 150, 200);
  fc.assert(
    fc.property(
      fc.array(fc.record({ x: coordinate, y: coordinate }), { maxLength: 6 }),
      fc.boolean(),
      (points, closed) => {
        game.lua('local points, closed = ... draw:clear():drawPoly(points, #points, closed, ink)', points, closed);
        const distances = nextTriangles(game)
          .flat()
          .flatMap(({ x, y }) => [Math.abs(x - 150), Math.abs(y - 150)]);
        expect(Math.max(0, ...distances)).toBeLessThanOrEqual(56);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test('shapes with no extent draw nothing', async () => {
  const game =
    await play(`${DRAW} draw:drawDot(p(9, 9), 0, ink):drawLine(p(9, 9), p(9, 9), ink):drawSolidPoly({}, 0, ink)
    :drawCircle(p(9, 9), 5, 0, 0, true, ink):drawSolidCircle(p(9, 9), 5, 0, 2, ink):drawCatmullRom({}, 9, ink)`);
  expect(nextTriangles(game)).toEqual([]);
});

test.each([
  ['draw:drawPoly({ p(0, 0), p(1, 1) }, 3, true, ink)', 'the count is 3, but the list has 2 points'],
  ['draw:drawCircle(p(0, 0), 5, 0, 1e9, false, ink)', 'a curve has from 0 to 65536 segments, not 1000000000'],
  ['draw:drawSolidCircle(p(0, 0), 5, 0, -1, ink)', 'a curve has from 0 to 65536 segments, not -1'],
  ['draw:drawDot(p(0, 0), 5)', "bad argument #3 to 'drawDot' (cc.Color4F expected, got no value)"],
])('%s is refused with its cause', async (call, message) => {
  const game = await play(DRAW);
  expect(() => game.lua(call)).toThrow(message);
});
