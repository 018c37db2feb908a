// @ts-check
// The demo's server, which `moonstage dev` starts: the world at /world, and dialogs and progress at /dialogs.
import { join } from 'node:path';
import { createDialogServer, FileStorage } from 'moonstage/server';
import { WebSocketServer } from 'ws';
import { LOCAL_FOLDER } from './content.js';
import { admit, playerOf } from './gate.js';
import { newState, profileOf } from './progress.js';
import { watchReleases } from './releases.js';
import { World } from './world.js';

/** @typedef {import('./progress.js').State} State */

const TICK_MS = 100;
const MESSAGE_BYTES = 1024;

/** @param {World} world */
function keepTime(world) {
  let last = performance.now();
  return setInterval(() => {
    const now = performance.now();
    world.tick((now - last) / 1000);
    last = now;
  }, TICK_MS);
}

/**
 * @param {object} options
 * @param {import('node:http').Server} options.server
 * @param {(request: import('node:http').IncomingMessage) => boolean} options.origins
 * @param {string} [options.folder] For saves and published updates.
 * @param {boolean} [options.realTime] If false, time passes only when the caller ticks the world.
 * @param {() => number} [options.random]
 * @param {(error: unknown) => void} [options.onError]
 */
export default async function start(options) {
  const { server, origins, folder = LOCAL_FOLDER, realTime = true, random = Math.random } = options;
  const { onError = console.error } = options;
  /** @type {FileStorage<State>} */
  const files = new FileStorage(join(folder, 'players'));
  const dialogs = await createDialogServer({
    server,
    origins,
    onError,
    dialogs: new URL('dialogs', import.meta.url),
    // A talk is asked for at /world, which knows whether the player is near enough.
    npcs: {},
    authenticate: (token) => token && playerOf(token),
    newState,
    profile: profileOf,
    storage: {
      load: (player) => files.load(player),
      async save(player, record) {
        const [saved, session] = [await files.save(player, record), world.sessions.get(player)];
        if (saved && session) session.state = record.state;
        return saved;
      },
    },
  });
  /** @type {World} */
  const world = new World(dialogs, random);
  world.hasHero = (token) => files.load(playerOf(token)) !== undefined;
  const clock = realTime ? keepTime(world) : undefined;

  const sockets = new WebSocketServer({ noServer: true, maxPayload: MESSAGE_BYTES });
  /** @param {string} player */
  const load = (player) => files.load(player)?.state ?? newState();
  /** @type {(request: import('node:http').IncomingMessage, socket: import('node:stream').Duplex, head: Buffer) => void} */
  const upgrade = (request, socket, head) => {
    const path = request.url?.split('?')[0];
    if (path === '/dialogs') return;
    if (path !== '/world' || !origins(request)) return void socket.destroy();
    sockets.handleUpgrade(request, socket, head, (opened) => admit(opened, world, load, onError));
  };
  server.on('upgrade', upgrade);

  const stopWatching = watchReleases(world, join(folder, 'updates/site/release.json'));

  return {
    world,
    close: async () => {
      clearInterval(clock);
      stopWatching();
      server.off('upgrade', upgrade);
      for (const session of world.sessions.values()) world.leave(session);
      for (const socket of sockets.clients) socket.terminate();
      await dialogs.close();
    },
  };
}
