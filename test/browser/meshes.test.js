import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { expectPixels, loseAndRestoreContext, PAINTS } from '../support/drawing.js';
import { BLACK, BLUE, GREEN, png, RED, YELLOW } from '../support/files.js';

const { open } = useBrowser();

/** The left half is black, and the right half is white. */
const FILES = { 'res/halves.png': png(16, 16, (x) => (x < 8 ? BLACK : [255, 255, 255])) };

/** A square of 100 points with a roof, as three triangles. */
const HOUSE = {
  positions: [0, 0, 100, 0, 100, 100, 0, 100, 50, 150],
  uvs: [0, 1, 1, 1, 1, 0, 0, 0, 0.5, 0],
  indices: [0, 1, 2, 0, 2, 3, 3, 2, 4],
};

const vertexColor = ([r, g, b]) => r | (g << 8) | (b << 16) | (255 << 24);

/** Makes the Lua node `shape` draw a mesh, with the texture of the sprite `source`. */
function drawMesh({ page }, options) {
  return page.evaluate(
    ({ positions, uvs, indices, colors, color = -1, darkColor = 0 }) => {
      const [shape, source] = ['shape', 'source'].map((name) => window.runtime.evaluate(`return ${name}`));
      const mesh = {
        positions: Float32Array.from(positions),
        uvs: Float32Array.from(uvs),
        indices: Uint16Array.from(indices),
        colors: colors && Int32Array.from(colors),
        vertexCount: uvs.length / 2,
        indexCount: indices.length,
      };
      shape.draw = ({ batch }, world) =>
        batch.addMesh(source.frame.texture, source.blend, world, mesh, color, darkColor);
    },
    { ...HOUSE, ...options },
  );
}

const SHAPE = `${PAINTS} shape, source = cc.Node:create():setPosition(20, 20):retain(), cc.Sprite:create("halves.png"):retain()`;
const BETWEEN_BLOCKS = `${SHAPE}
  scene:addChild(block(BLUE, 0, 0, 200, 200)):addChild(shape):addChild(block(GREEN, 100, 0, 40, 40))`;

test('a textured mesh lies between the quads of its draw call, also after a lost context', async () => {
  const game = await open(BETWEEN_BLOCKS, FILES);
  await drawMesh(game, { color: vertexColor(RED) });
  const samples = [
    [40, 70, BLACK],
    [100, 70, RED],
    [85, 130, RED],
    [110, 160, BLUE],
    [110, 30, GREEN],
  ];
  expectPixels(await game.look(), samples);
  expect((await game.step()).drawCalls).toBe(1);
  await loseAndRestoreContext(game);
  expectPixels(await game.look(), samples);
  await game.lua('shape:setVisible(false)');
  expectPixels(await game.look(), [
    [40, 70, BLUE],
    [110, 30, GREEN],
  ]);
});

test("the colours of a mesh's vertices blend across its triangles", async () => {
  const game = await open(BETWEEN_BLOCKS, FILES);
  await drawMesh(game, { uvs: HOUSE.uvs.map(() => 0.9), colors: [RED, RED, GREEN, GREEN, GREEN].map(vertexColor) });
  expectPixels(await game.look(), [
    [40, 20, RED],
    [40, 70, [126, 129, 0]],
    [70, 140, GREEN],
  ]);
});

test('a two-colour tint gives dark texels the dark colour, and leaves the sprites of its draw call alone', async () => {
  const game = await open(`${BETWEEN_BLOCKS} scene:addChild(source:setPosition(180, 180))`, FILES);
  await drawMesh(game, { color: vertexColor(RED), darkColor: vertexColor(YELLOW) });
  expectPixels(await game.look(), [
    [40, 70, YELLOW],
    [100, 70, RED],
    [175, 180, BLACK],
    [10, 10, BLUE],
  ]);
  expect((await game.step()).drawCalls).toBe(1);
});

test('a mesh can be a stencil', async () => {
  const game = await open(
    `${SHAPE} scene:addChild(cc.ClippingNode:create(shape):addChild(block(GREEN, 0, 0, 200, 200)))`,
    FILES,
  );
  await drawMesh(game, {});
  expectPixels(await game.look(), [
    [40, 70, GREEN],
    [70, 160, GREEN],
    [110, 160, BLACK],
  ]);
});
