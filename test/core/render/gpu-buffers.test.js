import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ATTRIBUTE_WORDS, POSITION_WORDS } from '../../../core/render/vertex-store.ts';
import { GpuBuffers } from '../../../core/render/webgl/gpu-buffers.ts';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { indicesOf } from '../../support/quads.js';

const SPRITES = 1300;

/** As much of a context as holds buffers. `positions()`, `attributes()` and `indices()` give what a draw would read. */
function fakeContext() {
  const bound = new Map();
  let vertexArray;
  const gl = {
    ARRAY_BUFFER: 0x8892,
    ELEMENT_ARRAY_BUFFER: 0x8893,
    patches: 0,
    createBuffer: () => ({}),
    createVertexArray: () => ({}),
    bindVertexArray: (array) => (vertexArray = array),
    bindBuffer: (target, buffer) => bound.set(target, buffer),
    vertexAttribPointer: (location) => (vertexArray[location] = bound.get(gl.ARRAY_BUFFER)),
    bufferData: (target, data, _, from = 0, length = data.length) =>
      (bound.get(target).data = data.slice(from, from + length)),
    bufferSubData(target, offset, data, from, length) {
      gl.patches++;
      bound.get(target).data.set(data.subarray(from, from + length), offset / 4);
    },
    enableVertexAttribArray() {},
    drawElements() {},
    positions: () => vertexArray[0].data,
    attributes: () => vertexArray[1].data,
    indices: () => bound.get(gl.ELEMENT_ARRAY_BUFFER).data,
  };
  return gl;
}

/** Each changes the picture by a number `n`, from 1 to `SPRITES`. */
const CHANGES = [
  'sprites[n]:setOpacity(n % 256)',
  'sprites[n]:setTexture(n % 2 == 0 and "a.png" or "b.png")',
  'sprites[n]:setVisible(not sprites[n]:isVisible())',
  'sprites[n]:setBlendFunc(gl.ONE, n % 4 == 0 and gl.ONE or gl.ONE_MINUS_SRC_ALPHA)',
  'sprites[n]:setPositionY(n % 9)',
  '',
  'tail:setVisible(n % 2 == 0)',
  'shape:clear():drawDot(cc.p(9, 9), n % 20, cc.c4f(1, 1, 1, 1))',
  'shape:setVisible(n % 3 > 0):setOpacity(n % 256):setLocalZOrder(n % 3 - 1)',
  'canvas:begin() tail:visit() canvas:endToLua()',
];

const MISHAPS = ['deferred', 'caught up', 'dropped', 'restored'];

test("the GPU's vertices and indices are the batch's in every draw, through changes, targets, deferred draws and lost contexts", async () => {
  const game = await play(
    `sprites, tail, canvas = {}, cc.Node:create(), cc.RenderTexture:create(64, 64):retain()
    for i = 1, ${SPRITES} do
      sprites[i] = cc.Sprite:create("a.png"):setPosition(i % 60, 9)
      local parent = i > ${SPRITES - 200} and tail or scene
      parent:addChild(sprites[i])
    end
    shape = cc.DrawNode:create()
    scene:addChild(tail:addChild(shape))`,
    { 'res/a.png': png(8, 8), 'res/b.png': png(16, 4) },
  );
  game.step();
  const gl = fakeContext();
  let [buffers, mode] = [new GpuBuffers(gl), 'drawn'];
  const waiting = [];
  function draw(batch) {
    const { store, quads } = batch;
    buffers.draw(batch);
    const indices = gl.indices();
    expect(indicesOf(batch).findIndex((index, at) => index !== indices[at])).toBe(-1);
    const [held, wanted] = [gl.attributes(), store.attributeWords.subarray(0, quads * ATTRIBUTE_WORDS)];
    expect(wanted.findIndex((word, at) => word !== held[at])).toBe(-1);
    const [placed, positions] = [gl.positions(), store.positions.subarray(0, quads * POSITION_WORDS)];
    expect(positions.findIndex((length, at) => length !== placed[at])).toBe(-1);
  }
  game.runtime.engine.renderer.backend.draw = (_, { store, quads, indexCount }) => {
    if (mode === 'deferred') waiting.push({ store: store.copy(quads, indexCount), quads, indexCount });
    else if (mode !== 'dropped') draw({ store, quads, indexCount });
  };
  const modes = fc.constantFrom(...Array.from({ length: 9 }, () => 'drawn'), ...MISHAPS);
  const steps = fc.tuple(fc.constantFrom(...CHANGES), fc.integer({ min: 1, max: SPRITES }), modes);
  for (const [change, n, next] of fc.sample(steps, { seed: 1, numRuns: 200 })) {
    mode = next;
    if (mode === 'restored') buffers = new GpuBuffers(gl);
    if (mode === 'caught up') waiting.splice(0).forEach(draw);
    game.lua(`local n = ${n} ${change}`);
    game.runtime.engine.draw();
    if (change.includes('Blend')) game.lua(`sprites[${n}]:setBlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)`);
  }
  expect(gl.patches).toBeGreaterThan(0);
});
