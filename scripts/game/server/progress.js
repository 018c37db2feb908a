// @ts-check
// What is stored of a player, and the rules that change it. Each runs inside one turn, which is stored whole.
import { gifts, HOME, quests, rules, shop } from './content.js';

/**
 * @typedef {object} State
 * @property {number} version Of this layout.
 * @property {number} xp
 * @property {number} gold
 * @property {number} kills
 * @property {Record<string, number>} bag
 * @property {Record<string, boolean>} claimed
 * @property {number} quests How many are finished.
 * @property {number} step Of the next quest, from 0.
 * @property {number} count The kills that count for that step.
 * @property {import('./content.js').Place} place
 * @property {import('./content.js').Point} [escort] How far the scholar has been led.
 * @property {boolean} [bound] Whether the player has been shown their key.
 * @property {Vitals} [vitals] A player who has none is rested.
 *
 * @typedef {{ hp: number, mp: number }} Vitals
 *
 * @typedef {import('moonstage/server').Turn<State>} Turn
 */

const BIND_GOLD = 10;

/** @returns {State} */
export const newState = () => ({
  version: 1,
  xp: 0,
  gold: 0,
  kills: 0,
  bag: {},
  claimed: {},
  quests: 0,
  step: 0,
  count: 0,
  place: HOME,
});

/** @param {State} state */
export const levelOf = ({ xp }) => rules.levels.findLastIndex((start) => xp >= start) + 1;

/** @param {State} state @returns {import('./content.js').Step | undefined} */
export const stepOf = (state) => quests[state.quests]?.steps[state.step];

/** What the client sees. Its `xp` counts from the start of the level. @param {State} state */
export function profileOf(state) {
  const { version: _version, place: _place, escort: _escort, vitals: _vitals, ...shown } = state;
  const level = levelOf(state);
  const start = rules.levels[level - 1];
  const xp = state.xp - start;
  return { ...shown, level, xp, nextXp: level < rules.levels.length ? rules.levels[level] - start : Math.max(xp, 1) };
}

/** @param {Turn} turn @param {import('./content.js').Reward} reward */
export function give({ state, grant }, { gold = 0, xp = 0, items = {} }) {
  state.gold += gold;
  state.xp += xp;
  for (const [item, count] of Object.entries(items)) state.bag[item] = (state.bag[item] ?? 0) + count;
  grant({ gold, xp, items });
}

/** Counts a deed if it is the one that the quest asks for. @param {Turn} turn @param {string} kind @param {string} target */
export function advance(turn, kind, target) {
  const { state } = turn;
  const step = stepOf(state);
  if (step?.kind !== kind || step.target !== target || ++state.count < (step.count ?? 1)) return;
  state.count = 0;
  if (step.takes) spend(turn, step.takes);
  const { steps, reward } = quests[state.quests];
  if (++state.step < steps.length) return;
  state.step = 0;
  state.quests++;
  give(turn, reward);
}

/** @param {Turn} turn @param {string} species @param {number} bounty Multiplies the gold. */
export function kill(turn, species, bounty) {
  const { gold, xp, drop } = rules.monsters[species];
  turn.state.kills++;
  give(turn, { gold: gold * bounty, xp, items: { [drop]: 1 } });
  advance(turn, 'kill', species);
}

/** @param {Turn} turn @param {unknown} item @returns {string | void} Why not. */
export function buy(turn, item) {
  const offer = shop.flatMap(({ goods }) => goods).find((each) => each.item === item);
  if (!offer) return 'unknown';
  if (turn.state.gold < offer.price) return 'gold';
  turn.state.gold -= offer.price;
  give(turn, { items: { [offer.item]: 1 } });
}

/** @param {Turn} turn @param {string} item @returns {string | void} Why not. */
export function spend({ state: { bag } }, item) {
  if (!bag[item]) return 'none-left';
  if (--bag[item] === 0) delete bag[item];
}

/** @param {Turn} turn @returns {string | void} Why not. */
export function bind(turn) {
  if (turn.state.bound) return 'claimed';
  turn.state.bound = true;
  give(turn, { gold: BIND_GOLD });
}

/** @param {Turn} turn @param {unknown} id @returns {string | void} Why not. */
export function claim(turn, id) {
  const { state } = turn;
  const gift = gifts.find((each) => each.id === id);
  if (!gift) return 'unknown';
  if (state.claimed[gift.id]) return 'claimed';
  const { level = 0, kills = 0, quests: finished = 0 } = gift.needs;
  if (levelOf(state) < level || state.kills < kills || state.quests < finished) return 'not-yet';
  state.claimed[gift.id] = true;
  give(turn, gift);
}
