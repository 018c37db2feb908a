import { expect, test, vi } from 'vitest';
import { play } from '../../support/game.js';
import { httpServer, until } from '../../support/net.js';

/** A game that has sent one request, and counts its handler's calls. */
function request(url, { method = 'GET', before = '', body = '' } = {}) {
  return play(`
    calls, xhr = 0, cc.XMLHttpRequest:new()
    xhr:open("${method}", "${url}")
    xhr:registerScriptHandler(function() calls = calls + 1 end)
    ${before}
    xhr:send(${body})`);
}

test('a request gives its status, headers and body, byte for byte', async () => {
  const { url } = await httpServer((_, response) =>
    response.writeHead(200, { 'X-Realm': 'moon' }).end(Buffer.from([104, 0, 255])),
  );
  const game = await request(url);
  expect(game.get('{ xhr.readyState, xhr.status }')).toEqual([1, 0]);
  await until(game, 'calls > 0');
  expect(game.get('{ calls, xhr.readyState, xhr.status, xhr.statusText, xhr:getResponseHeader("x-REALM") }')).toEqual([
    1,
    4,
    200,
    '200 OK',
    'moon',
  ]);
  expect(game.get('xhr.response == "h\\0\\255" and xhr.responseText == xhr.response')).toBe(true);
  expect(game.get('xhr:getAllResponseHeaders()')).toContain('x-realm: moon\n');
  game.lua('xhr.responseType = cc.XMLHTTPREQUEST_RESPONSE_ARRAY_BUFFER');
  expect(game.get('xhr.response')).toEqual([104, 0, 255]);
});

test("a POST sends its body and headers, with curl's content type by default", async () => {
  const { url, requests } = await httpServer();
  const game = await request(url, {
    method: 'post',
    before: 'xhr:setRequestHeader("X-Key", "7")',
    body: '"a=\\0\\200"',
  });
  await until(game, 'calls > 0');
  expect(requests[0]).toMatchObject({
    method: 'POST',
    body: Buffer.from([97, 61, 0, 200]),
    headers: { 'x-key': '7', 'content-type': 'application/x-www-form-urlencoded' },
  });
});

test('an error status is given as it is, with its body', async () => {
  const { url } = await httpServer((_, response) => response.writeHead(404).end('gone'));
  const game = await request(url);
  await until(game, 'calls > 0');
  expect(game.get('{ xhr.status, xhr.response }')).toEqual([404, 'gone']);
});

test.each([
  ['a dropped connection', ({ socket }) => socket.destroy(), ''],
  ['a timeout', () => undefined, 'xhr.timeout = 0.05'],
  [
    'a body that is cut short',
    (_, response) => response.writeHead(200, { 'content-length': 9 }).write('a', () => response.destroy()),
    '',
  ],
])('%s calls the handler once, with status 0', async (_, answer, before) => {
  const game = await request((await httpServer(answer)).url, { before });
  await until(game, 'calls > 0');
  expect(game.get('{ calls, xhr.status, xhr.response }')).toEqual([1, 0, '']);
  expect(game.runtime.engine.background.needsRealTime).toBe(false);
});

test('a response past the size limit fails, with a warning', async () => {
  const { url } = await httpServer((_, response) => response.end(Buffer.alloc(2 ** 26 + 1)));
  const game = await request(url);
  await until(game, 'calls > 0');
  expect([game.get('xhr.status'), game.warnings]).toEqual([0, [expect.stringContaining('over the limit')]]);
});

test.each(['file:///absent', 'data:,text', '', '/relative'])('the address "%s" fails like any other', async (url) => {
  const game = await request(url);
  await until(game, 'calls > 0');
  expect(game.get('xhr.status')).toBe(0);
});

test('an aborted request never calls back, and its object can be used again', async () => {
  const { url } = await httpServer((incoming, response) => response.end(incoming.url));
  const game = await request(`${url}/first`);
  game.lua(`xhr:abort() assert(xhr.readyState == 0) xhr:open("GET", "${url}/second") xhr:send()`);
  await until(game, 'calls > 0');
  expect(game.get('{ calls, xhr.response }')).toEqual([1, '/second']);
});

test('a handler can send again, and no handler is left counted afterwards', async () => {
  const { url } = await httpServer();
  const game = await request(url, {
    before: 'xhr:registerScriptHandler(function() calls = calls + 1 if calls < 3 then xhr:send() end end)',
  });
  await until(game, 'calls == 3');
  expect(game.runtime.stats().handlers).toBe(0);
});

test("a request takes a script's own fields, and refuses bad use by name", async () => {
  const game = await play('xhr = cc.XMLHttpRequest:new() xhr.tag = "mine" xhr.timeout = 5');
  expect(game.get('{ xhr.tag, xhr.timeout }')).toEqual(['mine', 5]);
  expect(() => game.lua('xhr.status = 200')).toThrow("the field 'status' is read-only");
  expect(() => game.lua('xhr.timeout = {}')).toThrow("field 'timeout' (number expected, got table)");
  expect(() => game.lua('xhr:send()')).toThrow('call open() before send()');
  expect(() => game.lua('xhr:setRequestHeader("A", "b\\r\\nC: d")')).toThrow("the header 'A'");
});

test('a headless run waits in real time for a slow answer', async () => {
  const { url } = await httpServer((_, response) => setTimeout(() => response.end('late'), 150));
  const game = await request(url);
  await game.drive('while calls == 0 do driver.wait() end assert(xhr.response == "late")', 600);
});

test('disposing the runtime ends a request in flight', async () => {
  const { url, requests } = await httpServer(() => undefined);
  const game = await request(url);
  await vi.waitUntil(() => requests.length > 0);
  game.runtime.dispose();
  await expect.poll(() => requests[0].socket.destroyed).toBe(true);
});

test('headers outlast a second open, and one that is set again is replaced', async () => {
  const { url, requests } = await httpServer();
  const game = await request(url, { before: 'xhr:setRequestHeader("X-Key", "7") xhr:setRequestHeader("X-Try", "1")' });
  await until(game, 'calls > 0');
  game.lua(`xhr:open("GET", "${url}") xhr:setRequestHeader("x-try", "2") xhr:send()`);
  await until(game, () => requests.length > 1);
  expect(requests[1].headers).toMatchObject({ 'x-key': '7', 'x-try': '2' });
});
