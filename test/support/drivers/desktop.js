import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Resolves with the first match in a program's output, and rejects with all the output if it ends first. */
export function outputOf(child, stream, pattern) {
  let text = '';
  return new Promise((resolve, reject) => {
    stream.on('data', (data) => {
      const match = pattern.exec((text = text.slice(-4000) + data));
      if (match) resolve(match[1]);
    });
    child.on('error', reject).on('exit', () => reject(new Error(`${child.spawnfile} ended: ${text}`)));
  });
}

/**
 * A virtual display and an empty home folder, for a browser that has no WebGL when headless. `proxy` is a port that
 * hangs up at once: a browser that is given it as its proxy reaches only loopback.
 */
export async function openDesktop() {
  const home = mkdtempSync(join(tmpdir(), 'moonstage-home-'));
  const proxy = createServer((socket) => socket.destroy());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const children = [];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: home,
    LANG: 'C.UTF-8',
    LIBGL_ALWAYS_SOFTWARE: '1',
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    NO_AT_BRIDGE: '1',
    GTK_A11Y: 'none',
  };
  /** Each program leads a process group, so that its own children end with it. */
  function run(program, args, more = {}) {
    const child = spawn(program, args, { env: { ...env, ...more }, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [child.stdout, child.stderr]) stream.resume();
    children.unshift(child);
    return child;
  }
  async function close() {
    for (const child of children.splice(0)) {
      if (!child.pid || child.exitCode !== null || child.signalCode) continue;
      process.kill(-child.pid, child.spawnfile === 'Xvfb' ? 'SIGTERM' : 'SIGKILL');
      await once(child, 'exit');
    }
    proxy.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
  /** Runs `start`, and closes the desktop if it fails. */
  const starting = (start) => start().catch((error) => close().then(() => Promise.reject(error)));

  await starting(async () => {
    const display = run('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '800x600x24']);
    env.DISPLAY = `:${await outputOf(display, display.stdout, /(\d+)\n/)}`;
  });
  return { home, proxy: proxy.address().port, run, starting, close };
}

/** WebDriver's input sources, which BiDi and the classic protocol share. */
export const clickActions = (x, y) => [
  {
    type: 'pointer',
    id: 'mouse',
    actions: [
      { type: 'pointerMove', x, y },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ],
  },
];

export const keyActions = (text) => [
  {
    type: 'key',
    id: 'keyboard',
    actions: Array.from(text.replaceAll('\n', '\ue006')).flatMap((value) => [
      { type: 'keyDown', value },
      { type: 'keyUp', value },
    ]),
  },
];
