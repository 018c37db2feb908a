import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startRuntime } from '../../../host/boot.ts';
import { readIfPresent } from '../../../host/node/disk.ts';
import { nodeEnvironment } from '../../../host/node/environment.ts';
import { publish, writeKeys } from '../../../cli/release/publish.ts';
import { playRun } from '../../../devtools/automation/run.ts';
import { encodeText } from '../../../vm/strings.ts';
import { folder } from '../../support/files.js';

/** A game that prints which version each of its files is, such as "2 2 2". */
export function version(n, more = {}) {
  return {
    'src/main.lua': `local data = cc.FileUtils:getInstance():getStringFromFile("data.txt")
      print(require("a") .. " " .. require("b") .. " " .. data)`,
    'src/a.lua': `return "${n}" -- a`,
    'src/b.lua': `return "${n}" -- b`,
    'res/data.txt': String(n),
    ...more,
  };
}

/**
 * Serves a folder on loopback, as a CDN would. `intercept(path, response, bytes)` may answer in its place, and then
 * returns true.
 */
export async function serveFolder(root) {
  const host = { requests: [], intercept: undefined };
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname.slice(1));
    const bytes = readIfPresent(join(root, path));
    host.requests.push(path);
    response.setHeader('access-control-allow-origin', '*');
    if (!host.intercept?.(path, response, bytes)) response.writeHead(bytes ? 200 : 404).end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host.url = `http://127.0.0.1:${server.address().port}/`;
  host.stop = () => server.close().closeAllConnections();
  onTestFinished(host.stop);
  return host;
}

/** A studio with keys and a served site, and one player whose bundled build is `bundled`. */
export async function studio(bundled = version(1)) {
  const [keys, site, data] = [folder(), folder(), folder()];
  writeKeys(keys);
  const [privateKey, publicKey] = ['private.pem', 'public.pem'].map((name) => readFileSync(join(keys, name), 'utf8'));
  const host = await serveFolder(site);

  /** `wrapStore` may put something around the player's store. With `update: false` the game has no update site. */
  async function boot({ update, wrapStore = (store) => store, ...options } = {}) {
    const [printed, warnings, errors] = [[], [], []];
    const runtime = await startRuntime(
      {
        project: bundled,
        data,
        // A busy machine must not look like a silent site.
        update: update === false ? undefined : { url: host.url, publicKey, startTimeout: 60, ...update },
        onPrint: (line) => printed.push(line),
        onWarning: (message) => warnings.push(message),
        onError: (message) => errors.push(message),
        ...options,
      },
      { ...nodeEnvironment, openUpdates: async (given) => wrapStore(await nodeEnvironment.openUpdates(given)) },
    );
    onTestFinished(() => runtime.dispose());
    const drive = (source) =>
      playRun(runtime, { frames: 3000, driver: { path: 'driver.lua', source: encodeText(source) } });
    return { runtime, updater: runtime.updater, printed, warnings, errors, drive };
  }

  /** Boots, plays at four frames a second, and closes. By default it plays past a release's trial, in a few frames. */
  async function play(options, seconds) {
    const [frames, step] = seconds === undefined ? [12, 5] : [4 * seconds, 0.25];
    const game = await boot(options);
    const { background } = game.runtime.engine;
    for (let frame = 0; frame < frames; frame++) {
      await background.settled();
      game.runtime.step(step);
    }
    await background.settled();
    game.runtime.dispose();
    return game;
  }

  return {
    keys,
    site,
    data,
    host,
    publicKey,
    privateKey,
    boot,
    play,
    /** What a boot prints with no check for updates. */
    offline: async (options) => (await play({ ...options, update: { atStart: false } }, 0)).printed.join(),
    release: (source, settings) =>
      publish({ source: typeof source === 'number' ? source : folder(source), site, privateKey, ...settings }).release,
    blobRequests: () => host.requests.splice(0).filter((path) => path.startsWith('blobs/')),
  };
}
