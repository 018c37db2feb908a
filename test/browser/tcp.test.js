import { expect, onTestFinished, test, vi } from 'vitest';
import { createGateway } from '../../server/index.ts';
import { useBrowser } from '../support/browser.js';
import { folder } from '../support/files.js';
import { until } from '../support/net.js';
import { onlineExample } from '../support/online.js';
import { closedPort, tcpServer } from '../support/tcp.js';

const { open, newPage, serve } = useBrowser();

test('a page reaches TCP servers through the gateway of moonstage.json', async () => {
  const [echo, sink, closed] = [await tcpServer(), await tcpServer(() => undefined), await closedPort()];
  const gateway = await createGateway({ allow: [echo.port, sink.port, closed].map((port) => `localhost:${port}`) });
  onTestFinished(() => gateway.close());
  const game = await open(
    `require "socket"
    tcp = socket.tcp() tcp:settimeout(10)
    print(tcp:connect("localhost", ${echo.port}), tcp:send(("\\0\\255"):rep(1e6)), socket.dns.getaddrinfo("a.invalid")[1].family)
    tcp:settimeout(0) got = ""
    local brief = socket.connect("localhost", ${sink.port}) brief:send("report") brief:close()
    polled = socket.tcp() polled:settimeout(0) print(polled:connect("localhost", ${closed}))
    print(polled:connect("localhost", ${closed}))
    doomed = socket.connect("localhost", ${closed})
    print(select(2, pcall(doomed.receive, doomed)):match("browser cannot wait")) doomed:settimeout(0)`,
    { 'moonstage.json': JSON.stringify({ gateway: gateway.url }) },
  );
  expect(game.printed).toEqual([
    '1\t2000000\tinet',
    'nil\ttimeout',
    'nil\tOperation already in progress',
    'browser cannot wait',
  ]);
  await until(game, () => game.lua('got = got .. select(3, tcp:receive("*a")) return got == ("\\0\\255"):rep(1e6)'));
  await until(game, `select(2, polled:connect("localhost", ${closed})) == "connection refused"`);
  await until(game, 'select(2, doomed:receive()) == "closed"');
  expect(Buffer.concat(await (await vi.waitUntil(() => sink.sockets[0])).toArray()).toString()).toBe('report');
  expect(await game.get('select(2, pcall(function() repeat until tcp:receive(1) end))')).toContain(
    'a loop keeps asking',
  );
  await game.lua('tcp:send("end") tcp:shutdown("send")');
  await until(game, '#socket.select({ tcp }, nil, 0) == 1');
  expect(await game.get('(tcp:receive(3))')).toBe('end');
  await until(game, 'select(2, tcp:receive()) == "closed"');
});

test('with no gateway, connecting fails at once and says why', async () => {
  const game = await open('print(require("socket").connect("localhost", 1))');
  expect([game.printed, game.warnings]).toEqual([
    ['nil\tNetwork is unreachable'],
    [expect.stringContaining('`gateway`')],
  ]);
});

test('dev has a gateway built in, which is held to loopback', async () => {
  const { port } = await tcpServer();
  const main = `local socket = require "socket"
    local tcp = socket.tcp() tcp:settimeout(0) tcp:connect("127.0.0.1", ${port})
    socket.select(nil, { tcp }, 5)
    tcp:send(select(2, socket.connect("game.invalid", ${port})) .. "\\n")
    cc.Director:getInstance():getScheduler():scheduleScriptFunc(function() answer = answer or tcp:receive() end, 0, false)`;
  const server = await serve(
    folder({ 'src/main.lua': main, 'moonstage.json': '{ "gateway": "wss://live.invalid/" }' }),
  );
  const page = await newPage();
  await page.goto(server.url);
  await expect
    .poll(() => page.evaluate(() => window.moonstage?.runtime?.evaluate('return answer')))
    .toBe('Network is unreachable');
});

test("in the online example, a player signs in with the page's SDK, and a click comes back from the server", async () => {
  const server = await serve((await onlineExample()).root);
  const page = await newPage({ viewport: { width: 960, height: 640 } });
  const standing = () =>
    page.evaluate(() =>
      window.moonstage.runtime
        .evaluate(`local label = cc.Director:getInstance():getRunningScene().standings:getChildren()[1]
        return label and label:getString()`),
    );
  await page.goto(server.url);
  await page.getByLabel('Your name').fill('Ada');
  // A site keeps its loading bar while anything is loading, which a player who is signing in is not.
  await page.waitForFunction(() => window.moonstage?.runtime?.engine.background.loading === false);
  await page.keyboard.press('Enter');
  await expect.poll(standing).toBe('Ada (you): 0');
  await page.mouse.click(60, 580);
  await expect.poll(standing).toBe('Ada (you): 1');
});
