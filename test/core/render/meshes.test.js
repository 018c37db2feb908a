import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextureCache } from '../../../core/assets/texture-cache.ts';
import { OPAQUE_WHITE, packColor } from '../../../core/math/color.ts';
import { BLEND_NORMAL, blendOf } from '../../../core/render/blend.ts';
import { Mesh } from '../../../core/render/mesh.ts';
import { Node } from '../../../core/scene/node.ts';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { drawnTriangles } from '../../support/quads.js';

const IMAGES = { 'res/a.png': png(8, 8), 'res/b.png': png(8, 8) };
const SPRITE = 'scene:addChild(cc.Sprite:create("a.png"):setPosition(50, 50))';
const RED = packColor(255, 0, 0, 255);

/** Three triangles over five vertices. */
const house = (colors) =>
  new Mesh().set(
    Float32Array.of(0, 0, 8, 0, 8, 8, 0, 8, 4, 12),
    Float32Array.of(0, 1, 1, 1, 1, 0.5, 0, 0.5, 0.5, 0),
    Uint16Array.of(0, 1, 2, 0, 2, 3, 3, 2, 4),
    colors,
  );

async function stage(main = '') {
  const game = await play(main, IMAGES);
  game.step();
  const { engine } = game.runtime;
  const texture = engine.service(TextureCache).load('b.png');
  /** Adds a node that calls `paint` with a function that draws a mesh. */
  function add(paint) {
    const node = new Node(engine);
    node.draw = (renderer, world) =>
      paint((mesh, { blend = BLEND_NORMAL, color = OPAQUE_WHITE, darkColor } = {}) =>
        renderer.mesh(texture, blend, world, mesh, color, darkColor),
      );
    engine.director.runningScene.addChild(node);
    return node;
  }
  return { ...game, add };
}

test("a mesh is drawn in its node's space, in its turn, in the draw call of the sprites around it", async () => {
  const game = await stage(SPRITE);
  const node = game.add((draw) => draw(house()));
  node.setPosition(100, 200);
  node.setScale(2, -1);
  game.lua(SPRITE);
  const triangles = drawnTriangles(game);
  expect(triangles.map(({ call, texture }) => `${call} ${texture[5]}`).join()).toBe('0 a,0 a,0 b,0 b,0 b,0 a,0 a');
  expect(triangles[4].corners).toEqual([
    { x: 100, y: 192, u: 0, v: 0.5, color: OPAQUE_WHITE },
    { x: 116, y: 192, u: 1, v: 0.5, color: OPAQUE_WHITE },
    { x: 108, y: 188, u: 0.5, v: 0, color: OPAQUE_WHITE },
  ]);
  expect(triangles.slice(5)).toEqual(triangles.slice(0, 2));
  expect(game.runtime.stats()).toMatchObject({ drawCalls: 1, quads: 4 });
});

test('a mesh with another blend has a draw call of its own', async () => {
  const game = await stage(SPRITE);
  game.add((draw) => draw(house(), { blend: blendOf(1, 1) }));
  game.lua(SPRITE);
  expect(drawnTriangles(game).map(({ call }) => call)).toEqual([0, 0, 1, 1, 1, 2, 2]);
});

test("a mesh's colour multiplies those of its vertices, and its dark colour reaches no sprite", async () => {
  const game = await stage();
  const half = packColor(255, 255, 255, 128);
  game.add((draw) => draw(house(Int32Array.of(RED, -1, 0, -1, -1)), { color: half, darkColor: RED }));
  game.lua(SPRITE);
  const triangles = drawnTriangles(game);
  expect(triangles[0].corners.map(({ color }) => color)).toEqual([packColor(255, 0, 0, 128), half, 0]);
  expect(triangles.map(({ darkColor }) => darkColor)).toEqual([255, 255, 255, 0, 0]);
});

test.each([
  ['off the screen', (node) => node.setPosition(-9, 0)],
  ['scaled to nothing', (node) => node.setScale(0)],
  ['at no number', (node) => node.setPosition(NaN, 0)],
  ['without triangles', (_, mesh) => (mesh.indexCount = 0)],
  ['without vertices', (_, mesh) => mesh.clear()],
])('a mesh %s is not drawn, and does not break a batch', async (_, change) => {
  const game = await stage(SPRITE);
  const mesh = house();
  change(
    game.add((draw) => draw(mesh, { blend: blendOf(1, 1) })),
    mesh,
  );
  game.lua(SPRITE);
  game.step();
  expect(game.runtime.stats()).toMatchObject({ drawCalls: 1, quads: 2 });
});

test('a draw call takes more vertices than 16 bits can index', async () => {
  const game = await stage();
  const mesh = new Mesh();
  for (let i = 0; i < 70_000; i++) mesh.addVertex(i % 500, i >> 8, 0, 0, i === 69_999 ? RED : OPAQUE_WHITE);
  mesh.addTriangle(0, 1, 69_999);
  game.add((draw) => [draw(mesh), draw(mesh)]);
  const summary = ({ call, corners }) => [call, corners[0].color, corners[2]];
  const expected = [0, OPAQUE_WHITE, { x: 499, y: 273, u: 0, v: 0, color: RED }];
  expect(drawnTriangles(game).map(summary)).toEqual([expected, expected]);
});

test('a mesh that only moves has neither its attributes nor its indices uploaded again', async () => {
  const game = await stage(SPRITE);
  const mesh = house();
  game.add((draw) => draw(mesh));
  game.lua(SPRITE);
  const uploads = [];
  game.runtime.engine.renderer.backend.draw = (_, { store }) => {
    uploads.push([store.changedTo > 0, store.indices.changed]);
    store.uploaded();
    store.indices.changed = false;
  };
  for (const array of [mesh.positions, mesh.positions, mesh.uvs, mesh.indices]) {
    array[0]++;
    game.step();
  }
  expect(uploads).toEqual([
    [true, true],
    [false, false],
    [true, false],
    [false, true],
  ]);
});

test('any sequence of frames of sprites and meshes draws the triangles that were asked for', async () => {
  const game = await stage();
  const { renderer } = game.runtime.engine;
  const { texture, uv } = renderer.white;
  // Each item is a quad, for a size of 0, or else a fan. Its colour tells it from the others.
  let items = [];
  const mesh = new Mesh();
  game.add(() => {}).draw = (_, world) => {
    for (const [size, color] of items) {
      mesh.clear();
      for (let i = 0; i < size + 2; i++) mesh.addVertex(i + 1, 1 + (i % 2), i, 0);
      for (let i = 0; i < size; i++) mesh.addTriangle(0, i + 1, i + 2);
      if (size > 0) renderer.mesh(texture, BLEND_NORMAL, world, mesh, color);
      else renderer.spriteRect(texture, BLEND_NORMAL, world, { left: 1, bottom: 1, right: 2, top: 2 }, uv, color);
    }
  };
  const expectedOf = ([size, color]) =>
    (size === 0
      ? [
          [0, 1, 1],
          [0, 1, 0],
        ]
      : Array.from({ length: size }, (_, i) => [0, i + 1, i + 2])
    ).map((us) => us.map((u) => [u + 1, u, color]));
  const item = fc.tuple(fc.constantFrom(0, 0, 0, 0, 1, 2, 3, 9), fc.constantFrom(OPAQUE_WHITE, RED));
  for (items of fc.sample(fc.array(item, { maxLength: 8 }), { seed: 1, numRuns: 1000 })) {
    const drawn = drawnTriangles(game).map(({ corners }) => corners.map(({ x, u, color }) => [x, u, color]));
    expect(drawn).toEqual(items.flatMap(expectedOf));
  }
});
