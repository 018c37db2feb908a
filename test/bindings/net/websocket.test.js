import { expect, test, vi } from 'vitest';
import { play } from '../../support/game.js';
import { httpServer, socketServer, until } from '../../support/net.js';

const echo = (socket) => socket.on('message', (data, binary) => socket.send(data, { binary }));

function connect(url, more = '') {
  return play(`
    events, messages, ws = {}, {}, cc.WebSocket:create("${url}"${more})
    ws:registerScriptHandler(function() table.insert(events, "open") end, cc.WEBSOCKET_OPEN)
    ws:registerScriptHandler(function(data) table.insert(messages, data) end, cc.WEBSOCKET_MESSAGE)
    ws:registerScriptHandler(function() table.insert(events, "error") end, cc.WEBSOCKET_ERROR)
    ws:registerScriptHandler(function(...) table.insert(events, "close") closed = { ... } end, cc.WEBSOCKET_CLOSE)`);
}

test('text comes back as a string, and binary data as a list of bytes', async () => {
  const url = await socketServer(echo);
  const game = await connect(url, ', { "chat" }');
  expect(game.get('ws:getReadyState() == cc.WEBSOCKET_STATE_CONNECTING')).toBe(true);
  await until(game, '#events > 0');
  game.lua('ws:sendString("月 é") ws:sendString("a\\0b") ws:sendString("\\255") ws:sendString("")');
  await until(game, '#messages == 4');
  expect(game.get('{ ws.url, ws.protocol, messages }')).toEqual([url, 'chat', ['月 é', [97, 0, 98], [255], '']]);
});

test('closing delivers what was sent, calls the close handler, and lets the handlers go', async () => {
  const heard = [];
  const game = await connect(await socketServer((socket) => socket.on('message', (data) => heard.push(`${data}`))));
  await until(game, '#events > 0');
  game.lua('ws:sendString("bye") ws:close() ws:close() ws:sendString("late")');
  await until(game, 'closed');
  expect(heard).toEqual(['bye']);
  expect(game.get('{ events, ws:getReadyState() == cc.WEBSOCKET_STATE_CLOSED }')).toEqual([['open', 'close'], true]);
  expect(game.warnings).toEqual([expect.stringContaining('the WebSocket is closing')]);
  expect([game.runtime.stats().handlers, game.runtime.engine.background.needsRealTime]).toEqual([0, false]);
});

test("a server's last message comes before its close, which has its reason and code", async () => {
  const url = await socketServer((socket) => {
    socket.send('last');
    socket.close(4321, 'enough');
  });
  const game = await connect(url);
  await until(game, 'closed');
  expect(game.get('{ messages, closed }')).toEqual([['last'], ['enough', 4321]]);
});

test('a flood while no frames run drops the connection, and what came first is still delivered', async () => {
  const peer = {};
  const game = await connect(await socketServer((socket) => (peer.socket = socket)));
  game.lua('count = 0 ws:registerScriptHandler(function() count = count + 1 end, cc.WEBSOCKET_MESSAGE)');
  await until(game, '#events > 0');
  const flood = (count) => Array.from({ length: count }, () => peer.socket.send('x'.repeat(2 ** 20)));
  flood(1);
  await until(game, 'count == 1');
  flood(40);
  await vi.waitUntil(() => peer.socket.readyState === peer.socket.CLOSED, { timeout: 15_000 });
  game.step();
  expect(game.get('{ count, events, closed[2] }')).toEqual([33, ['open', 'error', 'close'], 1006]);
});

test('a refused handshake and a bad address each give an error and then a close', async () => {
  for (const url of [`ws://127.0.0.1:${(await httpServer()).port}`, 'not an address']) {
    const game = await connect(url);
    await until(game, 'closed');
    expect(game.get('events')).toEqual(['error', 'close']);
  }
});

test('closing while connecting gives only a close', async () => {
  const game = await connect(await socketServer(echo));
  game.lua('ws:close()');
  await until(game, 'closed');
  expect(game.get('events')).toEqual(['close']);
});

test('an error in a handler is reported, and the next message still arrives', async () => {
  const game = await connect(await socketServer((socket) => ['a', 'b'].forEach((text) => socket.send(text))));
  game.lua(
    'ws:registerScriptHandler(function(data) last = data assert(data ~= "a", "oops") end, cc.WEBSOCKET_MESSAGE)',
  );
  await until(game, 'last == "b"');
  expect(game.takeErrors()).toEqual([expect.stringContaining('oops')]);
});

test('disposing the runtime closes its sockets', async () => {
  const ended = vi.fn();
  const game = await connect(await socketServer((socket) => socket.on('close', ended)));
  await until(game, '#events > 0');
  game.runtime.dispose();
  await expect.poll(() => ended).toHaveBeenCalled();
});

test('a game that reconnects at once to a refused host fails once a second', async () => {
  const game = await play(
    `failures = 0
    local function connect()
      cc.WebSocket:create("ws://example.invalid/"):registerScriptHandler(function() failures = failures + 1 connect() end, cc.WEBSOCKET_ERROR)
    end
    connect()`,
    {},
    { allowHosts: [] },
  );
  game.step(150);
  expect(game.get('failures')).toBe(3);
});
