import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { devGateway } from '../../cli/dev/dev-gateway.ts';
import { createGateway } from '../../server/index.ts';
import { CLI, moonstage } from '../support/cli.js';
import { httpServer } from '../support/net.js';
import { closedPort, tcpServer } from '../support/tcp.js';

async function gatewayTo(ports, options = {}) {
  const refusals = [];
  const allow = ports.map((port) => `127.0.0.1:${port}`);
  const gateway = await createGateway({ allow, onRefusal: (message) => refusals.push(message), ...options });
  onTestFinished(() => gateway.close());
  return { url: gateway.url, refusals, to: (port) => `${gateway.url}?target=127.0.0.1:${port}` };
}

/** An open client, or the status of the refusal. */
function dial(url, options) {
  const client = new WebSocket(url, ['binary'], options);
  const chunks = [];
  client.on('message', (data) => chunks.push(data));
  onTestFinished(() => client.terminate());
  return new Promise((resolve) => {
    client.on('open', () => resolve(Object.assign(client, { bytes: () => Buffer.concat(chunks) })));
    client.on('error', ({ message }) => resolve(Number(/\d+/.exec(message))));
  });
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

test('bytes are relayed both ways, and an empty frame ends the sending side', async () => {
  const { port } = await tcpServer();
  const client = await dial((await gatewayTo([port])).url);
  client.send(Buffer.of(0, 255));
  client.send(Buffer.of(7));
  client.send(Buffer.alloc(0));
  expect((await once(client, 'close'))[0]).toBe(1000);
  expect([...client.bytes()]).toEqual([0, 255, 7]);
});

test('only listed targets are reached, and only from listed origins', async () => {
  const [listed, other, closed] = [await tcpServer(), await tcpServer(), await closedPort()];
  const { url, to, refusals } = await gatewayTo([listed.port, closed], { origins: ['https://play.example/'] });
  const targets = [
    '',
    `localhost:${listed.port}`,
    `127.0.0.1:${listed.port}-65535`,
    `a@127.0.0.1:${listed.port}`,
    '%0A%1B',
  ];
  for (const target of targets) expect(await dial(`${url}?target=${target}`)).toBe(403);
  expect(await dial(to(other.port))).toBe(403);
  expect(await dial(to(listed.port), { origin: 'https://play.example.evil' })).toBe(403);
  expect(await dial(to(listed.port), { origin: 'null' })).toBe(403);
  expect([listed.sockets, other.sockets]).toEqual([[], []]);
  expect(await dial(to(closed))).toBe(502);
  expect(refusals.join('')).toMatch(/^[ -~]*ECONNREFUSED$/);
  expect(await dial(to(listed.port), { origin: 'https://play.example' })).toBeInstanceOf(WebSocket);
});

test("by default only loopback's pages may connect, whatever Host says", async () => {
  const { port } = await tcpServer();
  const { url } = await gatewayTo([`${port - 1}-${port}`]);
  const address = `${url}?target=127.0.0.1:${port}`;
  expect(await dial(address, { origin: 'http://a.example', headers: { host: 'a.example' } })).toBe(403);
  expect(await dial(address, { origin: 'http://localhost:8080' })).toBeInstanceOf(WebSocket);
});

test('connections are limited in all and by address, and a place is freed when one ends', async () => {
  const { port } = await tcpServer();
  const { url } = await gatewayTo([port], { trustProxy: true, limits: { connections: 2, connectionsPerAddress: 1 } });
  const from = (addresses) => dial(url, { headers: { 'x-forwarded-for': addresses } });
  const first = await from('192.0.2.1');
  expect(await from('192.0.2.9, 192.0.2.1')).toBe(429);
  await from('192.0.2.2');
  expect(await from('192.0.2.3')).toBe(503);
  first.terminate();
  await expect.poll(() => from('192.0.2.1')).toBeInstanceOf(WebSocket);
});

test('an IPv6 /64 counts as one address, and so does an IPv4 address in either spelling', async () => {
  const { port } = await tcpServer();
  const { url, refusals } = await gatewayTo([port], { trustProxy: true, limits: { connectionsPerAddress: 1 } });
  const from = (address) => dial(url, { headers: { 'x-forwarded-for': address } });
  for (const [first, same] of [
    ['2001:db8::1', '2001:0DB8:0:0:a:b:c:d'],
    ['2001:db8:0:1::', '2001:db8::1:2:3:4:5%eth0'],
    ['::ffff:192.0.2.1', '192.0.2.1'],
    ['192.0.2.2', '::ffff:c000:202'],
  ]) {
    expect([await from(first), await from(same)]).toEqual([expect.any(WebSocket), 429]);
  }
  expect(refusals[0]).toBe('"2001:db8:0:0::/64" already has 1 connections');
});

test('sockets that do not upgrade are limited by address, in all and in time, and do not keep a player out', async () => {
  const { port } = await tcpServer();
  async function silent({ url }) {
    const socket = connect(new URL(url).port, '127.0.0.1').resume();
    onTestFinished(() => socket.destroy());
    return once(socket, 'connect').then(() => socket);
  }
  const direct = await gatewayTo([port], { limits: { connectionsPerAddress: 2 } });
  await dial(direct.url);
  const held = [await silent(direct), await silent(direct)];
  await once(await silent(direct), 'close');
  expect(direct.refusals).toEqual(['127.0.0.1 already has 2 sockets that have not upgraded']);
  held[0].destroy();
  await expect.poll(() => dial(direct.url)).toBeInstanceOf(WebSocket);

  const proxied = await gatewayTo([port], { trustProxy: true, limits: { connections: 2, connectionsPerAddress: 1 } });
  const [oldest] = [await silent(proxied), await silent(proxied)];
  const [player] = await Promise.all([dial(proxied.url), once(oldest, 'close')]);
  expect(player).toBeInstanceOf(WebSocket);
  expect(proxied.refusals).toEqual(['there are already 2 sockets that have not upgraded']);

  const hasty = await gatewayTo([port], { limits: { connectMs: 20 } });
  await once(await silent(hasty), 'close');
  expect(hasty.refusals).toEqual(['a socket of 127.0.0.1 did not upgrade in time']);
});

test('a text frame, a huge frame or silence ends a connection, and its server hears of it', async () => {
  const { port, sockets } = await tcpServer();
  const { url } = await gatewayTo([port]);
  for (const [data, code] of [
    ['text', 1003],
    [Buffer.alloc(2 ** 20 + 1), 1009],
  ]) {
    const client = await dial(url);
    client.send(data);
    expect((await once(client, 'close'))[0]).toBe(code);
  }
  await once(await dial((await gatewayTo([port], { limits: { heartbeatMs: 20 } })).url, { autoPong: false }), 'close');
  await expect.poll(() => sockets.map(({ destroyed }) => destroyed)).toEqual([true, true, true]);
  expect(sockets.map(({ bytesRead }) => bytesRead)).toEqual([0, 0, 0]);
});

test('a side that does not read holds the other back, and all arrives when it does', async () => {
  const [count, piece] = [48, Buffer.alloc(2 ** 20, 'moon')];
  const { port, sockets } = await tcpServer((socket) => socket.pause());
  const client = await dial((await gatewayTo([port])).url);
  const server = await vi.waitUntil(() => sockets[0]);
  client.pause();
  for (let i = 0; i < count; i++) {
    client.send(piece);
    server.write(piece);
  }
  await pause(500);
  expect(Math.min(client.bufferedAmount, server.writableLength)).toBeGreaterThan(8 * piece.length);
  client.resume();
  server.resume();
  await expect.poll(() => server.bytesRead).toBe(count * piece.length);
  server.end();
  await once(client, 'close');
  expect(client.bytes().equals(Buffer.alloc(count * piece.length, 'moon'))).toBe(true);
});

test('a client that its server holds back is not taken for a silent one', async () => {
  const [count, piece] = [24, Buffer.alloc(2 ** 20)];
  const { port, sockets } = await tcpServer((socket) => socket.pause());
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const client = await dial((await gatewayTo([port])).url);
  for (let i = 0; i < count; i++) client.send(piece);
  for (let left; left !== client.bufferedAmount; await pause(300)) left = client.bufferedAmount;
  vi.advanceTimersByTime(300_000);
  vi.useRealTimers();
  sockets[0].resume();
  await expect.poll(() => client.readyState !== WebSocket.OPEN || sockets[0].bytesRead).toBe(count * piece.length);
});

test("dev's gateway gives another machine the listed hosts alone", async () => {
  const { port } = await tcpServer();
  async function outcome(hosts, remoteAddress, host = '127.0.0.1') {
    const [gateway, http] = [devGateway(hosts, () => true), await httpServer()];
    onTestFinished(() => gateway.close());
    http.server.on('connection', (socket) => Object.defineProperty(socket, 'remoteAddress', { value: remoteAddress }));
    http.server.on('upgrade', gateway.upgrade);
    const client = await dial(`ws://127.0.0.1:${http.port}/?target=${host}:${port}`);
    return typeof client === 'number' ? client : 'open';
  }
  expect(await outcome([], '::ffff:127.0.0.1')).toBe('open');
  expect(await outcome([], '127.0.0.1', 'game.invalid')).toBe(403);
  expect(await outcome([], '192.0.2.1')).toBe(403);
  expect(await outcome(['127.0.0.1'], '192.0.2.1')).toBe('open');
});

test('the command relays until it is stopped, and refuses a wrong target', async () => {
  const { port } = await tcpServer();
  const child = spawn(process.execPath, [CLI, 'gateway', '--allow', `127.0.0.1:${port}`, '--port', '0']);
  onTestFinished(() => child.kill());
  const client = await dial(/ws:\S+/.exec((await once(child.stdout, 'data'))[0])[0]);
  client.send(Buffer.from('hi'));
  expect(String((await once(client, 'message'))[0])).toBe('hi');
  child.kill();
  expect((await once(child, 'exit'))[0]).toBe(0);
  const wrong = await moonstage(['gateway', '--allow', '127.0.0.1']);
  expect([wrong.code, wrong.stderr]).toEqual([2, expect.stringContaining('give HOST:PORT')]);
});
