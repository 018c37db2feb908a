// @ts-check
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Polyline } from 'moonstage/server';
import { distance, HOME, rules } from './content.js';
import { Entity } from './entity.js';
import { Escort } from './escort.js';
import { Fighter } from './fighter.js';

/**
 * @typedef {import('./content.js').Place} Place
 * @typedef {{ send(message: object): void, end(code: number, reason: string): void }} Line
 * @typedef {(turn: import('./progress.js').Turn) => string | void} Rule Gives a reason if it refuses.
 */

/** A player earns distance to walk at this multiple of their speed, and may save up this many seconds of it. */
const [PACE, SAVED_SECONDS] = [1.1, 2];

/** The least time between saves of a player's place, and between tries at a save that has failed. */
const [SAVE_SECONDS, RETRY_SECONDS] = [1, 3];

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
  #map = HOME.map;
  #savesAt = 0;
  /** @type {Promise<unknown>} */
  #lastWork = Promise.resolve();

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

  /** The parts of the state that change all the time, and are stored now and then. */
  liveState() {
    return {
      vitals: this.fighter.vitals,
      place: { map: this.#map, ...this.avatar.point },
      escort: this.#own[0]?.point ?? this.state.escort,
    };
  }

  /**
   * Changes the stored state. The live state is stored with each change that is not refused.
   * @param {Rule} rule
   * @param {string} [key] With one, a repeat changes nothing.
   * @returns {Promise<string | void>} The reason for a refusal.
   */
  async change(rule, key) {
    /** @type {string | void} */
    let refusal = undefined;
    /** @param {import('./progress.js').Turn} turn */
    const run = (turn) => {
      refusal = rule(turn);
      // A newer session of the player has the truth, and one may have come and gone before a retry.
      const current = this.world.sessions.get(this.player) ?? (key === undefined ? this : undefined);
      if (!refusal) Object.assign(turn.state, current?.liveState());
    };
    // It rejects when the storage cannot tell what became of a save. The next profile shows the player which it was.
    const stored = await this.world.dialogs.update(this.player, run, { key }).catch(() => false);
    return stored ? refusal : 'unavailable';
  }

  /** Stores what the player has earned, however many tries that takes, and tells them while it cannot. @param {Rule} rule */
  async credit(rule) {
    const key = randomUUID();
    for (let tries = 0; (await this.change(rule, key)) === 'unavailable'; tries++) {
      if (tries === 0) this.send({ type: 'unsaved' });
      await this.world.wait(RETRY_SECONDS);
    }
  }

  /** Runs work once all that was given here before has ended. @template T @param {() => Promise<T>} work */
  inOrder(work) {
    const done = this.#lastWork.then(work, work);
    this.#lastWork = done;
    return done;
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
    this.#map = map;
    this.zone = world.zones.get(map);
    avatar.jumpTo(this.zone?.freeSpotNear({ x, y }) ?? { x, y });
    this.zone?.entities.add(avatar);
    this.#own = map === rules.escort.map ? [new Escort(this)] : [];
    this.send({ type: 'map', map, hero: { ...avatar.describe(), kind: 'hero', look: 'hero' } });
    void this.change(() => undefined);
  }

  leave() {
    void this.change(() => undefined);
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
    void this.#savePlace();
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

  /** So that a server which is stopped or killed has lost no more than the last moment of a walk. */
  async #savePlace() {
    const { place, escort } = this.liveState();
    const isStored = isDeepStrictEqual([place, escort], [this.state.place, this.state.escort]);
    if (isStored || this.world.now < this.#savesAt) return;
    this.#savesAt = Infinity;
    const failure = await this.change(() => undefined);
    this.#savesAt = this.world.now + (failure ? RETRY_SECONDS : SAVE_SECONDS);
  }
}
