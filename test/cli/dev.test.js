import { spawn } from 'node:child_process';
import { get } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { hashBytes } from '../../host/project/hash.ts';
import { CLI } from '../support/cli.js';
import { folder } from '../support/files.js';

const SECRET = 'secret';
/** A project's own server, which takes every socket and never asks where it is from. */
const CARELESS = `import ws from ${JSON.stringify(import.meta.resolve('ws').replace('wrapper.mjs', 'index.js'))};
export default ({ server }) => {
  const sockets = new ws.Server({ noServer: true });
  server.on('upgrade', (request, socket, head) => request.url === '/own' && sockets.handleUpgrade(request, socket, head, () => {}));
};`;

async function dev(files, ...flags) {
  const root = folder({ 'src/main.lua': 'return 1', ...files });
  const child = spawn(process.execPath, [CLI, 'dev', root, '--port', '0', ...flags], { cwd: root });
  onTestFinished(() => child.kill());
  let output = '';
  child.stdout.on('data', (data) => (output += data));
  // The address that it prints is the one that its socket is bound to.
  const url = new URL((await vi.waitUntil(() => /http:\S+/.exec(output), { timeout: 30_000 }))[0]);
  const status = (path, headers) =>
    new Promise((resolve) => get(url, { path, headers }, (reply) => resolve(reply.destroy().statusCode)));
  const upgrade = (path, headers) =>
    new Promise((resolve) => {
      const socket = new WebSocket(`ws://${url.host}${path}`, { headers });
      onTestFinished(() => socket.terminate());
      socket.on('open', () => resolve(101)).on('error', ({ message }) => resolve(Number(message.slice(-3))));
    });
  return { url, status, upgrade };
}

test("dev listens on loopback, and serves the game's files and no others", async () => {
  const hidden = ['server/key.pem', 'src/.env', 'res/.git/config', 'private.pem', 'updates/private.pem'];
  const files = { ...Object.fromEntries(hidden.map((path) => [path, SECRET])), 'updates/public.pem': 'key' };
  const { url, status } = await dev({ ...files, 'updates/site/release.json': '{}' }, '--updates', 'updates');
  expect(url.hostname).toBe('127.0.0.1');
  const manifest = (await (await fetch(`${url}project.json`)).json()).files;
  expect(Object.keys(manifest)).toEqual(['src/main.lua']);
  expect(await (await fetch(`${url}blobs/${manifest['src/main.lua'].sha256}`)).text()).toBe('return 1');
  expect(await status('/updates/release.json')).toBe(200);
  const climbs = ['..', '%2e%2e', '..%2f', '..\\'].flatMap((up) => [
    `/updates/${up}/private.pem`,
    `/blobs/${up}/private.pem`,
    `/engine/${up}/node/cli.js`,
  ]);
  const paths = [...hidden.map((path) => `/${path}`), `/blobs/${hashBytes(Buffer.from(SECRET))}`, ...climbs];
  for (const path of paths) expect([path, await status(path)]).toEqual([path, 404]);
});

test('dev refuses other hosts and origins, over HTTP and WebSocket, whatever the project forgets', async () => {
  const { url, status, upgrade } = await dev({
    'package.json': '{ "type": "module" }',
    'server/main.js': CARELESS,
    'server/dialogs.config.js': 'export default { dialogs: new URL(".", import.meta.url), npcs: {} };',
  });
  const answers = (headers) =>
    Promise.all([
      ...['/', '/project.json', '/edits'].map((path) => status(path, headers)),
      ...['/dialogs', '/own'].map((path) => upgrade(path, headers)),
    ]);
  const [named, other] = [`localhost:${url.port}`, `other.test:${url.port}`];
  for (const headers of [{}, { origin: url.origin }, { host: named, origin: `http://${named}` }]) {
    expect([headers, await answers(headers)]).toEqual([headers, [200, 200, 200, 101, 101]]);
  }
  for (const headers of [
    { origin: 'http://other.test' },
    { origin: 'null' },
    { origin: `http://127.0.0.1:${Number(url.port) + 1}` },
    { host: other },
    { host: other, origin: `http://${other}` },
    { host: `localhost.${other}` },
    { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' },
    { 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'iframe' },
  ]) {
    expect([headers, await answers(headers)]).toEqual([headers, [403, 403, 403, 403, 403]]);
  }
  expect(await status('/', { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' })).toBe(200);
});

test.runIf(process.platform === 'linux')('--host names another address to listen on', async () => {
  const { url, status } = await dev({}, '--host', '127.0.0.2');
  expect([url.hostname, await status('/')]).toEqual(['127.0.0.2', 200]);
});
