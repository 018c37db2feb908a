// @ts-check
import { Polyline } from 'moonstage/server';
import { distance, HOME, rules } from './content.js';
import { Entity } from './entity.js';
import { Escort } from './escort.js';
import { Fighter } from './fighter.js';

/**
 * @typedef {import('./content.js').Place} Place
 * @typedef {{ send(message: object): void, end(code: number, reason: string): void }} Line
 */

/** A player earns distance to walk at this multiple of their speed, and may save up this many seconds of it. */
const [PACE, SAVED_SECONDS] = [1.1, 2];

/** A player who is in the world. */
export class Session {
  language = 'en';
  /** Absent once they have left. @type {import('./zone.js').Zone | undefined} */
  zone = undefined;
  /** @type {Map<unknown, Entity>} */
  #view = new Map();
  /** @type {Entity[]} */
  #own = [];
  #allowance = SAVED_SECONDS * rules.heroSpeed;

  /**
   * @param {import('./world.js').World} world
   * @param {string} player
   * @param {import('./progress.js').State} state As last stored.
   * @param {Line} line
   */
  constructor(world, player, state, line) {
    this.world = world;
    this.player = player;
    this.state = state;
    this.line = line;
    this.avatar = new Entity(world.newId(), 'player', 'player', state.place);
    this.fighter = new Fighter(this);
  }

  /** @param {object} message */
  send(message) {
    this.line.send({ ...message, time: this.world.now });
  }

  /**
   * Changes the stored state. Health and mana are stored with each change that is not refused.
   * @param {(turn: import('./progress.js').Turn) => string | void} rule Gives a reason if it refuses.
   * @returns {Promise<string | void>} That reason.
   */
  async change(rule) {
    /** @type {string | void} */
    let refusal = undefined;
    const stored = await this.world.dialogs.update(this.player, (turn) => {
      refusal = rule(turn);
      if (!refusal) turn.state.vitals = this.fighter.vitals;
    });
    return stored ? refusal : 'unavailable';
  }

  /** @param {unknown} id */
  inView(id) {
    return this.#view.get(id);
  }

  /** A stored place that the maps no longer have leads home. @param {Place} place */
  travel(place) {
    const { avatar, world } = this;
    const { map, x, y } = world.zones.get(place.map)?.grid.isOpenAt(place) ? place : HOME;
    this.#vacate();
    avatar.jumpTo({ x, y });
    this.zone = world.zones.get(map);
    this.zone?.entities.add(avatar);
    this.#own = map === rules.escort.map ? [new Escort(this)] : [];
    this.send({ type: 'map', map, hero: { ...avatar.describe(), kind: 'hero', look: 'hero' } });
    this.#savePlace();
  }

  leave() {
    this.#savePlace();
    this.#vacate();
  }

  /** Takes the client's word for its position if it could have walked there in the time. @param {import('./content.js').Point} to */
  walk(to) {
    const { avatar, zone } = this;
    const from = avatar.point;
    const near = zone && distance(from, to) <= this.#allowance;
    const path = near && (zone.grid.isClear(from, to) ? [from, to] : zone.grid.findPath(from, to));
    const length = path ? new Polyline(path).length : Infinity;
    if (length > this.#allowance) return this.send({ type: 'place', id: avatar.id, ...from });
    this.#allowance -= length;
    Object.assign(avatar, to);
    avatar.tell({ type: 'move', id: avatar.id, path, speed: rules.heroSpeed });
  }

  /** @param {number} seconds */
  tick(seconds) {
    const { heroSpeed } = rules;
    this.#allowance = Math.min(SAVED_SECONDS * heroSpeed, this.#allowance + PACE * heroSpeed * seconds);
    this.fighter.tick(seconds);
    for (const entity of this.#own) entity.tick(seconds);
    const seen = new Set(this.zone?.seenBy(this.avatar, this.#own));
    for (const entity of this.#view.values()) {
      if (seen.delete(entity)) continue;
      this.#forget(entity);
      this.send({ type: 'leave', id: entity.id });
    }
    for (const entity of seen) {
      this.#view.set(entity.id, entity);
      entity.watchers.add(this);
      this.send({ type: 'enter', entity: entity.describe() });
    }
  }

  /** @param {Entity} entity */
  #forget(entity) {
    this.#view.delete(entity.id);
    entity.watchers.delete(this);
  }

  #vacate() {
    for (const entity of this.#view.values()) this.#forget(entity);
    this.zone?.entities.delete(this.avatar);
    this.zone = undefined;
  }

  #savePlace() {
    if (!this.zone) return;
    const place = { map: this.zone.id, ...this.avatar.point };
    void this.change(({ state }) => void (state.place = place));
  }
}
