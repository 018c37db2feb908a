import type { Node } from '../scene/node.ts';
import { roundElapsed } from '../time/elapsed.ts';
import { joinDurations, MIN_DURATION, ratio } from './action-clock.ts';
import { ActionGroup } from './action-group.ts';
import type { FiniteTimeAction } from './action.ts';
import { DelayTime } from './delay-time.ts';
import { Sequence } from './sequence.ts';
import { RESTORE, SAVE } from './plan-code.ts';
import type { StepPlan } from './step-plan.ts';

// Cocos joins each action with all those before it, and pads the shorter side with a wait. A padded side starts only
// when it is first updated, and so sees what the actions before it have done. Each action has a record of these numbers.
/** The share of the pair's time that the action takes, and that those before it take. */
const SHARE = 0;
const EARLIER_SHARE = 1;
/** Its time in this step, which is infinite once its wait has begun. */
const FRACTION = 2;
const FINISHED = 3;
const RECORD_LENGTH = 4;

const UNPADDED = Infinity;
/** A plan may grow with the square of the number of actions. */
const MAX_PLANNED = 16;

function shareOf(length: number, pairLength: number): number {
  if (length === 0) return 0;
  if (length >= pairLength) return UNPADDED;
  return ratio(length, joinDurations(length, Math.max(pairLength - length, MIN_DURATION)));
}

function withinShare(fraction: number, share: number): number {
  if (share === UNPADDED) return fraction;
  return share > 0 && fraction < share ? ratio(fraction, share) : Infinity;
}

/** Runs actions together, for as long as the longest takes. */
export class Spawn extends ActionGroup {
  private records: number[] = [];
  /** How many actions at the front are padded together. */
  private padded = 0;
  private fresh = true;

  constructor(actions: readonly FiniteTimeAction[]) {
    super(0);
    this.setActions(actions);
  }

  protected measure(): number {
    let longest = roundElapsed(this.actions[0].duration);
    this.padded = 0;
    this.records = [];
    this.actions.forEach((action, i) => {
      const length = roundElapsed(action.duration);
      this.records.push(shareOf(length, longest), length > longest ? shareOf(longest, length) : UNPADDED, 0, 0);
      if (length > longest) this.padded = i;
      if (i > 0) longest = Math.max(longest, length, MIN_DURATION);
    });
    return longest;
  }

  clone(): Spawn {
    return new Spawn(this.clones());
  }

  /** The shorter actions wait at the start, as they waited at the end. */
  override reverse(): Spawn {
    const delayed = (action: FiniteTimeAction): FiniteTimeAction => {
      const wait = this.duration - roundElapsed(action.duration);
      return wait > MIN_DURATION ? new Sequence([new DelayTime(wait), action]) : action;
    };
    return new Spawn(this.reverses().map(delayed));
  }

  protected override begin(target: Node): void {
    this.fresh = true;
    this.startUnpadded(target, this.padded, this.actions.length);
  }

  protected apply(target: Node, fraction: number): void {
    const { actions, records, startCount, fresh } = this;
    this.fresh = false;
    if (fresh) this.startUnpadded(target, 0, this.padded);
    for (let at = records.length - RECORD_LENGTH; at >= 0; at -= RECORD_LENGTH) {
      records[at + FRACTION] = withinShare(fraction, records[at + SHARE]);
      fraction = withinShare(fraction, records[at + EARLIER_SHARE]);
    }
    for (let i = 0, at = 0; i < actions.length && startCount === this.startCount; i++, at += RECORD_LENGTH) {
      if (fresh && records[at + SHARE] !== UNPADDED) actions[i].start(target);
      const finishes = records[at + FRACTION] === Infinity;
      if (finishes && !fresh && records[at + FINISHED] === 1) continue;
      records[at + FINISHED] = Number(finishes);
      actions[i].update(finishes ? 1 : records[at + FRACTION]);
      if (finishes && startCount === this.startCount) actions[i].stop();
    }
  }

  override planUpdate(plan: StepPlan): boolean {
    const { actions, records } = this;
    const { isEased } = plan;
    const saved = plan.add(SAVE, 0).length - 1;
    if (this.fresh || actions.length > MAX_PLANNED) return false;
    for (let i = 0, at = 0; i < actions.length; i++, at += RECORD_LENGTH) {
      if (records[at + FINISHED] === 1) {
        if (isEased) return false;
        continue;
      }
      plan.add(RESTORE, saved);
      plan.isEased = isEased;
      for (let later = records.length - RECORD_LENGTH; later >= at; later -= RECORD_LENGTH) {
        const share = records[later + (later === at ? SHARE : EARLIER_SHARE)];
        if (share !== UNPADDED) plan.part(0, share);
      }
      if (!plan.include(actions[i]) || plan.called) return false;
    }
    return true;
  }

  protected override end(): void {
    for (const action of this.actions) action.stop();
  }

  private startUnpadded(target: Node, from: number, to: number): void {
    for (let i = from; i < to; i++)
      if (this.records[i * RECORD_LENGTH + SHARE] === UNPADDED) this.actions[i].start(target);
  }
}
