// @ts-check
import { distance, quests, rules } from './content.js';
import { Entity } from './entity.js';
import { advance, stepOf } from './progress.js';

const { id, from, to, speed } = rules.escort;
const QUEST = quests.findIndex(({ steps }) => steps.some(({ kind }) => kind === 'escort'));
const STEP = quests[QUEST].steps.findIndex(({ kind }) => kind === 'escort');
/** In points: she walks only while her guide is this near. */
const COMPANY = 200;

/** The scholar. Each player has their own, who stands where their quest has left her. */
export class Escort extends Entity {
  #reporting = false;

  /** @param {import('./session.js').Session} guide */
  constructor(guide) {
    const { quests: finished, step, escort = from } = guide.state;
    super(id, 'npc', id, finished > QUEST || (finished === QUEST && step > STEP) ? to : escort);
    this.guide = guide;
  }

  /** @override @param {number} seconds */
  tick(seconds) {
    const { guide } = this;
    super.tick(seconds);
    if (stepOf(guide.state)?.kind !== 'escort' || this.#reporting) return;
    if (distance(this, to) === 0) {
      this.#reporting = true;
      void guide.change((turn) => advance(turn, 'escort', id)).then(() => (this.#reporting = false));
    } else if (distance(this, guide.avatar) > COMPANY) {
      this.halt();
    } else if (!this.walk) {
      this.setOut(guide.zone?.grid.findPath(this.point, to), speed);
    }
  }
}
