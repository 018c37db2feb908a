import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { folder, png, RED, writeFiles } from '../support/files.js';
import { play, STAGE } from '../support/game.js';

const { newPage, serve } = useBrowser();
const MARKUP = '<img src=x onerror=alert(1)>';

/** Plays a game as `dev` does. Beside the open panel, a frame of 200x200 is shown at twice its size, 20 from the top. */
async function develop(main, files = {}, options = {}) {
  const root = folder({ 'src/main.lua': STAGE + main, 'res/a.png': png(40, 20, RED), ...files });
  const { url } = await serve(root, options);
  const page = await newPage({ viewport: { width: 820, height: 440 } });
  const [errors, fetched] = [[], []];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto(url);
  await page.waitForFunction(() => window.moonstage?.runtime?.engine.frames > 0);
  const get = (expression) =>
    page.evaluate((source) => window.moonstage.runtime.evaluate(source), `return ${expression}`);
  async function toggle() {
    const wasOpen = (await page.locator('aside').count()) > 0;
    await page.keyboard.press('Control+Backquote');
    await page.locator('aside').waitFor({ state: wasOpen ? 'detached' : 'visible' });
  }
  return {
    page,
    root,
    errors,
    fetched,
    get,
    toggle,
    tab: (name) => page.getByRole('tab', { name }).click(),
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    shows: (selector, text) => expect.poll(() => page.locator(selector).allTextContents()).toEqual(text),
    mentions: (text) => expect.poll(() => page.locator('.view').textContent()).toContain(text),
  };
}

test('a node is picked on screen, edited, reached from the console, and saved as a file that Lua loads', async () => {
  const main = `gem = cc.Sprite:create("a.png"):setName("gem"):setPosition(50, 150):setScale(2)
    scene:addChild(cc.LayerColor:create(cc.c4b(0, 0, 90, 255))):addChild(cc.Node:create():addChild(gem))
    scene:addChild(cc.LayerColor:create(cc.c4b(0, 0, 0, 0)))
    touches = 0 local listener = cc.EventListenerTouchOneByOne:create()
    listener:registerScriptHandler(function() touches = touches + 1 end, cc.Handler.EVENT_TOUCH_BEGAN)
    scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)`;
  const config = '{ "init_cfg": { "isLandscape": true, "width": 200, "height": 200 } }';
  const { page, errors, get, tab, press, shows, mentions } = await develop(main, { 'config.json': config });
  await press('dev');
  await press('Pick');
  await page.mouse.click(100, 100);
  await shows('[role=treeitem][aria-selected=true]', ['cc.Spritegemres/a.png']);
  expect(await page.locator('polygon').getAttribute('points')).toBe('20,160 180,160 180,80 20,80');

  const position = page.getByLabel('position', { exact: true });
  await position.fill('here');
  await position.press('Enter');
  await mentions('"here" was refused: expected "x y"');
  await page.getByLabel('opacity', { exact: true }).fill('300');
  await page.keyboard.press('Enter');
  await mentions('This node cannot take "300", and has');
  await position.fill('70 30');
  await position.press('Enter');
  await position.press('Shift+ArrowUp');
  await page.getByLabel('flipX').check();
  expect(await get('{ touches, gem:isFlippedX(), gem:getPosition() }')).toEqual([0, true, 70, 40]);

  const [download] = await Promise.all([page.waitForEvent('download'), press('Save XML')]);
  const files = {
    'res/a.png': png(40, 20),
    [`res/${download.suggestedFilename()}`]: readFileSync(await download.path()),
  };
  const other = await play('gem = require("moonstage.tree").load("gem.xml")', files);
  expect(other.get('gem:getBoundingBox()')).toEqual({ x: 30, y: 20, width: 80, height: 40 });

  await tab('Console');
  await page.keyboard.type('if selected then\nprint(selected:getName()) selected:removeFromParent() end\n');
  await shows('.entry.plain pre', ['gem']);
  await tab('Nodes');
  await mentions('The selected node died: it was removed from its parent.');
  expect(errors).toEqual([]);
});

test('the panel and the game keep their keys apart, and a closed panel does nothing', async () => {
  const main = `keys = {} local listener = cc.EventListenerKeyboard:create()
    listener:registerScriptHandler(function(key) keys[#keys + 1] = cc.KeyCodeKey[key + 1] end, cc.Handler.EVENT_KEYBOARD_PRESSED)
    scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)`;
  const { page, errors, fetched, get, toggle, tab, press, shows } = await develop(main);
  const heard = async () => (await get('keys')).filter((key) => !/CTRL/.test(key));
  await page.keyboard.press('Backquote');
  expect(fetched.filter((url) => /panel|profiler/.test(url))).toEqual([]);
  await toggle();
  await page.locator('header strong').click();
  await page.keyboard.press('w');
  await tab('Console');
  await page.keyboard.type('6*7\n');
  await page.mouse.click(100, 100);
  await page.keyboard.press('d');
  await expect.poll(heard).toEqual(['KEY_GRAVE', 'KEY_D']);

  await page.reload();
  await page.getByLabel('Lua').press('ArrowUp');
  await page.keyboard.press('Enter');
  await shows('.result pre', ['42']);
  await tab('Profile');
  await press('Record');
  await tab('Frames');
  await press('Pause');
  await toggle();
  await page.keyboard.press('a');
  await expect.poll(heard).toEqual(['KEY_A']);
  const idle = await page.evaluate(async () => {
    const { engine } = window.moonstage.runtime;
    const [now, later] = [performance.now.bind(performance), window.setTimeout];
    let calls = 0;
    performance.now = () => (calls++, now());
    window.setTimeout = (...args) => (calls++, later(...args));
    window.moonstage.runtime.evaluate('return (function() end)()');
    const { frames } = engine;
    await new Promise((resolve) => later(resolve, 300));
    return {
      calls,
      runs: engine.frames > frames,
      hooked: 'function' === typeof engine.renderer.onBreak,
      width: document.body.clientWidth,
    };
  });
  expect([idle, errors]).toEqual([{ calls: 0, runs: true, hooked: false, width: 820 }, []]);
});

test('a recording that is asked for just before the panel closes does not go on', async () => {
  const { page, toggle, tab, press } = await develop('');
  await toggle();
  await tab('Profile');
  const requests = [];
  await page.route('**/profiler-*.js', (route) => requests.push(route));
  await press('Record');
  await expect.poll(() => requests.length).toBe(1);
  await toggle();
  await requests[0].continue();
  await page.evaluate(`import(${JSON.stringify(requests[0].request().url())}).then(() => 0)`);
  const readings = await page.evaluate(async () => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    let count = 0;
    performance.now = () => count++;
    window.moonstage.runtime.evaluate('return (function() end)()');
    return count;
  });
  expect(readings).toBe(0);
});

test('every view tells of the game, and shows its text as text', async () => {
  const rules = (gold) => `local M = {}\nfunction M.busy() for i = 1, 20000 do M.gold = ${gold} end end return M`;
  const main = `local text = "${MARKUP}" print(text) cc.Sprite:create(text)
    scene:addChild(cc.Sprite:create("a.png"):setName(text))
    scene:addChild(cc.Sprite:create("a.png"):setBlendFunc(gl.ONE, gl.ONE))
    scene:scheduleUpdateWithPriorityLua(require("rules").busy, 0)
    dots = require("moonstage.red_dots").new() dots:setCount("mail/" .. text, 3)
    require("moonstage.red_dots").new():dispose()
    local source = "function dlgMain(ui) ui:addButton(args.text, function() ui:send('yes') end):addButton('b', error) end"
    local panel = { show = function() end, dismiss = function() end }
    local dialog = require("moonstage.dialog.runner").new({ name = "smith", source = source, args = { text = text }, panel = panel, onSend = type })
    dialog:start():press(1) dialog:close()`;
  const game = await develop(main, { 'src/rules.lua': rules(1) }, { vm: 'compiled' });
  const { page, root, errors, tab, press, shows, mentions } = game;
  const visit = async (name, check) => {
    await tab(name);
    await check();
    expect(await page.locator('img').count()).toBe(0);
  };
  await game.toggle();
  await visit('Nodes', () => shows('.name', ['', MARKUP, '']));
  await visit('Console', () => shows('.entry pre', [MARKUP, expect.stringContaining(MARKUP)]));
  await visit('Red dots', () => shows('[role=treeitem]', ['Tree 1', 'mail3', `${MARKUP}3`]));
  const steps = ['opened', 'showed', `pressed ${MARKUP}`, 'sent yes', 'closed'].map((step) => `smith: ${step}`);
  await visit('Dialogs', () => shows('.entry > pre, summary', steps));
  await mentions('function dlgMain(ui)');
  await visit('Frames', () => shows('.breaks div', ['1×the blend changed']));
  await mentions('2 draw calls, 2 quads');
  await visit('Profile', async () => {
    await press('Record');
    await shows('tbody tr:first-child :is(td:first-child, td:last-child)', ['M.busysrc/rules.lua:2', '1.00']);
  });
  await visit('Reloads', async () => {
    writeFiles(root, { 'src/rules.lua': rules(2) });
    await shows('.good :is(summary, pre)', ['Reloaded src/rules.lua', expect.stringMatching(/changed: rules: .*busy/)]);
    writeFiles(root, { 'src/rules.lua': 'return return' });
    await shows('.error :is(summary, pre)', ['Not reloaded: src/rules.lua', expect.stringContaining('rules.lua:1:')]);
  });
  expect(errors).toEqual([]);
});

test('among 50,000 nodes, only the rows in sight exist, and the last can be found and edited', async () => {
  const main = 'for i = 1, 50000 do node = cc.Node:create() scene:addChild(node, 0, "n" .. i) end';
  const { page, get, toggle, shows } = await develop(main, {}, { vm: 'compiled' });
  await toggle();
  await page.getByRole('tree').press('End');
  await shows('[role=treeitem][aria-selected=true] .name', ['n50000']);
  expect(await page.getByRole('treeitem').count()).toBeLessThan(25);
  await page.getByLabel('visible').uncheck();
  expect(await get('node:isVisible()')).toBe(false);
  await page.getByLabel('Find nodes').fill('N31415');
  await shows('.name', ['n31415']);
});
