// @ts-check
// What a client may ask for. Nothing in a message is trusted.
import { distance, items, maps } from './content.js';
import { bind, buy, claim, spend } from './progress.js';
import { conversation } from './talk.js';

/**
 * @typedef {import('./session.js').Session} Session
 * @typedef {(session: Session, message: Record<string, unknown>) => string | void | Promise<string | void>} Request
 *   Gives a reason if it refuses.
 */

/** In points, with room for an NPC who is walking. */
const [PORTAL_REACH, TALK_REACH] = [64, 160];

/** @type {Record<string, Request>} */
export const requests = {
  walk(session, { x, y }) {
    if (typeof x !== 'number' || typeof y !== 'number') return 'unknown';
    session.walk({ x, y });
  },

  portal(session, { id }) {
    const portal = session.zone && maps[session.zone.id].portals.find((each) => each.id === id);
    if (!portal || distance(portal, session.avatar) > PORTAL_REACH) return 'too-far';
    session.travel(portal.to);
  },

  async talk(session, { id }) {
    const npc = session.inView(id);
    if (npc?.kind !== 'npc' || distance(npc, session.avatar) > TALK_REACH) return 'too-far';
    if (!(await session.world.dialogs.push(session.player, conversation(session, npc.id)))) return 'unavailable';
  },

  cast: (session, { skill, target }) => session.fighter.cast(skill, target),

  buy: (session, { item }) => session.change((turn) => buy(turn, item)),

  claim: (session, { gift }) => session.change((turn) => claim(turn, gift)),

  bind: (session) => session.change(bind),

  /** Lets the client change its token, where that loses no hero. */
  switch(session, { key }) {
    if (typeof key !== 'string' || !session.world.hasHero(key)) return 'key';
    if (!session.state.bound && session.state.xp > 0) return 'unbound';
    session.send({ type: 'switch', key });
  },

  use(session, { item }) {
    const effect = typeof item === 'string' && items.get(item)?.use;
    if (!effect) return 'unknown';
    return session.inOrder(async () => {
      if (session.state.bag[item] && !session.fighter.lacks(effect)) return 'not-needed';
      const refusal = await session.change((turn) => spend(turn, item));
      if (refusal) return refusal;
      session.fighter.restore(effect);
      // A second turn, since the effect must not come before the item is known to be spent.
      await session.change(() => undefined);
    });
  },

  language(session, { language }) {
    session.language = language === 'zh' ? 'zh' : 'en';
  },

  ping: (session) => session.send({ type: 'pong' }),
};
