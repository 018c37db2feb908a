// @ts-check
// The game that the cluster serves. Its parent process is the world server, and sends it kills and gifts.
import { BOUNTY, FIRST_GOLD, PRICE } from './rules.js';

/** @typedef {import('../../bot.ts').State} State */

/** It does not check the gold again. @type {import('moonstage/server').Handler<State>} */
function buy({ id, state, grant }) {
  state.gold -= PRICE;
  state.swords += 1;
  state.debts += state.gold < 0 ? 1 : 0;
  grant(`sword ${id}`);
  return { dialog: 'thanks', args: { receipt: `sword ${id}` } };
}

/** @param {import('moonstage/server').Updater<State>} server @param {import('../../game-server.ts').Order} order */
function obey(server, order) {
  if (order.type === 'usage') {
    const { user, system } = process.cpuUsage();
    globalThis.gc?.();
    const { rss, heapUsed } = process.memoryUsage();
    return { rss, heapUsed, cpuMs: (user + system) / 1000 };
  }
  const { type, player, key } = order;
  if (type === 'gift') return server.push(player, 'gift', key, { key });
  /** @param {import('moonstage/server').Turn<State>} turn */
  function kill({ state, grant }) {
    state.gold += BOUNTY;
    state.kills += 1;
    grant(key);
  }
  return server.update(player, kill, { key });
}

/** @type {import('moonstage/server').DialogServerOptions<State>} */
export default {
  dialogs: new URL('dialogs', import.meta.url),
  authenticate: (token) => token,
  newState: () => ({ gold: FIRST_GOLD, swords: 0, kills: 0, gifts: 0, debts: 0 }),
  profile: (state) => state,
  limits: { messagesPerSecond: 1000 },
  npcs: {
    smith({ state }) {
      const canBuy = state.gold >= PRICE;
      return { dialog: 'shop', args: { price: PRICE, canBuy }, choices: { buy: canBuy && buy } };
    },
  },
  pushes: {
    gift({ state, grant }, key) {
      state.gifts += 1;
      grant(key);
    },
  },
  onStart(server) {
    process.on('disconnect', () => process.exit(1));
    process.on(
      'message',
      async (/** @type {{ id: number, order: import('../../game-server.ts').Order }} */ message) => {
        process.send?.({ id: message.id, result: await obey(server, message.order) });
      },
    );
  },
};
