/** Built sites, and what a browser fetches of them. The package must have been built. */

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { readIfPresent } from '../../host/node/disk.ts';

/** In bytes, gzipped. */
export const SCRIPT_LIMIT = 250_000;

/** A scene with a label, a shape that moves, and a touch. */
export const MINIMAL_GAME = `
local scene = cc.Scene:create()
local box = cc.LayerColor:create(cc.c4b(240, 200, 80, 255), 40, 40)
scene:addChild(box)
scene:addChild(cc.Label:createWithSystemFont("Tap anywhere", "Arial", 24):setPosition(100, 100))
local listener = cc.EventListenerTouchOneByOne:create()
listener:registerScriptHandler(function(touch)
  box:runAction(cc.MoveTo:create(0.3, touch:getLocation()))
  return true
end, cc.Handler.EVENT_TOUCH_BEGAN)
scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)
cc.Director:getInstance():runWithScene(scene)
`;

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** Runs in the page, and notes when the task that first draws has ended. */
const WATCH_FIRST_FRAME = `window.firstFrame = new Promise((resolve) => {
  const gl = WebGL2RenderingContext.prototype;
  for (const name of Object.getOwnPropertyNames(gl).filter((key) => /^draw(Arrays|Elements)/.test(key))) {
    const draw = gl[name];
    gl[name] = function (...args) {
      gl[name] = draw;
      queueMicrotask(() => resolve(performance.now()));
      return draw.apply(this, args);
    };
  }
  addEventListener('error', ({ message }) => resolve(Promise.reject(new Error(message))));
  setTimeout(() => resolve(Promise.reject(new Error('nothing was drawn'))), 60000);
});`;

export interface Host {
  readonly url: string;
  /** Each path that was asked for and is not there. */
  readonly strays: string[];
  /** By path, what has been served. */
  readonly served: Map<string, Uint8Array>;
  readonly close: () => void;
}

/** Serves a folder on loopback, as a static host would. */
export async function hostFolder(root: string, { base = '/', headers = {} } = {}): Promise<Host> {
  const [strays, served] = [[] as string[], new Map<string, Uint8Array>()];
  const server = createServer(({ url = '' }, response) => {
    const path = decodeURI(url.slice(base.length).split('?')[0]) || 'index.html';
    const body = url.startsWith(base) ? readIfPresent(join(root, path)) : undefined;
    if (body) served.set(path, body);
    else strays.push(url);
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(body ? 200 : 404, { 'content-type': type, ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`;
  return { url, strays, served, close: () => server.close().closeAllConnections() };
}

export function buildSite(project: string, site: string, ...flags: string[]): void {
  execFileSync(process.execPath, ['dist/node/cli.js', 'build', project, '--out', site, ...flags]);
}

/** @returns The milliseconds from the start of navigation to the end of the first frame that draws. */
export async function openUntilDrawn(page: Page, url: string): Promise<number> {
  await page.addInitScript(WATCH_FIRST_FRAME);
  await page.goto(url, { waitUntil: 'commit' });
  return page.evaluate<number>('firstFrame');
}

/** The bytes of all the scripts that a page fetches until it has drawn and the network is idle, each gzipped. */
export async function scriptBytes(page: Page, host: Host): Promise<number> {
  await openUntilDrawn(page, host.url);
  await page.waitForLoadState('networkidle');
  const scripts = [...host.served].filter(([path]) => path.endsWith('.js'));
  return scripts.reduce((sum, [, body]) => sum + gzipSync(body).length, 0);
}
