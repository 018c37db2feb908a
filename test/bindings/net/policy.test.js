import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { Network } from '../../../core/net/network.ts';
import { moonstage } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { play } from '../../support/game.js';
import { httpServer, until } from '../../support/net.js';

// Every name here that is not loopback goes to a mock, so a fault in the policy could reach no other machine.

afterEach(() => vi.unstubAllGlobals());

const GET = `function get(url, method, body)
  local xhr = cc.XMLHttpRequest:new()
  status = nil
  xhr:open(method or "GET", url)
  xhr:setRequestHeader("Authorization", "secret")
  xhr:registerScriptHandler(function() status, response = xhr.status, xhr.response print(url, status) end)
  xhr:send(body)
end `;

/** What a game's attempts at an address, by HTTP and by WebSocket, came to. */
async function attempt(host, allowHosts) {
  const game = await play(GET, {}, { allowHosts });
  const transport = {
    fetch: vi.fn(async () => new Response('ok')),
    connect: vi.fn(() => {
      throw new Error('a mock');
    }),
  };
  game.runtime.engine.service(Network).transport = transport;
  game.lua(
    `get("http://" .. ... .. "/")
    cc.WebSocket:create("ws://" .. ... .. "/"):registerScriptHandler(function() closed = true end, cc.WEBSOCKET_CLOSE)`,
    host,
  );
  await until(game, 'status and closed');
  const calls = transport.fetch.mock.calls.length + transport.connect.mock.calls.length;
  return { status: game.get('status'), calls, warnings: game.warnings.length };
}

test.each(['localhost', 'LOCALHOST:81', '127.0.0.1', '127.9.9.9', '127.1', '[::1]', 'api.example:8443'])(
  '%s is allowed',
  async (host) => {
    expect(await attempt(host, ['API.example'])).toEqual({ status: 200, calls: 2, warnings: 0 });
  },
);

test.each([
  'live.example',
  'sub.api.example',
  'localhost.example',
  '127.0.0.1.example',
  '127.0.0.1@live.example',
  'live.example#@127.0.0.1',
  '192.0.2.1',
  '[2001:db8::1]',
])('%s fails with one warning, and with nothing attempted', async (host) => {
  expect(await attempt(host, ['api.example'])).toEqual({ status: 0, calls: 0, warnings: 1 });
});

test('without a list, any host is allowed', async () => {
  expect(await attempt('live.example', undefined)).toMatchObject({ status: 200, calls: 2 });
});

test('a redirect to another host fails before anything is sent there', async () => {
  const fetch = vi.fn(async () => Response.redirect('http://live.example/', 302));
  vi.stubGlobal('fetch', fetch);
  const game = await play(`${GET} get("http://127.0.0.1/")`, {}, { allowHosts: [] });
  await until(game, 'status');
  expect(game.get('status')).toBe(0);
  expect(fetch.mock.calls.map(([url, { redirect }]) => [url.href, redirect])).toEqual([
    ['http://127.0.0.1/', 'manual'],
  ]);
});

test.each([
  [302, 'GET '],
  [307, 'POST data'],
])('a %d within loopback is followed as a browser would, without the credentials', async (code, seen) => {
  const target = await httpServer(({ method, body }, response) => response.end(`${method} ${body}`));
  const { url } = await httpServer((_, response) => response.writeHead(code, { location: target.url }).end());
  const game = await play(`${GET} get("${url}", "POST", "data")`, {}, { allowHosts: [] });
  await until(game, 'status');
  expect([game.get('response'), target.requests[0].headers.authorization]).toEqual([seen, undefined]);
});

test('a redirect that loops fails', async () => {
  const { url, requests } = await httpServer((_, response) => response.writeHead(302, { location: '/' }).end());
  const game = await play(`${GET} get("${url}")`, {}, { allowHosts: [] });
  await until(game, 'status');
  expect([game.get('status'), requests.length]).toEqual([0, 21]);
});

test('a WebSocket follows no redirect', async () => {
  const target = await httpServer();
  const { port } = await httpServer((_, response) => response.writeHead(302, { location: target.url }).end());
  const game = await play(
    `cc.WebSocket:create("ws://127.0.0.1:${port}"):registerScriptHandler(function() closed = true end, 2)`,
  );
  await until(game, 'closed');
  expect(target.requests).toEqual([]);
});

test('openURL is held to the same hosts', async () => {
  const game = await play('', {}, { allowHosts: ['api.example'] });
  game.runtime.engine.platform.openUrl = () => true;
  const opens = (url) => game.lua('return cc.Application:getInstance():openURL(...)', url);
  expect([opens('https://api.example/'), opens('https://live.example/')]).toEqual([true, false]);
});

test('run holds scripts to loopback and --allow-host', async () => {
  const root = folder({
    'src/main.lua': `${GET} get("http://live.example/") get("http://api.example/") get("http://localhost/")`,
    'mock.mjs': 'globalThis.fetch = async (url) => (console.log("fetched", url.host), new Response("ok"));',
  });
  const env = { ...process.env, NODE_OPTIONS: `--import=${pathToFileURL(join(root, 'mock.mjs')).href}` };
  const { code, stdout, stderr } = await moonstage(['run', root, '--allow-host', 'api.example'], { env });
  expect(code).toBe(0);
  expect(stdout.match(/fetched .*/g)).toEqual(['fetched api.example', 'fetched localhost']);
  expect(stdout).toContain('http://live.example/\t0');
  expect(stderr).toContain('live.example cannot be reached');
});

test.each(['https://api.example', 'api.example:80', '*.example', ''])('"%s" is refused as a host', async (name) => {
  await expect(play('', {}, { allowHosts: [name] })).rejects.toThrow('is not a host');
});

test('a bad --allow-host is wrong usage', async () => {
  expect(await moonstage(['run', '.', '--allow-host', 'a/b'])).toMatchObject({ code: 2 });
});
