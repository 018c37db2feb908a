import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseClientMessage, ProtocolError } from '../../server/protocol.ts';
import { httpServer, player, rawClient, shop } from '../support/net.js';

const HELLO = { type: 'hello', version: 1, token: 'ada' };

async function closeCodeAfter(messages, options) {
  const client = await rawClient((await shop(options)).url);
  for (const message of messages) client.socket.send(message.type ? JSON.stringify(message) : message);
  return (await client.closed).code;
}

test('it listens on loopback by default', async () => {
  expect((await shop()).url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+\/dialogs$/);
});

test.each([
  ['text that is not JSON', ['{'], 4000],
  ['a binary message', [Buffer.from('{"type":"ping"}')], 4000],
  ['an unknown type', [{ type: 'grant' }], 4000],
  ['a field of the wrong type', [HELLO, { type: 'choose', id: 1, choice: 'take' }], 4000],
  ['a talk before hello', [{ type: 'talk', npc: 'smith' }], 4000],
  ['a second hello', [HELLO, { ...HELLO, token: 'eve' }], 4000],
  ['a refused token', [{ type: 'hello', version: 1 }], 4001],
  ['another version', [{ ...HELLO, version: 2 }], 4002],
  ['silence', [], 4003, { limits: { helloSeconds: 0.05 } }],
  ['a flood', Array(200).fill({ type: 'ping' }), 4008],
  ['a message past the size limit', ['x'.repeat(16385)], 1009],
  ['an authentication that fails', [HELLO], 1013, { authenticate: () => Promise.reject(new Error('down')) }],
  ['a storage that is down', [HELLO], 1013, { storage: { load: () => Promise.reject(new Error('down')) } }],
])('%s ends the connection with its code', async (_, messages, code, options) => {
  expect(await closeCodeAfter(messages, options)).toBe(code);
});

test('messages sent behind a slow authentication wait for it', async () => {
  const authenticate = (token) => new Promise((resolve) => setTimeout(resolve, 30, token));
  const client = await rawClient((await shop({ authenticate })).url);
  client.send(HELLO);
  expect([(await client.talk()).type, (await client.next()).type]).toEqual(['welcome', 'dialog']);
});

test("without authentication, a guest's token from the server is the same player again", async () => {
  const { url } = await shop({ authenticate: undefined });
  const [first, second] = [(await player(url, null)).welcome, (await player(url, null)).welcome];
  expect(first.player).not.toBe(second.player);
  expect((await player(url, first.token)).welcome.player).toBe(first.player);
  expect((await player(url, first.player)).welcome.player).not.toBe(first.player);
});

test("another site's page is turned away unless it is listed", async () => {
  const origin = 'https://game.example';
  await expect(rawClient((await shop()).url, { origin })).rejects.toThrow('403');
  await expect(rawClient((await shop()).url, { origin: 'http://localhost:5173' })).resolves.toBeDefined();
  await expect(rawClient((await shop({ origins: [origin] })).url, { origin })).resolves.toBeDefined();
});

test('connections are limited in all, and for each player', async () => {
  const { url } = await shop({ limits: { connections: 2, connectionsPerPlayer: 1 } });
  await player(url);
  const second = await rawClient(url);
  await expect(rawClient(url)).rejects.toThrow('503');
  second.send(HELLO);
  expect((await second.closed).code).toBe(1013);
});

test('a client that answers no ping is dropped', async () => {
  const client = await rawClient((await shop({ limits: { heartbeatSeconds: 0.03 } })).url, { autoPong: false });
  expect((await client.closed).code).toBe(1006);
});

test('a client that does not read is dropped', async () => {
  const { server, url } = await shop({ limits: { backlogBytes: 1000 } }, { 'big.lua': '-'.repeat(250_000) });
  (await player(url)).socket.pause();
  await expect.poll(() => server.push('ada', () => ({ dialog: 'big' })), { interval: 1, timeout: 15_000 }).toBe(false);
});

test('it shares a server, leaves that up when it closes, and says goodbye', async () => {
  const http = await httpServer();
  const { server, url } = await shop({ server: http.server, path: '/talk' });
  await expect(rawClient(`ws://127.0.0.1:${http.port}/other`)).rejects.toThrow('404');
  const ada = await player(url);
  await server.close();
  expect([(await ada.closed).code, (await fetch(http.url)).status]).toEqual([1001, 200]);
});

test('bad options are refused by name', async () => {
  await expect(shop({ limits: { burts: 1 } })).rejects.toThrow("no limit named 'burts'");
  await expect(shop({ limits: { burst: 0 } })).rejects.toThrow("the limit 'burst'");
  await expect(shop({ dialogs: 'absent' })).rejects.toThrow('does not exist');
});

test('the package exports it as moonstage/server', async () => {
  expect(Object.keys(await import('moonstage/server'))).toContain('createDialogServer');
});

describe('the parser', () => {
  const name = fc.string({ unit: 'binary', maxLength: 60 });
  const shape = (type, fields) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });
  const valid = fc.oneof(
    shape('hello', { version: fc.constant(1), token: name }),
    shape('talk', { npc: name }),
    shape('choose', { id: name, choice: name }),
    shape('close', { id: name }),
    shape('failed', { id: name, kind: name, message: name, line: fc.nat() }),
    shape('ping', {}),
  );

  test('gives back any valid message, less the fields that it does not know', () => {
    const keeps = (message, extra) => {
      expect(parseClientMessage(JSON.stringify({ extra, ...message }))).toEqual(message);
    };
    fc.assert(fc.property(valid, fc.jsonValue(), keeps), { seed: 1, numRuns: 300 });
  });

  test('gives flat, bounded fields or a ProtocolError that fits a close frame, for any text', () => {
    const damaged = fc
      .tuple(valid, fc.nat(), fc.oneof(fc.jsonValue(), fc.string({ minLength: 5000, maxLength: 5001 })))
      .map(([message, at, value]) =>
        JSON.stringify({ ...message, [Object.keys(message).at(at % Object.keys(message).length)]: value }),
      );
    const isBounded = (value) => Number.isSafeInteger(value) || (typeof value === 'string' && value.length <= 4096);
    const holds = (text) => {
      try {
        return Object.values(parseClientMessage(text)).every(isBounded);
      } catch (error) {
        return error instanceof ProtocolError && Buffer.byteLength(error.message) <= 123;
      }
    };
    fc.assert(fc.property(fc.oneof(fc.string(), fc.json(), damaged), holds), { seed: 2, numRuns: 600 });
  });
});
