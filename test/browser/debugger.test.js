import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { startDebugger } from '../support/debugger.js';
import { folder, writeFiles } from '../support/files.js';

const { newPage } = useBrowser();

const shop = (header, price) => `${header}local shop = {}
function shop.buy(count)
  local total = count * ${price}
  print("paid " .. total) -- @pay
end
return shop`;

test('under dev a click stops at a breakpoint, which outlasts a live reload and a new page', async () => {
  const root = folder({
    'src/shop.lua': shop('', 5),
    'src/main.lua': `local shop, scene = require("shop"), cc.Scene:create()
      local listener = cc.EventListenerTouchOneByOne:create()
      listener:registerScriptHandler(function()
        shop.buy(2) -- @click
      end, cc.Handler.EVENT_TOUCH_BEGAN)
      scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)
      cc.Director:getInstance():runWithScene(scene)`,
  });
  const game = await startDebugger(root);
  await game.breakAt('src/shop.lua', 'pay');
  await game.launch('dev', { args: ['--port', '0'] });
  await expect.poll(() => game.output).toContain('Playing');

  async function open() {
    const page = await newPage({ viewport: { width: 200, height: 200 }, locale: 'en' });
    await page.goto(/http\S+/.exec(game.output)[0]);
    await page.waitForFunction(() => window.moonstage?.runtime?.engine.frames > 1);
    return page;
  }
  /** A stopped page does not acknowledge the click. */
  async function click(page) {
    page.mouse.click(100, 100).catch(() => undefined);
    return game.stop();
  }

  const page = await open();
  expect([await click(page), game.stack()]).toEqual(['breakpoint @pay', ['shop.buy @pay', '(anonymous) @click']]);
  await game.assign(['Locals'], 'total', 'total + 1');
  await game.ask('continue');
  await expect.poll(() => game.output).toContain('paid 11\n');

  const reloaded = page.waitForEvent('console', (message) => message.text().startsWith('Reloaded'));
  writeFiles(root, { 'src/shop.lua': shop('', 7) });
  await reloaded;
  expect([await click(page), await game.evaluate('total')]).toEqual(['breakpoint @pay', '14']);

  // What is running is no longer what the file holds, so the game gives its text.
  writeFiles(root, { 'src/shop.lua': shop('-- A new first line.\n', 9) });
  await game.breakAt('src/shop.lua', 'pay');
  const [{ source }] = (await game.ask('stackTrace')).stackFrames;
  expect((await game.ask('source', source)).content).toContain('count * 7');

  await page.reload();
  await page.waitForFunction(() => window.moonstage?.runtime?.engine.frames > 1);
  expect([await game.stop(), await click(page)]).toEqual(['continued', 'breakpoint @pay']);

  await page.close();
  expect(await game.stop()).toBe('continued');
  expect([await click(await open()), await game.evaluate('total')]).toEqual(['breakpoint @pay', '18']);
  await game.ask('continue');
});
