import { describe, expect, test } from 'vitest';
import { studio } from '../host/update/support.js';
import { expectColor } from '../support/browser.js';
import { BLACK, BLUE, GREEN, png, RED, WHITE } from '../support/files.js';
import { STAGE } from '../support/game.js';
import { BROWSERS, gameSite, useTabs } from '../support/tabs.js';
import { downloadingTests, storeTests } from './downloading.js';
import { savingTests } from './saves/saving.js';

const step = (page) =>
  page.run(async () => {
    for (let frame = 0; frame < 2; frame++) {
      await window.runtime.engine.background.settled();
      window.runtime.step();
    }
  });

/** The colours at points counted from the lower left. */
async function colorsAt(page, points) {
  await step(page);
  return page.run((places) => {
    const { engine } = window.runtime;
    engine.draw();
    const context = Object.assign(document.createElement('canvas'), { width: 200, height: 200 }).getContext('2d');
    context.drawImage(engine.platform.canvas, 0, 0, 200, 200);
    return places.map(([x, y]) => [...context.getImageData(x, 199 - y, 1, 1).data].slice(0, 3));
  }, points);
}

describe.each(BROWSERS)('in %s', (name) => {
  const browser = useTabs(name);
  const open = async (main, options) => (await gameSite(browser)).open(main, { draws: true, ...options });

  test('a sprite, a blend, a clipped layer, a render texture and text are drawn', async () => {
    const page = await open(
      `scene:addChild(cc.Sprite:create("red.png"):setPosition(20, 20))
      scene:addChild(cc.LayerColor:create(cc.c4b(0, 0, 255, 128), 20, 40):setPosition(20, 0))
      local clip = cc.ClippingNode:create(cc.Sprite:create("red.png"):setPosition(100, 20))
      clip:addChild(cc.LayerColor:create(cc.c4b(0, 255, 0, 255), 200, 40))
      scene:addChild(clip)
      local target = cc.RenderTexture:create(20, 20):setPosition(170, 20)
      target:clear(0, 0, 1, 1)
      scene:addChild(target)
      scene:addChild(cc.Label:createWithSystemFont("H", "Arial", 120):setPosition(100, 120))`,
      { files: { 'res/red.png': png(40, 40, RED) } },
    );
    const colors = await colorsAt(
      page,
      [10, 30, 100, 140, 170].map((x) => [x, 20]),
    );
    [RED, [127, 0, 128], GREEN, BLACK, BLUE].forEach((color, i) => expectColor(colors[i], color));
    const row = await colorsAt(
      page,
      Array.from({ length: 200 }, (_, x) => [x, 145]),
    );
    const shades = row.map((color) => Number(color.join() === WHITE.join())).join('');
    expect(shades).toMatch(/^0+1+0+1+0+$/);
  });

  test('a click and keys reach the game, and typing edits a box', async () => {
    const page = await open(
      `heard = {}
      local touches, keys = cc.EventListenerTouchOneByOne:create(), cc.EventListenerKeyboard:create()
      touches:registerScriptHandler(function(touch) heard.touch = touch:getLocation() end, cc.Handler.EVENT_TOUCH_BEGAN)
      keys:registerScriptHandler(function(key) heard.key = key == cc.KeyCode.KEY_W end, cc.Handler.EVENT_KEYBOARD_RELEASED)
      scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(touches, scene)
      scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, scene)
      local box = ccui.EditBox:create(cc.size(160, 40), "box.png"):setPosition(100, 150)
      box:registerScriptEditBoxHandler(function(event) heard[event] = box:getText() end)
      scene:addChild(box)`,
      { files: { 'res/box.png': png(12, 12, BLUE) } },
    );
    await step(page);
    await page.tab.click(30, 160);
    await page.tab.type('w');
    const heard = () => step(page).then(() => page.get('heard'));
    await expect.poll(heard).toEqual({ touch: { x: 30, y: 40 }, key: true });

    await page.tab.click(100, 50);
    await expect.poll(heard).toMatchObject({ began: '' });
    await page.tab.type('Moon 7\n');
    await expect.poll(heard).toMatchObject({ changed: 'Moon 7', return: 'Moon 7' });
  });

  test('a signed update is installed, and boots again with its server down', async () => {
    const s = await studio();
    s.release({ 'src/main.lua': `${STAGE} version = 2` });
    const options = { update: { url: s.host.url, publicKey: s.publicKey } };
    const page = await (await gameSite(browser)).open('version = 1', options);
    expect([await page.get('version'), await page.warnings()]).toEqual([2, []]);
    s.host.stop();
    await page.reload('version = 1', options);
    expect(await page.get('version')).toBe(2);
  });

  downloadingTests(browser);
  if (name === 'Chromium') storeTests(browser);

  test('a sandboxed chunk runs, sees nothing of the game, and is stopped in an endless loop', async () => {
    const page = await (
      await gameSite(browser)
    ).open(`chunk = require("moonstage.sandbox").open(
      "function add(a, b) return a + b, cc, io end function spin() while true do end end", { limits = { steps = 50000 } })`);
    expect(await page.get('{ chunk:call("add", 2, 3) }')).toEqual([true, 5]);
    expect(await page.get('{ (chunk:call("spin")), chunk:isClosed() }')).toEqual([false, true]);
  });

  savingTests(browser);
});
