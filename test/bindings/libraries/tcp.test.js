// The expected results are LuaSocket's, on Linux.

import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { Network } from '../../../core/net/network.ts';
import { play } from '../../support/game.js';
import { until } from '../../support/net.js';
import { closedPort, tcpServer, threadServer } from '../../support/tcp.js';

const open = (port, main, options) => play(`require "socket" host, port = "127.0.0.1", ${port} ${main}`, {}, options);

/** Echoes, but for two words. */
function talker(socket) {
  socket.on('end', () => socket.end('fin'));
  socket.on('data', (data) => {
    if (data.toString() === 'bye') socket.end('last');
    else if (data.toString() === 'slow') setTimeout(() => socket.write('late\n'), 50);
    else socket.write(data);
  });
}

test('a game connects without blocking, polls each frame, and sees the server close', async () => {
  const { port, sockets } = await tcpServer();
  const game = await open(
    port,
    'tcp = socket.tcp() tcp:settimeout(0) print(tcp:connect(host, port)) got, rest = "", ""',
  );
  await until(game, 'tcp:connect(host, port) == 1');
  game.lua('print(tcp:connect(host, port)) print(tcp:receive("*a")) print(tcp:send("a\\0\\255"))');
  await until(game, () => game.lua('got = got .. select(3, tcp:receive("*a")) return got == "a\\0\\255"'));
  sockets[0].end('last');
  await until(game, () =>
    game.lua('local all, why, part = tcp:receive("*a") rest = rest .. (all or part) return why == "closed"'),
  );
  game.lua('print(rest, tcp:receive("*a")) print(tcp:close(), tcp:send("x")) print(tcp:connect(host, port))');
  expect(game.printed).toEqual([
    'nil\ttimeout',
    'nil\talready connected',
    'nil\ttimeout\t',
    '3\tnil\tnil',
    'last\tnil\tclosed\t',
    '1\tnil\tclosed\t0',
    'nil\tclosed',
  ]);
  expect(game.warnings).toEqual([]);
});

test('receive has its patterns, prefixes and partial results, and send its ranges', async () => {
  const { printed, warnings } = await open(
    await threadServer(talker),
    `local tcp = assert(socket.connect(host, port))
    tcp:send("a\\r\\nb\\rc\\n") print(tcp:receive(), (tcp:receive("*l", "P")))
    print(tcp:send("0123456789", 3, -3), tcp:send("0123456789", -2), (tcp:send("abc", 5)))
    print(tcp:receive(3), tcp:receive(4, "xy"), tcp:receive(1, "xy"), (tcp:receive(2)))
    tcp:settimeout(0.01) print(tcp:receive(9, "z"))
    tcp:settimeout(nil) tcp:send("slow") print((tcp:receive()))
    tcp:send("bye") print(tcp:receive(10))
    tcp = socket.connect("localhost", tostring(port))
    tcp:send("x") tcp:shutdown("send") print((tcp:receive("*a")))
    print(select(2, pcall(tcp.receive, tcp, "x")):match("invalid receive pattern"), tostring(tcp):match("%b{}"))
    print(select(2, pcall(tcp.send, socket.tcp(), "x")):match("tcp{client} expected"))`,
  );
  expect(printed).toEqual([
    'a\tPbc',
    '8\t10\t4',
    '234\txy56\txy\t78',
    'nil\ttimeout\tz9',
    'late',
    'nil\tclosed\tlast',
    'xfin',
    'invalid receive pattern\t{client}',
    'tcp{client} expected',
  ]);
  expect(warnings).toEqual([expect.stringContaining('receive has to wait, but a browser cannot wait')]);
});

test('select waits for the sockets that are ready, and lists them both ways', async () => {
  const { printed } = await open(
    await threadServer(talker),
    `local quiet, busy = socket.connect(host, port), socket.connect(host, port)
    local readable, writable, problem = socket.select({ quiet, busy }, nil, 0)
    print(#readable, #writable, problem)
    busy:send("slow")
    readable, writable, problem = socket.select({ quiet, busy })
    print(#readable, readable[1] == busy, readable[busy], problem)
    print(#select(2, socket.select(nil, { quiet, busy }, 1)))`,
  );
  expect(printed).toEqual(['0\t0\ttimeout', '1\ttrue\t1\tnil', '2']);
});

test('a refusal is told once, whether or not connect blocks', async () => {
  const { printed } = await open(
    await closedPort(),
    `print(socket.connect(host, port))
    local tcp = socket.tcp() tcp:settimeout(0) tcp:connect(host, port)
    socket.select(nil, { tcp })
    print(tcp:getoption("error"), tcp:receive("*a")) print(tcp:receive("*a"))`,
  );
  expect(printed).toEqual([
    'nil\tconnection refused',
    'connection refused\tnil\tconnection refused\t',
    'nil\tclosed\t',
  ]);
});

test('a send to a server that does not read is partial, and can be resumed without a gap', async () => {
  const { port, sockets } = await tcpServer((socket) => socket.pause());
  const game = await open(
    port,
    `tcp = socket.connect(host, port) tcp:settimeout(0) data = ("0123456"):rep(2e6)
    ok, problem, sent = tcp:send(data)
    function resume() local last, _, part = tcp:send(data, sent + 1) sent = last or part return last end`,
  );
  expect(game.get('{ not ok, problem, sent > 0 and sent < #data }')).toEqual([true, 'timeout', true]);
  await vi.waitUntil(() => sockets[0]);
  const received = sockets[0].toArray();
  await until(game, 'resume()');
  game.lua('tcp:close()');
  expect(Buffer.concat(await received).equals(Buffer.alloc(14e6, '0123456'))).toBe(true);
});

test('a server is held back while the game does not read, and loses nothing', async () => {
  const { port, sockets } = await tcpServer((socket) => socket.end(Buffer.alloc(24e6)));
  const game = await open(port, 'tcp = socket.connect(host, port) tcp:settimeout(0) total = 0');
  await until(game, 'tcp:dirty()');
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(sockets[0].writableLength).toBeGreaterThan(0);
  await until(game, () =>
    game.lua(`local all, problem, part = tcp:receive("*a") total = total + #(all or part) return problem == "closed"`),
  );
  expect(game.get('total')).toBe(24e6);
});

test('what a game sends as it ends still arrives', async () => {
  const { port, server } = await tcpServer(() => undefined);
  const accepted = once(server, 'connection');
  const game = await open(port, 'tcp = socket.connect(host, port) tcp:send("logout")');
  game.runtime.dispose();
  expect(Buffer.concat(await (await accepted)[0].toArray()).toString()).toBe('logout');
});

test("dns answers for loopback, also as quick's isIpv6", async () => {
  const game = await open(0, 'socket.dns.isIpv6("::1", print)');
  expect(game.get('socket.dns.getaddrinfo("::1")')).toEqual([{ family: 'inet6', addr: '::1' }]);
  expect(game.get('socket.dns.getaddrinfo("localhost")')).toContainEqual({ family: 'inet', addr: '127.0.0.1' });
  expect(game.get('(socket.dns.toip(socket.dns.gethostname()))')).toBe('127.0.0.1');
  expect(game.printed).toEqual([]);
  game.step();
  expect(game.printed).toEqual(['nil\ttrue']);
});

test('a host that is not allowed is neither looked up nor connected to', async () => {
  const game = await open(1, '', { allowHosts: ['allowed.invalid'] });
  const driver = { connect: vi.fn(), lookUp: vi.fn(() => ['192.0.2.1']), lookUpName: vi.fn() };
  game.runtime.engine.service(Network).transport.openTcp = () => driver;
  game.lua(`for _, name in ipairs({ "game.invalid", "localhost.game.invalid", "localhost@game.invalid", "192.0.2.7" }) do
      print(select(2, socket.connect(name, port)), (socket.dns.toip(name)), (socket.dns.tohostname(name)))
    end
    print((socket.dns.toip("ALLOWED.invalid")))`);
  expect(game.printed).toEqual([
    'Network is unreachable\tnil\tnil',
    'Network is unreachable\tnil\tnil',
    'host or service not provided, or not known\tnil\tnil',
    'Network is unreachable\t192.0.2.7\tnil',
    '192.0.2.1',
  ]);
  expect([driver.connect.mock.calls, driver.lookUpName.mock.calls]).toEqual([[], []]);
  expect(driver.lookUp.mock.calls).toEqual([['allowed.invalid']]);
  expect(game.warnings.filter((line) => line.includes('--allow-host'))).toHaveLength(3);
});

test('socket.url resolves relative addresses as RFC 3986 does, and splits paths', async () => {
  const game = await play('url = require "socket.url"');
  const base = 'http://me@a:81/b/c/d?q';
  for (const relative of ['g', './g/', '/g', '//g/', '?y', '#s', '.', '..', '../g?y', '../../../g', 'g/../h', 'x:y']) {
    expect(game.lua('return url.absolute(...)', base, relative)).toBe(new URL(relative, base).href);
  }
  expect(game.get('url.parse_path("/a/b%20c/")')).toEqual({ 1: 'a', 2: 'b c', is_absolute: 1, is_directory: 1 });
  expect(game.get('url.build_path({ "a/b", "c d", is_absolute = 1 })')).toBe('/a%2Fb/c%20d');
});
