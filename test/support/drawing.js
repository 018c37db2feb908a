import { expect } from 'vitest';

/** Lua, on one line: colours, a `block` of one, and a white `disc`. */
export const PAINTS =
  'RED, GREEN, BLUE = cc.c4b(255, 0, 0, 255), cc.c4b(0, 255, 0, 255), cc.c4b(0, 0, 255, 255) ' +
  'function block(color, x, y, width, height) return cc.LayerColor:create(color, width, height):setPosition(x, y) end ' +
  'function disc(x, y, radius) return cc.DrawNode:create():drawDot(cc.p(x, y), radius, cc.c4f(1, 1, 1, 1)) end ';

/** Expects each `[x, y, color]` of a picture, within 2 on each channel. */
export function expectPixels({ at }, samples) {
  const near = (channel, wanted) => (Math.abs(channel - wanted) <= 2 ? wanted : channel);
  expect(samples.map(([x, y, color]) => [x, y, at(x, y).map((channel, i) => near(channel, color[i]))])).toEqual(
    samples,
  );
}

/** Loses a game's WebGL context, steps a frame without it, and restores it. */
export function loseAndRestoreContext({ page }) {
  return page.evaluate(async () => {
    const { canvas } = window.runtime.engine.platform;
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const after = (event, act) =>
      new Promise((resolve) => {
        canvas.addEventListener(event, () => setTimeout(resolve), { once: true });
        act();
      });
    await after('webglcontextlost', () => extension.loseContext());
    window.runtime.step(0);
    await after('webglcontextrestored', () => extension.restoreContext());
  });
}
