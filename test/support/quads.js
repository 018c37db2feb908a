import { vi } from 'vitest';

/** Draws the stage, and gives each quad that reaches the back end, with the draw call that it is in. */
export function drawnQuads({ runtime: { engine } }) {
  const drawn = [];
  let call = 0;
  const spy = vi.spyOn(engine.renderer.backend, 'draw').mockImplementation((_, { store, quads, blend, textures }) => {
    for (let quad = 0; quad < quads; quad++) {
      const corners = [0, 1, 2, 3].map((corner) => {
        const at = 4 * quad + corner;
        const [x, y] = store.positions.subarray(2 * at);
        const [u, v] = store.attributeFloats.subarray(4 * at);
        return { x, y, u, v, color: store.attributeWords[4 * at + 2] };
      });
      drawn.push({ corners, call, blend, texture: textures[store.attributeWords[16 * quad + 3] & 0xff].path });
    }
    call++;
  });
  engine.draw();
  spy.mockRestore();
  return drawn;
}
