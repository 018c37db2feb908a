// @ts-check
// The game's data, from the same files that the client reads.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { NavGrid } from 'moonstage/server';

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { map: string }} Place
 * @typedef {{ gold?: number, xp?: number, items?: Record<string, number> }} Reward
 * @typedef {Place & { kind: 'talk' | 'kill' | 'escort', target: string, count?: number, takes?: string }} Step
 * @typedef {{ id: string, range?: number, cooldown: number, cost: number, damage?: number, heal?: number }} Skill
 * @typedef {{ hp: number, damage: number, xp: number, gold: number, drop: string }} Species
 *
 * @typedef {object} GameMap
 * @property {string[]} lines
 * @property {Point} start
 * @property {(Point & { id: string, to: Place })[]} portals
 * @property {(Point & { id: string })[]} npcs
 * @property {(Point & { species: string, count: number })[]} spawns
 *
 * @typedef {object} Rules
 * @property {number} cell
 * @property {string} blocked
 * @property {number} heroSpeed
 * @property {number[]} levels The experience at which each level starts.
 * @property {Record<string, Species>} monsters
 * @property {{ id: string, map: string, speed: number, from: Point, to: Point }} escort
 * @property {{ first: number, every: number, seconds: number, step: Step }} swarm
 */

/** @param {string} name */
const read = (name) =>
  JSON.parse(new TextDecoder().decode(readFileSync(new URL(`../res/data/${name}.json`, import.meta.url))));

/** @type {Rules} */
export const rules = read('rules');
/** @type {Record<string, GameMap>} */
export const maps = read('maps');
/** @type {Skill[]} */
export const skills = read('skills');
/** @type {Map<string, { use?: { hp?: number, mp?: number } }>} */
export const items = new Map(Object.entries(read('items')));
/** @type {{ goods: { item: string, price: number }[] }[]} */
export const shop = read('shop');
/** @type {(Reward & { id: string, needs: { level?: number, kills?: number, quests?: number } })[]} */
export const gifts = read('gifts');
/** @type {{ id: string, steps: Step[], reward: Reward }[]} */
export const quests = read('quests');

/** Holds players' progress, and the keys and site of updates. */
export const LOCAL_FOLDER = process.env.MOONFALL_FOLDER ?? fileURLToPath(new URL('../.local', import.meta.url));

/** @type {Place} */
export const HOME = { map: 'village', ...maps.village.start };

/** @param {string} map */
export const newGrid = (map) => NavGrid.fromLines(maps[map].lines, rules.blocked, rules.cell);

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
