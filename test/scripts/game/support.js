import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setImmediate as turn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished, vi } from 'vitest';
import { FolderProject } from '../../../host/node/folder-project.ts';
import { playerOf } from '../../../scripts/game/server/gate.js';
import start from '../../../scripts/game/server/main.js';
import { newState } from '../../../scripts/game/server/progress.js';
import { FileStorage } from '../../../server/index.ts';
import { CLI } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { play } from '../../support/game.js';
import { VM } from '../../support/vm.js';

/** Makes `scene` and `game` known to a chunk. */
export const SCENE = 'local scene = cc.Director:getInstance():getRunningScene() local game = scene.game ';
export const PANEL = 'scene:getChildByName("DialogPanel")';
const FRAME = 1 / 30;

/** The demo's files, for a client of the server at `url` whose hero has this token. */
export function demoFiles(url, token) {
  const files = [...new FolderProject('scripts/game').files].map(([path, file]) => [path, readFileSync(file)]);
  const signIn = token ? `cc.UserDefault:getInstance():setStringForKey("token", "${token}")` : '';
  return { ...Object.fromEntries(files), 'src/game/config.lua': `${signIn} return { server = "${url}" }` };
}

/** Stores a player whose state differs from a new one's in these parts. */
export function storePlayer(root, token, state) {
  const record = { format: 1, revision: 1, turns: [], rewards: [], state: { ...newState(), ...state } };
  return new FileStorage(`${root}/players`).save(playerOf(token), record);
}

/** The demo's real server on loopback. Its time passes with its clients' frames, as fast as they will go. */
export async function demoServer(root = folder({})) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const [errors, clients] = [[], new Set()];
  let seed = 1;
  const { world, close } = await start({
    server,
    origins: () => true,
    folder: root,
    realTime: false,
    random: () => (seed = (seed * 48271) % 2147483647) / 2147483647,
    onError: (error) => errors.push(error),
  });
  onTestFinished(async () => {
    await close();
    server.close().closeAllConnections();
    expect(errors).toEqual([]);
  });
  const url = `ws://127.0.0.1:${server.address().port}`;

  /** Steps the server and every client. */
  async function step(frames = 1) {
    for (let frame = 0; frame < frames; frame++) {
      world.tick(FRAME);
      await turn();
      for (const client of clients) client.step(1, FRAME);
      await turn();
    }
  }

  async function stepUntil(condition, what, seconds = 60) {
    for (let frame = 0; frame < seconds / FRAME; frame += 3) {
      if (await condition()) return;
      await step(3);
    }
    throw new Error(`never true: ${what}`);
  }

  /** A headless client that is online with its map loaded. `state` replaces parts of a new player's. */
  async function join(token = 'ada', state, options = {}) {
    if (state) await storePlayer(root, token, state);
    const game = await play('', demoFiles(url, token), options);
    clients.add(game);
    const get = (expression) => game.lua(`${SCENE} return ${expression}`);
    const client = {
      ...game,
      get,
      lua: (source) => game.lua(SCENE + source),
      until: (condition, seconds) => stepUntil(() => get(`not not (${condition})`), condition, seconds),
      /** Taps the design point that a Lua expression gives. */
      async tap(point) {
        const { x, y } = get(point);
        for (const phase of ['BEGAN', 'ENDED']) {
          game.lua(`require("moonstage.host").touch(cc.EventCode.${phase}, ${x}, ${y})`);
          await step();
        }
      },
      leave() {
        clients.delete(game);
        game.runtime.dispose();
      },
    };
    await step();
    await client.until('game.status == "online" and game.world:isReady()', 600);
    await step(10);
    return client;
  }

  return { world, url, root, errors, step, stepUntil, join };
}

/** The middle of a node, as a Lua expression. */
export const middleOf = (node) =>
  `${node}:convertToWorldSpace(cc.p(${node}:getContentSize().width / 2, ${node}:getContentSize().height / 2))`;

/** Runs `moonstage dev` on the demo as `npm start` does, with its saves and updates in `root`. */
export async function devDemo(root = folder({}), port = 0) {
  const env = { ...process.env, MOONFALL_FOLDER: root };
  const args = [CLI, 'dev', 'scripts/game', '--updates', `${root}/updates`, '--port', String(port), '--vm', VM];
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => child.kill());
  let output = '';
  child.stdout.on('data', (data) => (output += data));
  const [url] = await vi.waitUntil(() => /http:\S+/.exec(output), { timeout: 30_000 });
  return {
    url,
    root,
    kill: () => (child.kill('SIGKILL'), once(child, 'exit')),
    publish: () => promisify(execFile)(process.execPath, ['scripts/game/server/publish-update.js'], { env }),
  };
}

/** The HUD's node of this name, as a Lua expression. */
export const inHud = (name) => `ccui.Helper:seekWidgetByName(scene.hud, "${name}")`;
