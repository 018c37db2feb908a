import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ENGINE_FOLDER, expectColor, useBrowser } from '../support/browser.js';
import { BLUE, folder, GREEN, png, RED, writeFiles } from '../support/files.js';
import { STAGE } from '../support/game.js';
import { serveFolder, studio } from '../host/update/support.js';

/** A name for loopback that the browser does not trust, as it does not trust a machine on a LAN. */
const LAN = 'lan.test';
const browser = useBrowser([`--host-resolver-rules=MAP ${LAN} 127.0.0.1`, '--no-proxy-server']);

const MAIN = `${STAGE} Purse = require("purse") scene:addChild(cc.Sprite:create("coin.png"):setPosition(50, 50))
  local listener = cc.EventListenerTouchOneByOne:create()
  listener:registerScriptHandler(Purse.earn, cc.Handler.EVENT_TOUCH_BEGAN)
  director:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)`;
const purse = (wage) => `local Purse, WAGE, gold = {}, ${wage}, 0
  function Purse.earn() gold = gold + WAGE end
  function Purse.count() return gold end
  return Purse`;
const game = (wage, color) => ({
  'src/main.lua': MAIN,
  'src/purse.lua': purse(wage),
  'res/coin.png': png(40, 40, color),
});

const gold = (page) => page.evaluate(() => window.moonstage.runtime.call('Purse.count'));
const loads = (page) => page.evaluate(() => Number(sessionStorage.loads));
const countLoads = (page) => page.addInitScript(() => (sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1));

/** The colour at the coin's middle, once the art has arrived. */
function coinColor(page) {
  return page.evaluate(async () => {
    const { engine } = window.moonstage.runtime;
    await engine.background.settled();
    engine.draw();
    const { canvas } = engine.platform;
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(canvas, -50, 50 - canvas.height);
    return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
  });
}

async function earn(page, total) {
  await page.mouse.click(100, 190);
  await expect.poll(() => gold(page), { timeout: 20_000 }).toBe(total);
}

/** A studio's own page, over plain http, with its bundled build inside it. */
async function shipPage(s, bundled, settings = {}) {
  const files = Object.entries(bundled).map(([path, content]) => [path, [...Buffer.from(content)]]);
  const update = { url: s.host.url, publicKey: s.publicKey, ...settings };
  const html = `<!doctype html><body style="margin:0"><canvas style="width:200px;height:200px"></canvas>
    <script type="module">
      import { createRuntime } from './index.js';
      const project = Object.fromEntries(${JSON.stringify(files)}.map(([path, bytes]) => [path, Uint8Array.from(bytes)]));
      const warnings = (window.warnings = []);
      const canvas = document.querySelector('canvas');
      const runtime = await createRuntime({ project, canvas, update: ${JSON.stringify(update)}, onWarning: (text) => warnings.push(text) });
      runtime.start();
      window.moonstage = { runtime };
    </script>`;
  const host = await serveFolder(ENGINE_FOLDER);
  host.intercept = (path, response, bytes) =>
    response
      .setHeader('content-type', path === 'game' ? 'text/html' : 'text/javascript')
      .end(path === 'game' ? html : bytes);
  const visit = async (page) => {
    await page.goto(`${host.url.replace('127.0.0.1', LAN)}game`);
    await page.waitForFunction(() => window.moonstage?.runtime.engine.frames > 12);
    return page;
  };
  return { visit, page: await browser.newPage() };
}

test('a playing game takes a new script and image with no page load, and boots them with the server down', async () => {
  const s = await studio();
  s.release(game(1, RED));
  const { page, visit } = await shipPage(s, game(1, RED));
  await countLoads(page);
  await visit(page);
  expect(await page.evaluate(() => [isSecureContext, typeof crypto.subtle])).toEqual([false, 'undefined']);
  await earn(page, 1);
  expectColor(await coinColor(page), RED);

  s.release(game(10, GREEN));
  await page.evaluate(() =>
    window.moonstage.runtime.evaluate(`scene:addChild(require("moonstage.update_screen"):create({
      onDone = function(live) updated = live end }))`),
  );
  await page.waitForFunction(() => window.moonstage.runtime.evaluate('return updated'));
  await earn(page, 11);
  expectColor(await coinColor(page), GREEN);
  expect([await loads(page), s.blobRequests().length]).toEqual([1, 2]);

  s.host.stop();
  await visit(page);
  await earn(page, 10);
  expectColor(await coinColor(page), GREEN);
  expect(await page.evaluate(() => window.moonstage.runtime.updater.current.sequence)).toBe(2);
});

test('two tabs update at once', async () => {
  const s = await studio();
  const filler = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`res/${i}.txt`, `${i}`]));
  s.release({ ...game(10, GREEN), ...filler });
  const { page, visit } = await shipPage(s, game(1, RED));
  const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void window.open())]);
  for (const tab of await Promise.all([visit(page), visit(other)])) {
    expect(await tab.evaluate(() => [window.warnings, window.moonstage.runtime.updater.current.sequence])).toEqual([
      [],
      1,
    ]);
  }
});

test.each([
  ['in main.lua', 'error("boom")', 1],
  ['in its first frames', 'director:getScheduler():scheduleScriptFunc(function() error("boom") end, 0, false)', 2],
])('after a release fails %s, the page shows the last good one', async (_, fault, pageLoads) => {
  const s = await studio();
  s.release({ ...game(10, GREEN), 'src/main.lua': `${MAIN} ${fault}` });
  const { page, visit } = await shipPage(s, game(1, RED));
  await countLoads(page);
  await visit(page);
  await page.waitForFunction(() => window.moonstage?.runtime.updater.lastFailure?.message.includes('boom'));
  await earn(page, 1);
  expectColor(await coinColor(page), RED);
  expect(await loads(page)).toBe(pageLoads);
});

test('where the browser denies storage, the update runs from memory, with a warning', async () => {
  const s = await studio();
  s.release(game(10, GREEN));
  const { page, visit } = await shipPage(s, game(1, RED));
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('denied', 'SecurityError');
    };
  });
  await earn(await visit(page), 10);
  expect(await page.evaluate(() => window.warnings)).toEqual([
    expect.stringContaining('updates last only until'),
    expect.stringContaining('saves last only'),
  ]);
});

async function develop(files) {
  const root = folder(files);
  const page = await browser.newPage({ viewport: { width: 200, height: 200 } });
  await countLoads(page);
  await page.goto((await browser.serve(root)).url);
  await page.waitForFunction(() => window.moonstage?.runtime?.engine.frames > 0);
  /** Saves files, and waits until the page has reloaded them. */
  const save = async (edits) => {
    const reloaded = page.waitForEvent('console', (message) => message.text().startsWith('Reloaded'));
    writeFiles(root, edits);
    return (await reloaded).text();
  };
  return { root, page, save, overlay: page.getByRole('alert') };
}

test('dev pushes edits to the page, and shows an error with its file and line while the old code runs on', async () => {
  const { root, page, save, overlay } = await develop(game(1, RED));
  await earn(page, 1);
  expect(await save({ 'src/purse.lua': purse(10) })).toContain('changed: purse: WAGE');
  await save({ 'res/coin.png': png(40, 40, BLUE) });
  await earn(page, 11);
  expectColor(await coinColor(page), BLUE);

  writeFiles(root, { 'src/purse.lua': `\n\nerror("<b>typo</b>") ${purse(500)}` });
  expect(await overlay.innerText()).toMatch(/src\/purse\.lua:3: not reloaded[^]*<b>typo<\/b>/);
  await earn(page, 21);
  await save({ 'src/purse.lua': purse(100), 'src/new/folder.lua': 'return 5' });
  await earn(page, 121);
  expect([await overlay.count(), await loads(page)]).toEqual([0, 1]);

  rmSync(join(root, 'res/coin.png'));
  await page.waitForFunction(() => !window.moonstage.runtime.engine.files.exists('/res/coin.png'));
});

test('dev shows a syntax error beside one that comes in every frame, and offers a restart for a stale closure', async () => {
  const ticker = (body) => `return function(word) cc.Director:getInstance():getScheduler():scheduleScriptFunc(function()
    ${body} end, 0, false) end`;
  const { root, page, save, overlay } = await develop({
    'src/main.lua': 'cc.Director:getInstance():runWithScene(cc.Scene:create()) require("ticker")("hi")',
    'src/ticker.lua': ticker('said = 1'),
  });
  const titles = () => overlay.locator('strong').allTextContents();
  const frames = async (count) => {
    const from = await page.evaluate(() => window.moonstage.runtime.engine.frames);
    await page.waitForFunction((until) => window.moonstage.runtime.engine.frames > until, from + count);
  };
  await save({ 'src/ticker.lua': ticker('error(os.clock())') });
  writeFiles(root, { 'src/ticker.lua': ticker('said = = 2') });
  await overlay.getByText('not reloaded').waitFor();
  await frames(3);
  expect(await titles()).toEqual([
    expect.stringContaining('ticker.lua:2: not reloaded'),
    expect.stringContaining('raised an error'),
  ]);
  await save({ 'src/ticker.lua': ticker('said = 2') });
  await frames(3);
  expect([await overlay.count(), await loads(page)]).toEqual([0, 1]);

  await save({ 'src/ticker.lua': ticker('said = word') });
  expect(await overlay.innerText()).toMatch(/needs a restart[^]*ticker: the function at line 1 .* now uses 'word'/);
  await overlay.getByRole('button', { name: 'Restart' }).click();
  await page.waitForFunction(() => window.moonstage?.runtime?.evaluate('return said') === 'hi');
});

test('dev loads the extension that an edit is the first to need, without a restart', async () => {
  const { page, save } = await develop(game(1, RED));
  await save({ 'src/purse.lua': `BODY = cc.PhysicsBody ${purse(10)}` });
  const type = await page.evaluate(() => window.moonstage.runtime.evaluate('return tolua.type(BODY:create())'));
  expect([type, await loads(page)]).toEqual(['cc.PhysicsBody', 1]);
});

test('dev shows an error at the start, and starts again when main.lua is saved', async () => {
  const { root, page, overlay } = await develop({ ...game(1, RED), 'src/purse.lua': 'return nil + 1' });
  expect(await overlay.innerText()).toContain('src/purse.lua:1');
  for (const [count, edit] of [
    [2, { 'src/purse.lua': purse(1) }],
    [3, { 'src/main.lua': `${MAIN} Purse.earn()` }],
  ]) {
    writeFiles(root, edit);
    await page.waitForFunction(
      (n) => sessionStorage.loads === `${n}` && window.moonstage?.runtime?.engine.frames > 0,
      count,
    );
  }
  expect([await overlay.count(), await gold(page)]).toEqual([0, 1]);
});

test("the library's bundle has none of dev's code", () => {
  const seen = new Set();
  const textOf = (name) => {
    const text = seen.has(name) ? '' : readFileSync(join(ENGINE_FOLDER, name), 'utf8');
    seen.add(name);
    return text + [...text.matchAll(/["'`]\.\/([\w.-]+\.js)["'`]/g)].map(([, inner]) => textOf(inner)).join();
  };
  expect([textOf('index.js').includes('new EventSource'), textOf('player.js').includes('new EventSource')]).toEqual([
    false,
    true,
  ]);
});
