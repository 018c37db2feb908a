// @ts-check
import { maps, rules } from './content.js';
import { Entity } from './entity.js';
import { Monster } from './monster.js';
import { Session } from './session.js';
import { Zone } from './zone.js';

/** @typedef {import('./progress.js').State} State */

const ELSEWHERE = 4004;

/** All the maps and all who are on them. Its time passes only in `tick`. */
export class World {
  /** In seconds. */
  now = 0;
  /** While scorpions swarm. @type {number | undefined} */
  swarmEndsAt = undefined;
  zones = new Map(Object.keys(maps).map((id) => [id, new Zone(id)]));
  /** By player. @type {Map<string, Session>} */
  sessions = new Map();
  /** Whether those who join should look for an update. */
  offersRelease = () => false;
  /** Whether a token is a stored player's. @type {(token: string) => boolean} */
  hasHero = () => false;
  /** @type {Monster[]} */
  #monsters = [];
  #ids = 0;
  /** @type {Set<{ at: number, wake: (value?: unknown) => void }>} */
  #waits = new Set();

  /** @param {import('moonstage/server').DialogServer<State>} dialogs @param {() => number} random */
  constructor(dialogs, random) {
    this.dialogs = dialogs;
    this.random = random;
    for (const zone of this.zones.values()) {
      const { npcs, spawns } = maps[zone.id];
      const monsters = spawns.flatMap((home) =>
        Array.from({ length: home.count }, () => new Monster(this, zone, home)),
      );
      zone.entities = new Set([...npcs.map((npc) => new Entity(npc.id, 'npc', npc.id, npc)), ...monsters]);
      this.#monsters.push(...monsters);
    }
  }

  newId() {
    return `e${++this.#ids}`;
  }

  /** A player's newer session ends the older. @param {string} player @param {State} state @param {import('./session.js').Line} line */
  join(player, state, line) {
    const older = this.sessions.get(player);
    const live = older?.liveState();
    if (older) this.leave(older);
    older?.line.end(ELSEWHERE, 'this player is playing elsewhere');
    const session = new Session(this, player, { ...state, ...live }, line);
    this.sessions.set(player, session);
    session.travel(session.state.place);
    if (this.swarmEndsAt) session.send(this.#swarm());
    if (this.offersRelease()) session.send({ type: 'release' });
    return session;
  }

  /** @param {Session} session */
  leave(session) {
    if (this.sessions.get(session.player) !== session) return;
    this.sessions.delete(session.player);
    session.leave();
  }

  /** Resolves after so much of the world's time. @param {number} seconds */
  wait(seconds) {
    return new Promise((wake) => this.#waits.add({ at: this.now + seconds, wake }));
  }

  /** @param {object} message */
  announce(message) {
    for (const session of this.sessions.values()) session.send(message);
  }

  /** @param {number} seconds */
  tick(seconds) {
    this.now += seconds;
    for (const wait of this.#waits) if (wait.at <= this.now && this.#waits.delete(wait)) wait.wake();
    const { first, every, seconds: lasts } = rules.swarm;
    const left = this.now < first ? 0 : lasts - ((this.now - first) % every);
    const begins = left > 0 && !this.swarmEndsAt;
    this.swarmEndsAt = left > 0 ? this.now + left : undefined;
    if (begins) this.announce(this.#swarm());
    for (const monster of this.#monsters) monster.tick(seconds);
    for (const zone of this.zones.values()) zone.sort();
    for (const session of this.sessions.values()) session.tick(seconds);
  }

  #swarm() {
    return { type: 'event', id: 'swarm', endsAt: this.swarmEndsAt };
  }
}
