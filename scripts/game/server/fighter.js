// @ts-check
import { distance, HOME, skills } from './content.js';
import { Monster } from './monster.js';
import { levelOf } from './progress.js';

/** What a slow network may make of an honest cast: seconds early, and points out of range. */
const [EARLY, WIDE] = [0.3, 96];
/** In each second. */
const [HP_REGAINED, MP_REGAINED] = [1, 3];

/** A player's health, mana and cooldowns. The cooldowns are not stored. */
export class Fighter {
  /** @type {Map<string, number>} */
  #readyAt = new Map();
  #told = '';

  /** @param {import('./session.js').Session} session */
  constructor(session) {
    const { hp = Infinity, mp = Infinity } = session.state.vitals ?? {};
    this.session = session;
    this.hp = Math.min(this.maxHp, hp);
    this.mp = Math.min(this.maxMp, mp);
  }

  /** @returns {import('./progress.js').Vitals} */
  get vitals() {
    return { hp: this.hp, mp: this.mp };
  }

  get maxHp() {
    return 80 + 20 * levelOf(this.session.state);
  }

  get maxMp() {
    return 50 + 10 * levelOf(this.session.state);
  }

  /** @param {{ hp?: number, mp?: number }} amounts */
  restore({ hp = 0, mp = 0 }) {
    this.hp = Math.min(this.maxHp, this.hp + hp);
    this.mp = Math.min(this.maxMp, this.mp + mp);
  }

  /** Whether some of these would be of use. @param {{ hp?: number, mp?: number }} amounts */
  lacks({ hp, mp }) {
    return Boolean((hp && Math.ceil(this.hp) < this.maxHp) || (mp && this.mp < this.maxMp));
  }

  /** @param {number} seconds */
  tick(seconds) {
    this.restore({ hp: HP_REGAINED * seconds, mp: MP_REGAINED * seconds });
    const vitals = { hp: Math.ceil(this.hp), maxHp: this.maxHp, mp: Math.floor(this.mp), maxMp: this.maxMp };
    if (JSON.stringify(vitals) !== this.#told) this.session.send({ type: 'vitals', vitals });
    this.#told = JSON.stringify(vitals);
  }

  /** @param {unknown} id @param {unknown} targetId @returns {string | void} Why not. */
  cast(id, targetId) {
    const { session } = this;
    const { avatar, world } = session;
    const skill = skills.find((each) => each.id === id);
    if (!skill) return 'unknown';
    const target = session.inView(targetId);
    const prey = target instanceof Monster && target.hp > 0 ? target : undefined;
    const readyAt = this.#readyAt.get(skill.id) ?? 0;
    if (skill.range && !prey) return 'no-target';
    if (world.now < readyAt - EARLY) return 'cooldown';
    if (this.mp < skill.cost) return 'cost';
    if (skill.range && prey && distance(avatar, prey) > skill.range + WIDE) return 'range';
    this.#readyAt.set(skill.id, Math.max(readyAt, world.now) + skill.cooldown);
    this.mp -= skill.cost;
    const power = (0.85 + 0.05 * levelOf(session.state) + 0.2 * world.random()) * (skill.damage ?? skill.heal ?? 0);
    const hit = { type: 'cast', attacker: avatar.id, skill: skill.id, amount: Math.round(power) };
    if (skill.range && prey) {
      prey.hurt(session, hit.amount);
      prey.tell({ ...hit, target: prey.id, hp: prey.hp });
    } else {
      this.restore({ hp: hit.amount });
      this.#show({ ...hit, target: avatar.id });
    }
  }

  /** A player who falls wakes at home, and loses nothing. @param {Monster} attacker @param {number} amount */
  suffer(attacker, amount) {
    const { session } = this;
    this.hp -= amount;
    this.#show({ type: 'cast', attacker: attacker.id, target: session.avatar.id, skill: 'bite', amount });
    if (this.hp > 0) return;
    this.hp = this.maxHp;
    session.send({ type: 'fell' });
    session.travel(HOME);
  }

  /** @param {object} hit */
  #show(hit) {
    this.session.send(hit);
    this.session.avatar.tell(hit);
  }
}
