import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { CLI } from '../support/cli.js';
import { folder } from '../support/files.js';
import { httpServer, socketServer, until } from '../support/net.js';

// Every name leads to loopback, so a fault in the policy could reach only the test's own server.
const { open, newPage } = useBrowser(['--host-resolver-rules=MAP * 127.0.0.1', '--no-proxy-server']);

const GET = `function get(url)
  local xhr = cc.XMLHttpRequest:new()
  result = nil
  xhr:open("GET", url)
  xhr:registerScriptHandler(function() result = xhr.status .. " " .. xhr.response end)
  xhr:send()
end `;

/** Answers with the path, or redirects to what follows `/to/`. */
const site = () =>
  httpServer(({ url }, response) => {
    response.setHeader('access-control-allow-origin', '*');
    if (url.startsWith('/to/')) response.writeHead(302, { location: url.slice(4) }).end();
    else response.end(url);
  });

/** Runs `dev`, and opens its page, whose frames run in real time. */
async function dev(args, viewport) {
  const child = spawn(process.execPath, [CLI, 'dev', ...args, '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => child.kill());
  let output = '';
  child.stdout.on('data', (data) => (output += data));
  const [url] = await vi.waitUntil(() => /http:\S+/.exec(output), { timeout: 30_000 });
  const page = await newPage({ viewport });
  const [errors, frames] = [[], []];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => socket.url().endsWith('/dialogs') && frames.push(JSON.parse(payload))),
  );
  await page.goto(url);
  await page.waitForFunction(() => window.moonstage?.runtime?.engine.frames > 0);
  const lua = (source) =>
    page.evaluate(
      (chunk) => window.moonstage.runtime.evaluate(chunk),
      `local scene = cc.Director:getInstance():getRunningScene() ${source}`,
    );
  return { page, errors, frames, lua, get: (expression) => lua(`return ${expression}`) };
}

test('in the dialog example, a tap on the keeper brings his dialog over a socket, then its next step, then the reward', async () => {
  const { page, errors, frames, lua, get } = await dev(['examples/dialog'], { width: 390, height: 600 });
  const PANEL = 'scene:getChildByName("DialogPanel")';
  const shown = () => get(`${PANEL} and ${PANEL}.screen.text or ""`);
  async function click(point) {
    const { x, y } = await page.evaluate((at) => window.moonstage.runtime.engine.view.toFrame(at), await get(point));
    await page.mouse.click(x, y);
  }
  await expect.poll(() => get('scene.hud.statusText:getString()')).toBe('Online');
  await click('scene.glade.keeper:convertToWorldSpace(cc.p(0, 40))');
  await expect.poll(shown).toContain('A traveller');
  await click(`${PANEL}:getButtonPosition(1)`);
  await expect.poll(shown).toContain('Which flame');
  await click(`${PANEL}:getButtonPosition(3)`);
  await expect.poll(shown).toContain('one rose flame');
  expect(await get('{ scene.hud.coins:getString(), scene.hero.lantern:isVisible() }')).toEqual(['25', true]);

  // A modified client: a repeated choice, a stale one and a forged one.
  const [greeting, flames, farewell] = frames.filter(({ type }) => type === 'dialog').map(({ id }) => id);
  for (const [id, choice] of [
    [flames, 'rose'],
    [greeting, 'lantern'],
    [farewell, 'amber'],
  ]) {
    await lua(`scene.dialogs.link:send({ type = "choose", id = "${id}", choice = "${choice}" })`);
  }
  await expect
    .poll(() => frames.filter(({ type }) => type === 'refused').map(({ reason }) => reason))
    .toEqual(['repeated', 'stale', 'not-offered']);
  expect(frames.flatMap(({ rewards = [] }) => rewards)).toHaveLength(1);

  await page.reload();
  await page.waitForFunction(() => window.moonstage?.runtime?.engine.frames > 0);
  await expect.poll(() => get('scene.hud.coins:getString()')).toBe('25');
  expect(errors).toEqual([]);
});

test("Lua uses the browser's WebSocket and fetch", async () => {
  const url = await socketServer((socket) => socket.on('message', (data, binary) => socket.send(data, { binary })));
  const game = await open(`${GET} get("${(await site()).url}/to//月")
    heard, ws = {}, cc.WebSocket:create("${url}")
    ws:registerScriptHandler(function() ws:sendString("月") ws:sendString("\\0\\255") end, cc.WEBSOCKET_OPEN)
    ws:registerScriptHandler(function(data) table.insert(heard, data) end, cc.WEBSOCKET_MESSAGE)`);
  await until(game, 'result and #heard == 2');
  expect(await game.get('{ result, heard }')).toEqual(['200 /%E6%9C%88', ['月', [0, 255]]]);
});

test('dev --offline holds scripts to loopback and --allow-host, redirects included', async () => {
  const { url, port, requests } = await site();
  const root = folder({ 'src/main.lua': GET });
  const game = await dev([root, '--offline', '--allow-host', 'api.test'], { width: 100, height: 100 });
  const fetched = async (address) => (
    await game.lua(`get("${address}")`),
    vi.waitUntil(() => game.get('result'), { timeout: 15_000 })
  );
  expect(await fetched(`${url}/to/http://localhost:${port}/near`)).toBe('200 /near');
  expect(await fetched(`${url}/to/http://api.test:${port}/listed`)).toBe('200 /listed');
  expect(await fetched(`http://live.test:${port}/direct`)).toBe('0 ');
  expect(await fetched(`${url}/to/http://live.test:${port}/redirected`)).toBe('0 ');
  expect(requests.filter(({ headers }) => headers.host.startsWith('live.test'))).toEqual([]);
});

test('each GET asks the server, however long it lets answers be cached', async () => {
  let count = 0;
  const headers = { 'access-control-allow-origin': '*', 'cache-control': 'max-age=600' };
  const { url } = await httpServer((_, response) => response.writeHead(200, headers).end(String(++count)));
  const game = await open(`answers = {}
    local function ask()
      local xhr = cc.XMLHttpRequest:new()
      xhr:open("GET", "${url}/news")
      xhr:registerScriptHandler(function() table.insert(answers, xhr.response) if #answers < 3 then ask() end end)
      xhr:send()
    end
    ask()`);
  await until(game, '#answers == 3');
  expect(await game.get('answers')).toEqual(['1', '2', '3']);
});
