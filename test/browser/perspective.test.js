import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { png, RED } from '../support/files.js';

const { open } = useBrowser();

const CARD = `function card(parent)
    local sprite = cc.Sprite:create("red.png"):setPosition(parent and cc.p(50, 50) or cc.p(100, 100))
    ;(parent or scene):addChild(sprite)
    return sprite
  end
  function holder() return card():setTextureRect(cc.rect(0, 0, 100, 100)):setOpacity(0) end`;
const EYE = 100 * Math.sqrt(3);

/** How high the card is in a column, when it is turned by 60 degrees about y with its right side away. */
const heightAt = (x) => 100 * (1 - ((x - 100) * Math.tan(Math.PI / 3)) / EYE);

test('a turned node is smaller where it is farther away', async () => {
  const game = await open(CARD, { 'res/red.png': png(100, 100, RED) });
  async function expectHeights(chunk, expected) {
    await game.lua(`scene:removeAllChildren() ${chunk}`);
    await game.step(2);
    const frame = await game.look();
    const filled = (x) => Array.from({ length: 200 }, (_, y) => frame.at(x, y)).filter((at) => at[0] > 0);
    const heights = [75, 115].map((x) => filled(x).length);
    expect(
      Math.max(...heights.map((height, i) => Math.abs(height - expected[i]))),
      `${chunk}: ${heights.join()}`,
    ).toBeLessThan(2);
  }
  const turned = [heightAt(75.5), heightAt(115.5)];
  const turn = ':setRotation3D(cc.vec3(0, 60, 0))';
  await expectHeights(`card()${turn}`, turned);
  await expectHeights('card():runAction(cc.OrbitCamera:create(0, 1, 0, 0, -60, 0, 0))', turned);
  await expectHeights(`card(holder()${turn}):setGlobalZOrder(1)`, turned);
  await expectHeights(`card(holder():setRotation3D(cc.vec3(0, 30, 0))):setRotation3D(cc.vec3(0, 30, 0))`, turned);
  await expectHeights(`card(holder():setRotation3D(cc.vec3(0, 180, 0)))${turn}`, turned);
  await expectHeights(
    `local clip = cc.ClippingRectangleNode:create(cc.rect(0, 0, 100, 100)) holder()${turn}:addChild(clip) card(clip):setScale(3)`,
    turned,
  );
  await expectHeights(`card(holder()${turn}):setRotation3D(cc.vec3(0, -60, 0))`, [100, 100]);
  await expectHeights(`cc.Director:getInstance():setProjection(cc.DIRECTOR_PROJECTION_2D) card()${turn}`, [100, 100]);
});
