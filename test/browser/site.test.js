import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MINIMAL_GAME, SCRIPT_LIMIT, scriptBytes } from '../../bench/support/sites.ts';
import { writeKeys } from '../../cli/release/publish.ts';
import { useBrowser } from '../support/browser.js';
import { moonstage } from '../support/cli.js';
import { BLUE, folder, png, readPng, RED, writeFiles } from '../support/files.js';
import { STAGE } from '../support/game.js';
import { serveSite } from '../support/static-site.js';
import { serveFromThread } from '../support/thread-host.js';

const { newPage } = useBrowser();
const STRICT = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };
const TREE = '<tree format="1"><cc.Sprite image="res/b.png" position="150 100"/></tree>';

async function visit(url, prepare) {
  const page = await newPage({ viewport: { width: 200, height: 200 } });
  const logged = [];
  page.on('console', (message) => /GL Driver|GPU stall/.test(message.text()) || logged.push(message.text()));
  page.on('pageerror', (error) => logged.push(error.message));
  await prepare?.(page);
  await page.goto(url);
  return { page, logged };
}

async function build(root, ...flags) {
  const site = folder();
  const stderr = flags.includes('--force') ? expect.stringContaining('warning: ') : '';
  expect(await moonstage(['build', root, '--out', site, ...flags])).toMatchObject({ code: 0, stderr });
  return site;
}

test('a site plays under a sub-path and a strict policy, from its atlas, after a loading bar', async () => {
  const main = `${STAGE}
    scene:addChild(cc.Sprite:create("a.png"):setPosition(50, 100))
    scene:addChild(require("moonstage.tree").load("b.xml"))
    scene:runAction(cc.Sequence:create(cc.DelayTime:create(0.1), cc.CallFunc:create(function()
      print("draw calls " .. driver.stats().drawCalls)
    end)))`;
  const site = await build(
    folder({ 'src/main.lua': main, 'res/a.png': png(40, 40, RED), 'res/b.png': png(40, 40, BLUE), 'res/b.xml': TREE }),
    '--vm',
    'fengari',
  );
  const { url, strays } = await serveSite(site, { headers: STRICT });
  const held = [];
  const { page, logged } = await visit(url, (opened) => opened.route('**/blobs/*', (route) => held.push(route)));
  await expect.poll(() => held.length).toBe(3);
  await held[0].continue();
  await expect.poll(() => page.locator('progress').evaluate((bar) => bar.value > 0 && bar.value < 1)).toBe(true);
  await Promise.all(held.slice(1, 3).map((route) => route.continue()));
  await expect.poll(() => held.length).toBe(4);
  await held[3].continue();

  await expect.poll(() => logged).toEqual(['draw calls 1']);
  const { data } = readPng(await page.screenshot());
  expect([50, 150].map((x) => [...data.subarray(4 * (200 * 100 + x)).subarray(0, 3)])).toEqual([RED, BLUE]);
  await page.keyboard.press('Control+Backquote');
  expect([strays, await page.locator('button').count()]).toEqual([[], 0]);
});

test('a site with a key takes the releases put in its folder, and says so when it cannot load', async () => {
  const [keys, root] = [folder(), folder({ 'src/main.lua': 'print("built")' })];
  writeKeys(keys);
  const site = await build(root, '--public-key', join(keys, 'public.pem'));
  writeFiles(root, { 'src/main.lua': 'print("released")' });
  await moonstage(['release', root, '--key', join(keys, 'private.pem'), '--out', site]);
  const { url, served } = await serveSite(site);
  const fetched = [];
  const { page, logged } = await visit(url, (opened) => {
    opened.on('request', (request) => fetched.push(request.url()));
    return opened.route('**/blobs/*', (route) => route.fulfill({ status: 503 }), { times: 1 });
  });
  expect(await page.getByRole('alert').textContent()).toContain(
    'cannot download src/main.lua: the server answered 503',
  );
  logged.length = 0;
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect.poll(() => logged).toEqual(['released']);
  expect(fetched.join()).toContain('/compiled-');
  expect([...served.values()].some((bytes) => Buffer.from(bytes).includes('lua_newstate'))).toBe(false);
});

test('a site from before lists of extensions finds what its scripts name, in a .luac too', async () => {
  const site = await build(
    folder({ 'src/main.lua': 'require "shop"', 'src/shop.luac': 'print(tolua.type(ccui.Button:create()))' }),
  );
  const { extensions, ...older } = JSON.parse(readFileSync(join(site, 'project.json'), 'utf8'));
  expect(Object.keys(extensions).filter((name) => extensions[name])).toEqual(['ui']);
  writeFiles(site, { 'project.json': JSON.stringify(older) });
  const { logged } = await visit((await serveSite(site)).url);
  await expect.poll(() => logged).toEqual(['ccui.Button']);
});

test('a site fetches fengari only where its host forbids generated code, and plays there too', async () => {
  const site = await build(folder({ 'src/main.lua': 'print("played", select(2, loadstring("return {,}", "=a")))' }));
  const outcomes = [];
  for (const headers of [{}, STRICT]) {
    const { url, served } = await serveSite(site, { headers });
    const { logged } = await visit(url);
    await expect.poll(() => logged.at(-1)).toBe("played\ta:1: unexpected symbol near ','");
    const hasFengari = [...served.values()].some((bytes) => Buffer.from(bytes).includes('lua_newstate'));
    outcomes.push([hasFengari, logged.some((line) => line.includes('forbids generated code'))]);
  }
  expect(outcomes).toEqual([
    [false, false],
    [true, true],
  ]);
});

test("a minimal game's page fetches under 250 kB of gzipped JavaScript", async () => {
  const host = await serveSite(await build(folder({ 'src/main.lua': MINIMAL_GAME })));
  expect(await scriptBytes(await newPage(), host)).toBeLessThan(SCRIPT_LIMIT);
});

test('a game that computes names finds them all offline, in scripts that its page announced', async () => {
  const main = `local scene = cc.Scene:create()
    cc.Director:getInstance():runWithScene(scene)
    local keys = cc.EventListenerKeyboard:create()
    keys:registerScriptHandler(function()
      local dots = require("moon" .. "stage.red_dots")
      print(tolua.type(_G["cc" .. "ui"].Button:create()), tolua.type(cc["Part" .. "icleSun"]:create()), type(dots))
    end, cc.Handler.EVENT_KEYBOARD_PRESSED)
    scene:getEventDispatcher():addEventListenerWithFixedPriority(keys, 1)
    local _ = cc.PhysicsBody`;
  const { url, served, close } = await serveSite(await build(folder({ 'src/main.lua': main })));
  const { page, logged } = await visit(url);
  await page.locator('main').waitFor({ state: 'detached' });
  close();
  await page.locator('canvas').press('a');
  await expect.poll(() => logged).toEqual(['ccui.Button\tcc.ParticleSun\ttable']);
  const html = String(Buffer.from(served.get('index.html')));
  expect([...served.keys()].filter((path) => path.endsWith('.js') && !html.includes(path))).toEqual([]);
});

test('a game that fails before it draws says why, as text, and one that draws after all does not', async () => {
  const failing = await visit(
    (await serveSite(await build(folder({ 'src/main.lua': 'error("<b>no</b>")' }), '--force'))).url,
  );
  expect(await failing.page.getByRole('alert').textContent()).toBe(
    'The game could not start: src/main.lua:1: <b>no</b>',
  );
  const main = `${STAGE} scene:runAction(cc.Sequence:create(cc.DelayTime:create(0.1), cc.CallFunc:create(function()
    scene:addChild(cc.LayerColor:create(cc.c4b(255, 0, 0, 255))) print("drawn") end))) error("harmless")`;
  const { page, logged } = await visit((await serveSite(await build(folder({ 'src/main.lua': main }), '--force'))).url);
  await expect.poll(() => logged).toContain('drawn');
  await page.locator('main').waitFor({ state: 'detached' });
});

test("an update at the start says so, and its frame size is used, with a device pixel to each of the canvas's", async () => {
  const frame = (width, height) => JSON.stringify({ init_cfg: { width, height } });
  const main = 'local size = cc.Director:getInstance():getOpenGLView():getFrameSize() print(size.width, size.height)';
  const [keys, root] = [folder(), folder({ 'src/main.lua': main, 'config.json': frame(480, 320) })];
  writeKeys(keys);
  const site = await build(root, '--public-key', join(keys, 'public.pem'));
  writeFiles(root, { 'config.json': frame(960, 640) });
  await moonstage(['release', root, '--key', join(keys, 'private.pem'), '--out', site]);
  const { page, logged } = await visit((await serveSite(site)).url, async (opened) => {
    await opened.setViewportSize({ width: 1024, height: 768 });
    await opened.addInitScript(() => {
      const look = () => (window.said ||= document.querySelector('[role=status]')?.textContent);
      new MutationObserver(look).observe(document, { childList: true, subtree: true });
    });
  });
  await expect.poll(() => logged).toEqual(['960\t640']);
  const seen = await page.evaluate(() => {
    const canvas = document.querySelector('canvas');
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [
      window.said,
      canvas.width,
      canvas.height,
      ...[left, top, width, height].map((n) => Math.round(100 * n) / 100),
    ];
  });
  expect(seen).toEqual(['Updating the game…', 1024, 683, 0, 43, 1024, 683]);
});

test('a built site keeps its saves, and reads a large one under its own policy', async () => {
  const root = folder({
    'src/main.lua': `local files = cc.FileUtils:getInstance()
      local path = files:getWritablePath() .. "slot"
      print(files:getFileSize(path), #files:getStringFromFile(path))
      files:writeStringToFile(("x"):rep(100000), path)`,
  });
  const site = folder();
  await moonstage(['build', root, '--out', site]);
  const [host, page, said] = [await serveSite(site), await newPage(), []];
  page.on('console', (message) => said.push(message.text()));
  await page.goto(host.url);
  await expect.poll(() => said).toContain('-1\t0');
  await page.reload();
  await expect.poll(() => said).toContain('100000\t100000');
  expect(said.filter((line) => line.includes('Content Security Policy'))).toEqual([]);
});

test('a large site draws before the rest has come, and says so when a file that it waits for cannot be had', async () => {
  const main = `${STAGE} scene:addChild(cc.Sprite:create("a.png"):setPosition(100, 100))
    local keys = cc.EventListenerKeyboard:create()
    keys:registerScriptHandler(function() require("shop") end, cc.Handler.EVENT_KEYBOARD_PRESSED)
    scene:getEventDispatcher():addEventListenerWithFixedPriority(keys, 1)`;
  const files = { 'src/main.lua': main, 'res/a.png': png(40, 40, RED), 'src/shop.lua': `--${'.'.repeat(300_000)}` };
  const site = await build(folder(files), '--no-atlas');
  const host = await serveFromThread(site);
  const { sha256 } = JSON.parse(readFileSync(join(site, 'project.json'), 'utf8')).files['src/shop.lua'];
  host.fail({ match: sha256, fault: 404 });
  const { page } = await visit(`${host.url}index.html`);
  await page.locator('main').waitFor({ state: 'detached' });
  await expect
    .poll(async () => [...readPng(await page.screenshot()).data.subarray(4 * 20_100, 4 * 20_100 + 3)])
    .toEqual(RED);
  const html = readFileSync(join(site, 'index.html'), 'utf8');
  expect(host.requests().filter((path) => path.endsWith('.js') && !html.includes(path))).toEqual([]);
  await page.locator('canvas').press('a');
  expect(await page.getByRole('alert').textContent()).toBe(
    'The game has stopped: cannot download src/shop.lua: the server answered 404',
  );
});
