import { vi } from 'vitest';

/** Draws the stage, and gives what `read` makes of each batch that reaches the back end. */
function readBatches({ runtime: { engine } }, read) {
  const batches = [];
  const spy = vi.spyOn(engine.renderer.backend, 'draw').mockImplementation((pass, batch) => {
    batches.push(read(batch, batches.length, pass));
  });
  engine.draw();
  spy.mockRestore();
  return batches.flat();
}

function polygonOf({ store, blend, textures }, call, vertices) {
  const corners = vertices.map((at) => {
    const [x, y] = store.positions.subarray(2 * at);
    const [u, v] = store.attributeFloats.subarray(4 * at);
    return { x, y, u, v, color: store.attributeWords[4 * at + 2] };
  });
  return { corners, call, blend, texture: textures[store.attributeWords[4 * vertices[0] + 3] & 0xf].path };
}

/** Each quad of a stage that has no mesh, with the draw call that it is in. */
export function drawnQuads(game) {
  return readBatches(game, (batch, call) => {
    if (batch.indexCount > 0) throw new Error('the stage has a mesh; use drawnTriangles');
    const corners = (quad) => [0, 1, 2, 3].map((corner) => 4 * quad + corner);
    return Array.from({ length: batch.quads }, (_, quad) => polygonOf(batch, call, corners(quad)));
  });
}

/** The vertices that a batch draws, three for each triangle. */
export function indicesOf({ store, quads, indexCount }) {
  if (indexCount > 0) return [...store.indices.data.subarray(0, indexCount)];
  const indices = [];
  for (let at = 0; at < 4 * quads; at += 4) indices.push(at, at + 1, at + 2, at, at + 2, at + 3);
  return indices;
}

/** Each triangle of the stage, those of quads included, with its draw call, its clip and how it is shaded. */
export function drawnTriangles(game) {
  return readBatches(game, (batch, call, { scissor, expected, alphaThreshold }) => {
    const indices = indicesOf(batch);
    return Array.from({ length: indices.length / 3 }, (_, triangle) => {
      const word = batch.store.attributeWords[4 * indices[3 * triangle] + 3];
      return {
        ...polygonOf(batch, call, indices.slice(3 * triangle, 3 * triangle + 3)),
        grey: (word & 0x10) !== 0,
        darkColor: word >>> 8,
        clip: { scissor, expected, alphaThreshold },
      };
    });
  });
}
