import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { clickActions, keyActions, openDesktop } from './desktop.js';

function findMiniBrowser() {
  const folders = ['/usr/libexec', '/usr/lib', ...readdirSync('/usr/lib').map((name) => `/usr/lib/${name}`)];
  const versions = ['webkit2gtk-4.1', 'webkit2gtk-4.0', 'webkitgtk-6.0'];
  return folders.flatMap((folder) => versions.map((name) => `${folder}/${name}/MiniBrowser`)).find(existsSync);
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Drives WebKitGTK over classic WebDriver. It sends no telemetry, and checks for no updates. */
export async function launchWebKit(program) {
  const [desktop, port] = [await openDesktop(), await freePort()];
  let base = `http://127.0.0.1:${port}`;
  async function send(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(base + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  const first = await desktop.starting(async () => {
    const driver = desktop.run(program, [`--port=${port}`, '--host=127.0.0.1']);
    while (driver.exitCode === null && !(await send('/status').catch(() => undefined))) await setTimeout(50);
    const alwaysMatch = {
      'webkitgtk:browserOptions': { binary: findMiniBrowser(), args: ['--automation'] },
      timeouts: { script: 60_000 },
    };
    base += `/session/${(await send('/session', { capabilities: { alwaysMatch } })).sessionId}`;
    return send('/window');
  });

  /** The protocol has one current window, so commands take turns. */
  let [turn, current] = [Promise.resolve(), first];
  const inWindow = (handle, ...command) =>
    (turn = turn
      .catch(() => {})
      .then(() => handle === current || send('/window', { handle: (current = handle) }))
      .then(() => send(...command)));

  async function newTab() {
    // A new tab would stay hidden, and take no input.
    const { handle } = await inWindow(first, '/window/new', { type: 'window' });
    return {
      goto: (url) => inWindow(handle, '/url', { url }),
      evaluate: (expression) => inWindow(handle, '/execute/sync', { script: `return ${expression}`, args: [] }),
      click: (x, y) => inWindow(handle, '/actions', { actions: clickActions(x, y) }),
      type: (text) => inWindow(handle, '/actions', { actions: keyActions(text) }),
      close: () => inWindow(handle, '/window', undefined, 'DELETE'),
    };
  }
  return { newTab, close: desktop.close };
}
