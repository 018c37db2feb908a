// @ts-check
import { distance, rules } from './content.js';
import { Entity } from './entity.js';
import { kill } from './progress.js';

/** @typedef {import('./session.js').Session} Session */

// In points, and points a second.
const [ROAM, LEASH, REACH] = [130, 420, 84];
const [STROLL, CHARGE] = [45, 130];
// In seconds. A fallen monster lies long enough for the last projectile to land.
const [BITE_EVERY, LIES_FOR, RETURNS_AFTER] = [1.5, 1.2, 9];

/** Roams near its home, and fights whoever last hit it. */
export class Monster extends Entity {
  /** @type {Session | undefined} */
  #foe = undefined;
  /** All who have hurt it share its bounty. @type {Set<Session>} */
  #attackers = new Set();
  #actsAt = 0;
  #fellAt = 0;

  /**
   * @param {import('./world.js').World} world
   * @param {import('./zone.js').Zone} zone
   * @param {import('./content.js').Point & { species: string }} home
   */
  constructor(world, zone, home) {
    super(world.newId(), 'monster', home.species, home);
    this.world = world;
    this.zone = zone;
    this.home = home;
    this.species = rules.monsters[home.species];
    this.hp = this.species.hp;
    this.jumpTo(this.#spot());
  }

  /** @override */
  describe() {
    return { ...super.describe(), species: this.look, hp: this.hp, maxHp: this.species.hp };
  }

  /** @param {Session} attacker @param {number} amount */
  hurt(attacker, amount) {
    this.hp = Math.max(0, this.hp - amount);
    if (!this.#foe) this.#actsAt = 0;
    this.#foe = attacker;
    this.#attackers.add(attacker);
    if (this.hp > 0) return;
    this.halt();
    this.#fellAt = this.world.now;
    const bounty = this.world.swarmEndsAt && this.look === rules.swarm.step.target ? 2 : 1;
    for (const session of this.#attackers) void session.credit((turn) => kill(turn, this.look, bounty));
  }

  /** @override @param {number} seconds */
  tick(seconds) {
    super.tick(seconds);
    const { now, random } = this.world;
    if (this.hp === 0) return this.#lie(now - this.#fellAt);
    if (now < this.#actsAt) return;
    const foe = this.#foe;
    if (foe?.zone === this.zone && distance(foe.avatar, this.home) < LEASH) return this.#fight(foe);
    this.#foe = undefined;
    this.#actsAt = now + 3 + 4 * random();
    this.setOut(this.zone.grid.findPath(this.point, this.#spot()), STROLL);
  }

  /** @param {Session} foe */
  #fight(foe) {
    const near = distance(this, foe.avatar) <= REACH;
    this.#actsAt = this.world.now + (near ? BITE_EVERY : 0.2);
    if (!near) return this.setOut(this.zone.grid.findPath(this.point, foe.avatar.point), CHARGE);
    this.halt();
    foe.fighter.suffer(this, this.species.damage);
  }

  /** @param {number} seconds Since it fell. */
  #lie(seconds) {
    if (seconds >= LIES_FOR) this.zone.entities.delete(this);
    if (seconds < RETURNS_AFTER || this.watchers.size > 0) return;
    this.hp = this.species.hp;
    this.#foe = undefined;
    this.#attackers.clear();
    this.jumpTo(this.#spot());
    this.zone.entities.add(this);
  }

  #spot() {
    const { x, y } = this.home;
    const stray = () => Math.round(ROAM * (2 * this.world.random() - 1));
    const spot = { x: x + stray(), y: y + stray() };
    return this.zone.grid.isClear(this.home, spot) ? spot : { x, y };
  }
}
