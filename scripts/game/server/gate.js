// @ts-check
// One socket at /world: its greeting, its limits and its requests.
import { createHash, randomBytes } from 'node:crypto';
import { requests } from './requests.js';

const VERSION = 1;
const CLOSE = { fault: 1013, badMessage: 4000, badVersion: 4002, silent: 4003, tooFast: 4008 };
const [MESSAGES_A_SECOND, BURST] = [30, 90];
const BACKLOG_BYTES = 2 ** 20;
/** A client pings well before this. */
const SILENCE_MS = 90_000;

/** A player is known by the hash of their token, so the server stores no secret. @param {string} token */
export const playerOf = (token) => createHash('sha256').update(token).digest('hex').slice(0, 24);

/** @param {Buffer} data @returns {Record<string, unknown> | undefined} */
function parse(data) {
  try {
    return JSON.parse(data.toString()) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {import('ws').WebSocket} socket
 * @param {import('./world.js').World} world
 * @param {(player: string) => import('./progress.js').State} load
 * @param {(error: unknown) => void} report
 */
export function admit(socket, world, load, report) {
  /** @type {import('./session.js').Session | undefined} */
  let session;
  let [allowance, chargedAt] = [BURST, world.now];
  const silence = setTimeout(() => line.end(CLOSE.silent, 'nothing came'), SILENCE_MS).unref();

  /** @type {import('./session.js').Line} */
  const line = {
    send: (message) =>
      socket.bufferedAmount > BACKLOG_BYTES ? socket.terminate() : socket.send(JSON.stringify(message)),
    end(code, reason) {
      socket.close(code, reason);
      depart();
    },
  };

  function depart() {
    clearTimeout(silence);
    if (session) world.leave(session);
  }

  /** @param {string} player */
  function loadOrReport(player) {
    try {
      return load(player);
    } catch (error) {
      report(error);
      return undefined;
    }
  }

  /** @param {Record<string, unknown>} hello */
  function greet({ version, token: given }) {
    if (version !== VERSION) return line.end(CLOSE.badVersion, `this server speaks version ${VERSION}`);
    const token = typeof given === 'string' && given ? given : randomBytes(16).toString('hex');
    const state = loadOrReport(playerOf(token));
    if (!state) return line.end(CLOSE.fault, 'unreadable');
    line.send({ type: 'welcome', token, time: world.now });
    session = world.join(playerOf(token), state, line);
  }

  /** @param {Buffer} data */
  async function receive(data) {
    if (socket.readyState !== socket.OPEN) return;
    silence.refresh();
    allowance = Math.min(BURST, allowance + (world.now - chargedAt) * MESSAGES_A_SECOND) - 1;
    chargedAt = world.now;
    if (allowance < 0) return line.end(CLOSE.tooFast, 'too many messages');
    const message = parse(data);
    const type = message?.type;
    if (message && type === 'hello' && !session) return greet(message);
    if (!message || !session || typeof type !== 'string' || !Object.hasOwn(requests, type)) {
      return line.end(CLOSE.badMessage, "a message is a JSON object of a known type, and 'hello' comes first");
    }
    const reason = await requests[type](session, message);
    if (reason) session.send({ type: 'refused', request: type, skill: message.skill, reason });
    else if (type === 'buy') session.send({ type: 'bought' });
  }

  socket.on('message', (/** @type {Buffer} */ data) =>
    receive(data).catch((error) => {
      report(error);
      line.end(CLOSE.fault, 'the server has a fault');
    }),
  );
  socket.on('error', depart).on('close', depart);
}
