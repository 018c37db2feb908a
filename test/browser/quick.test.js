import { expect, test } from 'vitest';
import { png } from '../support/files.js';
import { expectColor, useBrowser } from '../support/browser.js';
import { until } from '../support/net.js';

const { open } = useBrowser();

test('filters change a sprite alone and in a chain, which stays upright', async () => {
  const game = await open(
    `function show(x, ...)
      local sprite = cc.FilteredSpriteWithMulti:create("two.png"):setPosition(x, 50):setFilters({ ... })
      scene:addChild(sprite)
      return sprite
    end
    show(20, cc.GrayFilter:create())
    show(60, cc.RGBFilter:create(0.5, 1, 1), cc.CustomFilter:create('{"frag": "swap.fsh", "gain": 0.5}'))
    show(100, cc.GrayFilter:create(), cc.SepiaFilter:create()):clearFilter()
    for _, name in ipairs({ "Hue", "Brightness", "Saturation", "Contrast", "Exposure", "Gamma", "Haze", "Sharpen" }) do
      show(140, cc[name .. "Filter"]:create(), cc.GaussianHBlurFilter:create(), cc.ZoomBlurFilter:create(0), cc.MotionBlurFilter:create(0))
    end`,
    {
      'res/two.png': png(32, 32, (_, y) => (y < 16 ? [255, 0, 0, 255] : [0, 255, 0, 255])),
      'res/swap.fsh': `varying vec2 v_texCoord; uniform float gain;
        void main() { gl_FragColor = vec4(texture2D(CC_Texture0, v_texCoord).bgr * gain, 1.0); }`,
    },
  );
  await game.step();
  const { at } = await game.look();
  expectColor(at(20, 58), [76, 76, 76]);
  expectColor(at(60, 58), [0, 0, 64]);
  expectColor(at(60, 42), [0, 128, 0]);
  expectColor(at(100, 58), [255, 0, 0]);
  expectColor(at(140, 58), [255, 0, 0]);
});

test('an NVGDrawNode shows its last shape, which can be changed', async () => {
  const game = await open(`local shape = cc.NVGDrawNode:create()
    shape:drawSolidRect(cc.p(0, 0), cc.p(40, 40), cc.c4f(1, 0, 0, 1)):drawDot(cc.p(100, 100), 5, cc.c4f(0, 1, 0, 1))
    scene:addChild(shape:setRadius(30):setFillColor(cc.c4f(0, 0, 1, 1)))`);
  const { at } = await game.look();
  expectColor(at(20, 20), [0, 0, 0]);
  expectColor(at(120, 100), [0, 0, 255]);
});

test('an alert shows its text as text, and answers with the number of its button', async () => {
  const game = await open(`cc.Native:createAlert("<b>Quit</b>", "Sure?", "No") cc.Native:addAlertButton("Yes")
    cc.Native:showAlert(function(event) answer = event.buttonIndex end)`);
  expect(await game.page.locator('dialog h3').textContent()).toBe('<b>Quit</b>');
  await game.page.getByRole('button', { name: 'Yes' }).click();
  await until(game, 'answer');
  expect([await game.get('answer'), await game.page.locator('dialog').count()]).toEqual([2, 0]);
});
